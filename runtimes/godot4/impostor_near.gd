@tool
extends Node3D
## The instances of a level that are near enough to be meshes.

const MIRROR := Transform3D(Vector3.LEFT, Vector3.UP, Vector3.BACK, Vector3.ZERO)

## A scene for each asset.
var scenes: Array[PackedScene] = []

var _batches := {}
var _shades_in_srgb := RenderingServer.get_current_rendering_method() == "gl_compatibility"


## `shown` holds the transform and the tint of each instance, by asset.
func show_only(shown: Dictionary) -> void:
	var members := {}
	for asset: int in shown:
		for instance: Array in shown[asset]:
			var is_mirrored: bool = instance[0].basis.determinant() < 0.0
			var key := Vector3i(asset, int(is_mirrored), int(instance[1] != Color.WHITE))
			members.get_or_add(key, []).append(instance)
			if not _batches.has(key):
				_batches[key] = _add_batch(key)
	for key: Vector3i in _batches:
		var own: Array = members.get(key, [])
		for part: MultiMeshInstance3D in _batches[key]:
			part.multimesh.instance_count = own.size()
			for index in own.size():
				part.multimesh.set_instance_transform(index, part.transform * own[index][0])
				if key.z:
					var tint: Color = own[index][1]
					part.multimesh.set_instance_color(index, tint.linear_to_srgb() if _shades_in_srgb else tint)


# Godot turns faces round only for a whole node, so mirrored instances have a mirrored one.
func _add_batch(key: Vector3i) -> Array:
	var model := scenes[key.x].instantiate()
	var parts := []
	for source: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
		var part := MultiMeshInstance3D.new()
		part.transform = MIRROR if key.y else Transform3D.IDENTITY
		part.multimesh = MultiMesh.new()
		part.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		part.multimesh.use_colors = key.z != 0
		part.multimesh.mesh = _tintable(source.mesh) if key.z else source.mesh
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
