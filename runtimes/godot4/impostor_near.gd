@tool
extends Node3D
## The instances of a level that are near enough to be meshes.

## The meshes keep their own materials for as long as they neither sway nor have hooks.
enum Look { PLAIN, TINTED, WITH_EFFECTS }

const MIRROR := Transform3D(Vector3.LEFT, Vector3.UP, Vector3.BACK, Vector3.ZERO)

## A scene for each asset.
var scenes: Array[PackedScene] = []
## As the placements have them.
var assets: Array[Dictionary] = []
var effects: Resource

var _batches := {}
var _shades_in_srgb := RenderingServer.get_current_rendering_method() == "gl_compatibility"


## `shown` holds the transform, the tint and the value of each instance, by asset.
func show_only(shown: Dictionary, strongest_wind: float, margin: float) -> void:
	var members := {}
	var has_hooks: bool = effects.has_hooks()
	for asset: int in shown:
		var has_effects: bool = has_hooks or strongest_wind * effects.reach_of(assets[asset].slot) > 0.0
		for instance: Array in shown[asset]:
			var is_mirrored: bool = instance[0].basis.determinant() < 0.0
			var look := Look.PLAIN if instance[1] == Color.WHITE else Look.TINTED
			var key := Vector3i(asset, int(is_mirrored), Look.WITH_EFFECTS if has_effects else look)
			members.get_or_add(key, []).append(instance)
			if not _batches.has(key):
				_batches[key] = _add_batch(key)
	for key: Vector3i in _batches:
		var own: Array = members.get(key, [])
		var largest := 0.0
		for instance: Array in own:
			largest = maxf(largest, instance[0].basis.y.length())
		for part: MultiMeshInstance3D in _batches[key]:
			part.extra_cull_margin = margin + strongest_wind * largest * effects.reach_of(assets[key.x].slot)
			_fill(part, own, key.z)


func _fill(part: MultiMeshInstance3D, instances: Array, look: Look) -> void:
	part.multimesh.instance_count = instances.size()
	for index in instances.size():
		var tint: Color = instances[index][1]
		part.multimesh.set_instance_transform(index, part.transform * instances[index][0])
		if look == Look.TINTED:
			part.multimesh.set_instance_color(index, tint.linear_to_srgb() if _shades_in_srgb else tint)
		elif look == Look.WITH_EFFECTS:
			var data := Color(tint.r, tint.g, instances[index][2], tint.b)
			part.multimesh.set_instance_custom_data(index, data)
			part.multimesh.set_instance_color(index, Color.WHITE)


# Godot turns faces round only for a whole node, so mirrored instances have a mirrored one.
func _add_batch(key: Vector3i) -> Array:
	var model := scenes[key.x].instantiate()
	var parts := []
	for source: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
		var part := MultiMeshInstance3D.new()
		part.transform = MIRROR if key.y else Transform3D.IDENTITY
		part.multimesh = MultiMesh.new()
		part.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		part.multimesh.use_colors = key.z != Look.PLAIN
		part.multimesh.use_custom_data = key.z == Look.WITH_EFFECTS
		part.multimesh.mesh = _tintable(source.mesh) if key.z == Look.TINTED else source.mesh
		if key.z == Look.WITH_EFFECTS:
			var look := {"slot": assets[key.x].slot, "is_tinted": true}
			part.multimesh.mesh = effects.copy_with_stand_ins(source.mesh, look)
		add_child(part)
		parts.append(part)
	model.free()
	return parts


func _tintable(mesh: Mesh) -> Mesh:
	var copy: Mesh = mesh.duplicate()
	for surface in copy.get_surface_count():
		var material: Material = copy.surface_get_material(surface).duplicate()
		material.set("vertex_color_use_as_albedo", true)
		copy.surface_set_material(surface, material)
	return copy
