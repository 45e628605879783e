@tool
extends MeshInstance3D
## An impostor that dithers in over its visibility range's begin margin.
## Leave the fade mode disabled, and end the real mesh's visibility range where that margin ends.

# Godot draws instances together only if they share a mesh and a material. The values are weak.
static var _shared := {}

## The size on screen, in pixels, that the impostor was made for.
@export var switch_pixels := 128.0
## Only for `--alpha coverage`: its shaders without MSAA, and with it.
@export var testing_shader: Shader
@export var covering_shader: Shader

var _unfaded: ShaderMaterial
var _faded: ShaderMaterial


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	if visibility_range_begin > 0.0 and material_override != _faded:
		fade_in(visibility_range_begin, visibility_range_begin_margin)
	use_multisampling(get_viewport().msaa_3d)


## Only for `--alpha coverage`. Call it again if the viewport's MSAA changes.
func use_multisampling(msaa: Viewport.MSAA) -> void:
	_choose_shader(material_override, [testing_shader, covering_shader], msaa)


## Sets the range from code. Each different range costs a copy of the material while it is in use.
func fade_in(begin: float, margin: float) -> void:
	visibility_range_begin = begin
	visibility_range_begin_margin = 0.0  # With the fade mode disabled, it would delay the switch.
	if material_override != _faded:
		_unfaded = material_override
	var span := Vector2(begin, begin + maxf(margin, 0.01))
	_faded = _share([_unfaded.get_instance_id(), span], _build_faded.bind(span))
	material_override = _faded
	if is_inside_tree():
		use_multisampling(get_viewport().msaa_3d)


## A good `begin` for this camera, which must be in the tree.
func switch_distance(camera: Camera3D) -> float:
	var size := (global_basis if is_inside_tree() else basis).y.length()
	var radius: float = material_override.get_shader_parameter("impostorFrame").w * size
	var height := camera.get_viewport().get_visible_rect().size.y
	return radius * height * camera.get_camera_projection().y.y / switch_pixels


## A forest in one MultiMesh, with this node's material and fade. This node need not be in the tree.
func create_multimesh(transforms: Array[Transform3D]) -> MultiMeshInstance3D:
	var forest := MultiMeshInstance3D.new()
	forest.material_override = material_override
	forest.multimesh = _new_multimesh()
	forest.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	forest.multimesh.mesh = _mesh_for_instances()
	forest.multimesh.instance_count = transforms.size()
	for index in transforms.size():
		forest.multimesh.set_instance_transform(index, transforms[index])
	var shaders := [testing_shader, covering_shader]
	var script: Script = get_script()
	while script.get_base_script():
		script = script.get_base_script()
	forest.ready.connect(Callable(script, "suit_viewport").bind(forest, shaders))
	return forest


## What use_multisampling() does, for a node that outlives this one.
static func suit_viewport(node: GeometryInstance3D, shaders: Array) -> void:
	_choose_shader(node.material_override, shaders, node.get_viewport().msaa_3d)


static func _choose_shader(material: ShaderMaterial, shaders: Array, msaa: Viewport.MSAA) -> void:
	if material.shader not in shaders:
		return
	material.shader = shaders[1 if msaa else 0]
	material.set_shader_parameter("sample_count", float(1 << msaa))
	# A transparent material casts shadows only with a depth prepass, which would ring trees with sky.
	if msaa and material.next_pass == null:
		material.next_pass = material.duplicate()
		material.next_pass.shader = shaders[0]
		material.next_pass.set_shader_parameter("only_casts", true)
	elif not msaa and material.next_pass and material.next_pass.get("shader_parameter/only_casts"):
		material.next_pass = null


static func _share(key: Array, make: Callable) -> Resource:
	var resource: Resource = _shared[key].get_ref() if _shared.has(key) else null
	if resource == null:
		for old: Array in _shared.keys():
			if _shared[old].get_ref() == null:
				_shared.erase(old)
		resource = make.call()
		_shared[key] = weakref(resource)
	return resource


func _build_faded(span: Vector2) -> ShaderMaterial:
	var material: ShaderMaterial = _unfaded.duplicate()
	material.set_shader_parameter("fade_range", span)
	if material.next_pass is ShaderMaterial:
		material.next_pass = material.next_pass.duplicate()
		material.next_pass.set_shader_parameter("fade_range", span)
	return material


func _new_multimesh() -> MultiMesh:
	return MultiMesh.new()


func _mesh_for_instances() -> Mesh:
	return mesh
