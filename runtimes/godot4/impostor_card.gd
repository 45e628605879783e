@tool
extends MeshInstance3D
## An impostor that dithers in over its visibility range's begin margin.
## Leave the fade mode disabled, and end the real mesh's visibility range where that margin ends.

const NO_FADE := Vector2(-2, -1)
# A near mesh's bounds hold its sway up to a wind of this length.
const STRONGEST_WIND := 4.0

# Godot draws instances together only if they share a mesh and a material. The values are weak.
static var _shared := {}

## It has the wind and set_parameter() for the hooks' uniforms. Keep it if you free this node.
@export var effects: Resource
## Where it blows to, in the world's x and z. A length of 1 is a fresh breeze.
## All nodes of this export share it.
@export var wind: Vector2:
	get:
		return effects.wind if effects else Vector2.ZERO
	set(chosen):
		if effects:
			effects.wind = chosen
## The size on screen, in pixels, that the impostor was made for.
@export var switch_pixels := 128.0
## Only for `--alpha coverage`: its shaders without MSAA, and with it.
@export var testing_shader: Shader
@export var covering_shader: Shader

## For the hooks, from 0 to 1. Each different one costs a copy of the material while it is in use.
var value := 0.0:
	set(chosen):
		value = snappedf(chosen, 1.0 / 255.0)
		_vary_material()

var _span := NO_FADE
var _original: ShaderMaterial
var _varied: ShaderMaterial


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	effects.follow(material_override)
	if visibility_range_begin > 0.0 and (material_override != _varied or _span == NO_FADE):
		fade_in(visibility_range_begin, visibility_range_begin_margin)
	use_multisampling(get_viewport().msaa_3d)


## Only for `--alpha coverage`. Call it again if the viewport's MSAA changes.
func use_multisampling(msaa: Viewport.MSAA) -> void:
	_choose_shader(material_override, [testing_shader, covering_shader], msaa)


## Sets the range from code. Each different range costs a copy of the material while it is in use.
func fade_in(begin: float, margin: float) -> void:
	visibility_range_begin = begin
	visibility_range_begin_margin = 0.0  # With the fade mode disabled, it would delay the switch.
	_span = Vector2(begin, begin + maxf(margin, 0.01))
	_vary_material()


## Gives wind, the hooks and this node's value to a near mesh, which may be a whole scene or a
## MultiMeshInstance3D. Call it again if the value changes.
func add_effects(near: Node3D) -> void:
	_add_effects_below(near, Transform3D.IDENTITY)


## A good `begin` for this camera, which must be in the tree.
func switch_distance(camera: Camera3D) -> float:
	var size := (global_basis if is_inside_tree() else basis).y.length()
	var radius: float = material_override.get_shader_parameter("impostorFrame").w * size
	var height := camera.get_viewport().get_visible_rect().size.y
	return radius * height * camera.get_camera_projection().y.y / switch_pixels


## A forest in one MultiMesh, with this node's material and fade. This node need not be in the tree.
## `values` are for the hooks, one for each instance.
func create_multimesh(
	transforms: Array[Transform3D], values := PackedFloat32Array()
) -> MultiMeshInstance3D:
	var forest := MultiMeshInstance3D.new()
	forest.material_override = material_override
	forest.set_meta("effects", effects)  # It lives as long as its materials are in use.
	forest.multimesh = MultiMesh.new()
	forest.multimesh.use_custom_data = _has_slots() or not values.is_empty()
	forest.multimesh.use_colors = _has_slots()
	forest.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	forest.multimesh.mesh = _mesh_for_instances()
	forest.multimesh.instance_count = transforms.size()
	for index in transforms.size():
		forest.multimesh.set_instance_transform(index, transforms[index])
		if forest.multimesh.use_custom_data:
			var own := values[index] if index < values.size() else 0.0
			forest.multimesh.set_instance_custom_data(index, Color(0, 0, own, 0))
		if forest.multimesh.use_colors:
			forest.multimesh.set_instance_color(index, Color.WHITE)
	var shaders := [testing_shader, covering_shader]
	var script: Script = get_script()
	while script.get_base_script():
		script = script.get_base_script()
	forest.ready.connect(Callable(script, "suit_viewport").bind(forest, shaders))
	return forest


## Changes the value of an instance of a pack's forest, or of one that was created with values.
static func set_instance_value(forest: MultiMeshInstance3D, index: int, chosen: float) -> void:
	var data := forest.multimesh.get_instance_custom_data(index)
	data.b = chosen
	forest.multimesh.set_instance_custom_data(index, data)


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


func _vary_material() -> void:
	if material_override != _varied:
		_original = material_override
	_varied = _share([_original.get_instance_id(), _span, value], _build_varied)
	material_override = _varied
	effects.follow(_varied)
	if is_inside_tree():
		use_multisampling(get_viewport().msaa_3d)


func _build_varied() -> ShaderMaterial:
	var passes: Array[ShaderMaterial] = [_original.duplicate()]
	if _original.next_pass is ShaderMaterial:
		passes.append(_original.next_pass.duplicate())
		passes[0].next_pass = passes[1]
	for each in passes:
		each.set_shader_parameter("instance_value", value)
		if _span != NO_FADE:
			each.set_shader_parameter("fade_range", _span)
	return passes[0]


func _add_effects_below(node: Node, to_model: Transform3D) -> void:
	var look := {"slot": _shown_slot(), "to_model": to_model, "value": value}
	if node is MeshInstance3D and node.mesh:
		for surface: int in node.mesh.get_surface_count():
			node.set_surface_override_material(
				surface, effects.stand_in_for(node.get_active_material(surface), look)
			)
	elif node is MultiMeshInstance3D and node.multimesh and node.multimesh.mesh:
		node.multimesh.mesh = effects.copy_with_stand_ins(node.multimesh.mesh, look)
	if node is GeometryInstance3D:
		node.set_meta("effects", effects)
		var reach: float = STRONGEST_WIND * effects.reach_of(look.slot) / to_model.basis.y.length()
		node.extra_cull_margin = maxf(node.extra_cull_margin, reach)
	for child in node.get_children():
		_add_effects_below(child, to_model * child.transform if child is Node3D else to_model)


func _has_slots() -> bool:
	return false


func _shown_slot() -> int:
	return 0


func _mesh_for_instances() -> Mesh:
	return mesh
