@tool
extends MeshInstance3D
## Builds an impostor's card, and dithers it in over its visibility range's begin margin.
## Leave the fade mode disabled, and end the real mesh's visibility range where that margin ends.

# Godot draws instances together only if they share a mesh and a material. The values are weak.
static var _shared := {}

## The size on screen, in pixels, that the impostor was made for.
@export var switch_pixels := 128.0
@export var corners := PackedVector3Array()
@export var uvs := PackedVector2Array()
@export var indices := PackedInt32Array()
## ASTC textures by uniform, beside this script. The scene cannot hold them: see _load_astc().
@export var astc_files := {}:
	set(files):
		astc_files = files
		for uniform: String in files:
			if material_override.get_shader_parameter(uniform) == null:
				material_override.set_shader_parameter(uniform, _load_astc(_beside(files[uniform])))

var _unfaded: ShaderMaterial
var _faded: ShaderMaterial


func _ready() -> void:
	mesh = _card()
	if Engine.is_editor_hint():
		return
	if visibility_range_begin > 0.0 and material_override != _faded:
		fade_in(visibility_range_begin, visibility_range_begin_margin)
	use_multisampling(get_viewport().msaa_3d)


## Shows partial coverage in the viewport's samples. Call it again if its MSAA changes.
func use_multisampling(msaa: Viewport.MSAA) -> void:
	_choose_shader(material_override, msaa)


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


## A forest in one draw call, with this node's material and fade. This node need not be in the tree.
func create_multimesh(transforms: Array[Transform3D]) -> MultiMeshInstance3D:
	var forest := MultiMeshInstance3D.new()
	forest.material_override = material_override
	forest.multimesh = _new_multimesh()
	forest.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	forest.multimesh.mesh = _card()
	forest.multimesh.instance_count = transforms.size()
	for index in transforms.size():
		forest.multimesh.set_instance_transform(index, transforms[index])
	forest.ready.connect(Callable(load(_beside("impostor_card.gd")), "_suit_viewport").bind(forest))
	return forest


static func _suit_viewport(node: GeometryInstance3D) -> void:
	_choose_shader(node.material_override, node.get_viewport().msaa_3d)


static func _choose_shader(material: ShaderMaterial, msaa: Viewport.MSAA) -> void:
	var stem := material.shader.resource_path.get_basename().trim_suffix("_coverage")
	var is_ours := stem.get_file() in ["impostor", "impostor_pack"]
	if not is_ours or material.get_shader_parameter("impostorStyle").w != 1.0:
		return
	material.shader = load(stem + ("_coverage.gdshader" if msaa else ".gdshader"))
	material.set_shader_parameter("sample_count", float(1 << msaa))
	# A transparent material casts shadows only with a depth prepass, which would ring trees with sky.
	if msaa and material.next_pass == null:
		material.next_pass = material.duplicate()
		material.next_pass.shader = load(stem + ".gdshader")
		material.next_pass.set_shader_parameter("only_casts", true)
	elif not msaa and _has_caster(material):
		material.next_pass = null


static func _has_caster(material: Material) -> bool:
	return material.next_pass != null and material.next_pass.get("shader_parameter/only_casts") == true


# On a GPU without ASTC, as under the editor, Godot 4.6 fails to decode most mip chains whole.
static func _load_astc(path: String) -> Texture2D:
	if RenderingServer.has_os_feature("astc"):
		return load(path)
	var file := FileAccess.open(path, FileAccess.READ)
	file.seek(40)
	var size := Vector2i(file.get_16(), file.get_16())
	var mips := file.get_32()
	var format := file.get_32() as Image.Format
	var texels := PackedByteArray()
	for level in mips + 1:
		var part := (size / (1 << level)).maxi(1)
		var blocks := (part + Vector2i(3, 3)) / 4
		var data := file.get_buffer(16 * blocks.x * blocks.y)
		var image := Image.create_from_data(4 * blocks.x, 4 * blocks.y, false, format, data)
		image.decompress()
		texels.append_array(image.get_region(Rect2i(Vector2i.ZERO, part)).get_data())
	var whole := Image.create_from_data(size.x, size.y, mips > 0, Image.FORMAT_RGBA8, texels)
	return ImageTexture.create_from_image(whole)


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
	if _has_caster(material):
		material.next_pass = null  # use_multisampling() makes another, with this range.
	return material


func _beside(file: String) -> String:
	return get_script().resource_path.get_base_dir().path_join(file)


func _new_multimesh() -> MultiMesh:
	return MultiMesh.new()


func _card(slot := 0) -> ArrayMesh:
	return _share([corners, uvs, custom_aabb, slot], _build_card.bind(slot))


# In a pack, the second coordinate of each corner is its slot.
func _build_card(slot: int) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = Transform2D(0.0, Vector2(0, slot)) * uvs
	arrays[Mesh.ARRAY_INDEX] = indices
	var card := ArrayMesh.new()
	card.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	card.custom_aabb = custom_aabb
	return card
