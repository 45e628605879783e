@tool
extends MultiMeshInstance3D
## The cards of some cells of a level, from back to front.

var _centers := PackedVector3Array()
var _cards: Array[PackedFloat32Array] = []
var _sorted_for := Vector3.INF


func fill(placements: RefCounted, layer: Dictionary, indices: Array) -> void:
	for index: int in indices:
		if placements.hidden.has(index):
			continue
		var place: int = index - layer.first
		var asset: Dictionary = placements.assets[placements.asset_at(index)]
		var moved: Transform3D = placements.transform_at(layer, index)
		var tint: Color = placements.tint_at(index)
		var group: int = placements.group_at(layer, place)
		var value: float = placements.values.get(index, 0.0)
		var b := moved.basis
		# An instance stands for up to 2^rank. The first stands for the whole layer.
		var rank := floorf(log((place & -place if place > 0 else layer.count) + 0.5) / log(2.0))
		_centers.append(moved * asset.center)
		_cards.append(
			PackedFloat32Array(
				[
					b.x.x, b.y.x, b.z.x, moved.origin.x,
					b.x.y, b.y.y, b.z.y, moved.origin.y,
					b.x.z, b.y.z, b.z.z, moved.origin.z,
					tint.r, tint.g, tint.b, group % 2048,
					asset.slot % 1024, (asset.slot >> 10) + 16 * rank, value, group >> 11,
				]
			)
		)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = layer.card
	multimesh.instance_count = _cards.size()


## The order for one eye is right for another near it, so it is kept within `leeway`.
func sort_for(eye: Vector3, leeway: float) -> void:
	if eye.distance_to(_sorted_for) <= leeway or _cards.is_empty():
		return
	_sorted_for = eye
	var keys := PackedVector2Array()
	var middle := multimesh.custom_aabb.get_center()
	for index in _centers.size():
		# The squared distance less that of the middle, which keeps its precision for a far eye.
		var offset := _centers[index] - middle
		keys.append(Vector2(offset.dot(2.0 * (eye - middle) - offset), index))
	keys.sort()
	var buffer := PackedFloat32Array()
	for key in keys:
		buffer.append_array(_cards[int(key.y)])
	multimesh.buffer = buffer
