@tool
extends RefCounted
## A level's instances, read from its placements as they are needed.
## Each layer is a binary tree, whose nodes are runs of 2^height cells.

const CELL := 256  # Instances.
const RECORD_BYTES := 31
const GROUP_BYTES := 3
const LAST_STEP := (1 << 21) - 1

## Each has its frame's center and radius, its slot and its switch_pixels.
var assets: Array[Dictionary] = []
## Each has its first instance, count, radius, grain, and boxes by height and node.
var layers: Array[Dictionary] = []
var count := 0
var hidden := {}
## The hooks' values by instance, where the game has set one.
var values := {}

var _bytes: PackedByteArray
var _records_at: int


func _init(bytes: PackedByteArray) -> void:
	_bytes = bytes
	var at := 16
	for _asset in bytes.decode_u32(8):
		var frame := {"center": _vector_at(at), "radius": bytes.decode_float(at + 12)}
		frame.merge({"slot": bytes.decode_u32(at + 16), "switch_pixels": bytes.decode_u32(at + 20)})
		assets.append(frame)
		at += 24
	_records_at = at + 12 * bytes.decode_u32(12)
	for _layer in bytes.decode_u32(12):
		var layer := {"first": count, "count": bytes.decode_u32(at)}
		layer.merge({"radius": bytes.decode_float(at + 4), "grain": bytes.decode_float(at + 8)})
		var cells: Array[AABB] = []
		for _cell in ceili(layer.count / float(CELL)):
			cells.append(AABB(_vector_at(_records_at), Vector3.ZERO).expand(_vector_at(_records_at + 12)))
			_records_at += 24
		layer.boxes = _tree_of(cells)
		layers.append(layer)
		count += layer.count
		at += 12
	at = _records_at + RECORD_BYTES * count
	for layer in layers:
		layer.groups_at = at
		at += GROUP_BYTES * (layer.count >> 2)


func layer_of(index: int) -> Dictionary:
	return layers[layers.rfind_custom(func(layer: Dictionary) -> bool: return layer.first <= index)]


func asset_at(index: int) -> int:
	return _bytes.decode_u16(_records_at + RECORD_BYTES * index + 26)


## In linear light.
func tint_at(index: int) -> Color:
	var at := _records_at + RECORD_BYTES * index + 28
	return Color.from_rgba8(_bytes[at], _bytes[at + 1], _bytes[at + 2]).srgb_to_linear()


## How the mean of its group of four differs from it, if it is the first of one.
func group_at(layer: Dictionary, place: int) -> int:
	if place % 4 > 0 or place + 4 > layer.count:
		return 0
	return _bytes.decode_u32(layer.groups_at + GROUP_BYTES * (place >> 2) - 1) >> 8


## Of its frame.
func center_at(layer: Dictionary, index: int) -> Vector3:
	var steps := _bytes.decode_u64(_records_at + RECORD_BYTES * index)
	var box: AABB = layer.boxes[0][(index - layer.first) >> 8]
	var share := Vector3(steps & LAST_STEP, steps >> 21 & LAST_STEP, steps >> 42) / LAST_STEP
	return box.position + share * box.size


func transform_at(layer: Dictionary, index: int) -> Transform3D:
	var asset := assets[asset_at(index)]
	var at := _records_at + RECORD_BYTES * index
	var axes := Basis(_axis_at(at + 8), _axis_at(at + 14), _axis_at(at + 20))
	axes *= float(layer.radius / asset.radius / 32767.0)
	return Transform3D(axes, center_at(layer, index) - axes * asset.center)


## Calls visit(layer, height, node) from each root down, and goes on below where that is true.
func walk(visit: Callable) -> void:
	for layer in layers:
		_descend(layer, layer.boxes.size() - 1, 0, visit)


## The instances under a node that are left after so many halvings.
func indices_in(layer: Dictionary, height: int, node: int, halvings := 0) -> Array:
	var stride := 1 << halvings
	var first := ((node * CELL << height) + stride - 1) & -stride
	var end := mini((node + 1) * CELL << height, layer.count)
	return range(layer.first + first, layer.first + end, stride)


static func distance_to_box(box: AABB, point: Vector3) -> float:
	return point.distance_to(point.clamp(box.position, box.end))


func _descend(layer: Dictionary, height: int, node: int, visit: Callable) -> void:
	if node < layer.boxes[height].size() and visit.call(layer, height, node) and height > 0:
		_descend(layer, height - 1, 2 * node, visit)
		_descend(layer, height - 1, 2 * node + 1, visit)


func _tree_of(cells: Array[AABB]) -> Array:
	var heights := [cells]
	while heights[-1].size() > 1:
		var below: Array[AABB] = heights[-1]
		var above: Array[AABB] = []
		for first in range(0, below.size(), 2):
			above.append(below[first].merge(below[mini(first + 1, below.size() - 1)]))
		heights.append(above)
	return heights


func _vector_at(at: int) -> Vector3:
	return Vector3(_bytes.decode_float(at), _bytes.decode_float(at + 4), _bytes.decode_float(at + 8))


func _axis_at(at: int) -> Vector3:
	return Vector3(_bytes.decode_s16(at), _bytes.decode_s16(at + 2), _bytes.decode_s16(at + 4))
