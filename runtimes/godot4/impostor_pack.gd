@tool
extends "impostor_card.gd"
## A pack: this node shows one of its assets, and create_multimesh() any mix of them.
## Its fade distances are those of the asset that switches last, and the others scale with theirs.

## Each name's first slot, number of frames, and share of the farthest switch distance.
@export var assets := {}
## The card of the first slot, with bounds that hold every asset.
@export var first_card: ArrayMesh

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


## A forest's instances start as the first asset, untinted.
## Frames wrap round. To tint the instance, give set_instance_color() a linear colour.
func set_asset(forest: MultiMeshInstance3D, index: int, chosen: String, moment := 0) -> void:
	var slot := _slot_of(chosen, moment)
	var own_value := forest.multimesh.get_instance_custom_data(index).b
	forest.multimesh.set_instance_custom_data(index, Color(slot % 1024, slot >> 10, own_value, 0))


## What to multiply the distances of fade_in() by, for the mesh of this asset.
func switch_share(chosen: String) -> float:
	return assets[chosen][2] if _has_asset(chosen) else 1.0


func _has_asset(chosen: String) -> bool:
	if not assets.has(chosen):
		push_error("The pack has no asset %s" % JSON.stringify(chosen))
	return assets.has(chosen)


func _slot_of(chosen: String, moment: int) -> int:
	return assets[chosen][0] + posmod(moment, assets[chosen][1]) if _has_asset(chosen) else 0


func _has_slots() -> bool:
	return true


func _shown_slot() -> int:
	return _slot_of(asset, frame) if asset else 0


func _mesh_for_instances() -> Mesh:
	return first_card


func _show() -> void:
	if is_inside_tree() and assets.has(asset):
		var slot := _slot_of(asset, frame)
		mesh = _share([first_card.get_instance_id(), slot], _card_of.bind(slot))


# The second coordinate of each corner is its slot.
func _card_of(slot: int) -> ArrayMesh:
	var arrays := first_card.surface_get_arrays(0)
	arrays[Mesh.ARRAY_TEX_UV] = Transform2D(0.0, Vector2(0, slot)) * arrays[Mesh.ARRAY_TEX_UV]
	var card := ArrayMesh.new()
	card.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	card.surface_set_material(0, first_card.surface_get_material(0))
	card.custom_aabb = first_card.custom_aabb
	return card
