@tool
extends "impostor_card.gd"
## A pack: this node shows one of its assets, and create_multimesh() any mix of them.
## Its fade distances are those of the asset that switches last, and the others scale with theirs.

const SWITCH_COLUMN := 15

## Each name's first slot and number of frames.
@export var assets := {}
@export var table_width := 1
@export var table := PackedFloat32Array():
	set(values):
		table = values
		if material_override.get_shader_parameter("table") == null:
			var rows := values.size() / (4 * table_width)
			var bytes := values.to_byte_array()
			var image := Image.create_from_data(table_width, rows, false, Image.FORMAT_RGBAF, bytes)
			material_override.set_shader_parameter("table", ImageTexture.create_from_image(image))

## What this node shows; the first asset if it is empty.
@export var asset := "":
	set(chosen):
		asset = chosen
		_show()
@export var frame := 0:
	set(chosen):
		frame = chosen
		_show()


func _ready() -> void:
	super()
	_show()


func fade_in(begin: float, margin: float) -> void:
	super(begin, margin)
	visibility_range_begin = 0.0  # The shader hides each asset nearer than its own switch.


## Its instances start as the first asset, untinted.
func create_multimesh(transforms: Array[Transform3D]) -> MultiMeshInstance3D:
	var forest := super(transforms)
	for index in transforms.size():
		forest.multimesh.set_instance_custom_data(index, Color(0, 0, 0, 0))
		forest.multimesh.set_instance_color(index, Color.WHITE)
	return forest


## Frames wrap round. To tint the instance, give set_instance_color() a linear colour.
func set_asset(forest: MultiMeshInstance3D, index: int, chosen: String, moment := 0) -> void:
	var slot := _slot_of(chosen, moment)
	forest.multimesh.set_instance_custom_data(index, Color(slot % 1024, slot >> 10, 0, 0))


## What to multiply the distances of fade_in() by, for the mesh of this asset.
func switch_share(chosen: String) -> float:
	return table[4 * (_slot_of(chosen, 0) * table_width + SWITCH_COLUMN)]


func _slot_of(chosen: String, moment: int) -> int:
	if not assets.has(chosen):
		push_error("The pack has no asset %s" % JSON.stringify(chosen))
		return 0
	return assets[chosen][0] + posmod(moment, assets[chosen][1])


func _new_multimesh() -> MultiMesh:
	var instances := MultiMesh.new()
	instances.use_colors = true
	instances.use_custom_data = true
	return instances


func _show() -> void:
	if is_inside_tree() and assets.has(asset):
		mesh = _card(_slot_of(asset, frame))
