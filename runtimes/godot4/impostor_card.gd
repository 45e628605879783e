@tool
extends MeshInstance3D
## Builds an impostor's card, and dithers it in over its visibility range's begin margin.
## Leave the fade mode disabled, and end the real mesh's visibility range where that margin ends.

const COVERAGE_SHADER := preload("impostor_coverage.gdshader")

## The size on screen, in pixels, that the impostor was made for.
@export var switch_pixels := 128.0
@export var corners := PackedVector3Array()
@export var uvs := PackedVector2Array()
@export var indices := PackedInt32Array()

# Godot draws instances together only if they share a mesh and a material.
static var _cards := {}
static var _materials := {}


func _ready() -> void:
	var key := [corners, uvs, custom_aabb]
	if not _cards.has(key):
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = corners
		arrays[Mesh.ARRAY_TEX_UV] = uvs
		arrays[Mesh.ARRAY_INDEX] = indices
		var card := ArrayMesh.new()
		card.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		card.custom_aabb = custom_aabb
		_cards[key] = card
	mesh = _cards[key]
	if Engine.is_editor_hint():
		return
	use_multisampling(get_viewport().msaa_3d)
	if visibility_range_begin > 0.0:
		fade_in(visibility_range_begin, visibility_range_begin_margin)


## Shows partial coverage in the viewport's samples. Call it again if its MSAA changes.
func use_multisampling(msaa: Viewport.MSAA) -> void:
	var material: ShaderMaterial = material_override
	var is_ours := material.shader.resource_path.get_file() in ["impostor.gdshader", "impostor_coverage.gdshader"]
	var can_cover := RenderingServer.get_current_rendering_method() != "gl_compatibility"
	if not is_ours or not can_cover or material.get_shader_parameter("impostorStyle").w != 1.0:
		return
	material.shader = COVERAGE_SHADER if msaa else load(COVERAGE_SHADER.resource_path.replace("_coverage.gdshader", ".gdshader"))
	material.set_shader_parameter("samples", float(1 << msaa))


## Sets the range from code. Each different range costs a copy of the material.
func fade_in(begin: float, margin: float) -> void:
	visibility_range_begin = begin
	visibility_range_begin_margin = 0.0  # With the fade mode disabled, a margin would only delay the switch.
	var span := Vector2(begin, begin + maxf(margin, 0.01))
	var key := [material_override, span]
	if not _materials.has(key):
		_materials[key] = material_override.duplicate()
		_materials[key].set_shader_parameter("fade_range", span)
	material_override = _materials[key]


## A good `begin` for this camera. Both nodes must be in the tree.
func switch_distance(camera: Camera3D) -> float:
	var radius: float = material_override.get_shader_parameter("impostorFrame").w * global_basis.y.length()
	return radius * camera.get_viewport().get_visible_rect().size.y * camera.get_camera_projection().y.y / switch_pixels
