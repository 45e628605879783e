@tool
extends Node3D
## A level: all its instances as impostors, and those near the camera as meshes too.

const FADE_END := 1.15  # Times the distance at which the switch starts.
const LEAN_PIXELS := 8.0  # Up to this size on screen, a card takes the leanest shader.
const NO_LIMIT := 1e30
# With parallel rays, a camera counts as a telescope from this many times its picture's height away.
const HEIGHTS_BEHIND := 4000.0
# A telescope gets only what it looks at, what can cast a shadow there, and what is round it.
const TELESCOPE_DEGREES := 20.0
const RADII_BESIDE_PICTURE := 8.0
const RADII_ROUND_CAMERA := 24.0

## Whose eyes decide the detail. Without one, it is the viewport's.
@export var camera: Camera3D
## Nothing is drawn beyond this distance from it. 0 is no limit.
@export var far_limit := 0.0
## Where it blows to, in the world's x and z. A length of 1 is a fresh breeze.
## All nodes of this export share it.
@export var wind: Vector2:
	get:
		return effects.wind if effects else Vector2.ZERO
	set(chosen):
		if effects:
			effects.wind = chosen
## How far the hooks move anything, so that it is not left out while it is in view.
@export var cull_margin := 0.0

@export_group("Exported")
## It has set_parameter() for the hooks' uniforms.
@export var effects: Resource
@export var placements: Resource
@export var asset_names: PackedStringArray
@export var near_scenes: Array[PackedScene]
@export var card: Mesh
@export var material: ShaderMaterial
@export var lean_material: ShaderMaterial
## Those of the placements, of a run of cards and of the near meshes.
@export var scripts: Array[Script]

## How many instances are meshes.
var mesh_count := 0

var _placements: RefCounted
var _near: Node3D
var _materials: Array[ShaderMaterial] = []
var _runs := {}
var _farthest_switch := 0.0  # At a magnification of 1, for an instance of scale 1.
var _least_switch_pixels := INF
var _viewer := {}
var _strongest_wind := 0.0  # So far, rounded up. A wind that comes and goes so changes no meshes.


func _ready() -> void:
	_placements = scripts[0].new(placements.get_meta("bytes"))
	_near = scripts[2].new()
	_near.scenes = near_scenes
	_near.effects = effects
	_near.assets = _placements.assets
	add_child(_near)
	for source in [material, lean_material]:
		_materials.append(source.duplicate())
		if source.next_pass:
			_materials[-1].next_pass = source.next_pass.duplicate()
		effects.follow(_materials[-1])
	for layer: Dictionary in _placements.layers:
		layer.card = _card_with(layer.grain)
	for asset: Dictionary in _placements.assets:
		_farthest_switch = maxf(_farthest_switch, 2.0 * asset.radius / asset.switch_pixels)
		_least_switch_pixels = minf(_least_switch_pixels, asset.switch_pixels)


func _process(_delta: float) -> void:
	var chosen := camera if camera else get_viewport().get_camera_3d()
	if Engine.is_editor_hint():
		chosen = Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	if chosen:
		var viewport := chosen.get_viewport()
		update(chosen, viewport.size.y * viewport.scaling_3d_scale)


## The node calls this before each frame.
func update(eyes: Camera3D, viewport_height: float) -> void:
	var zoom := eyes.get_camera_projection().y.y
	var is_parallel := eyes.projection == Camera3D.PROJECTION_ORTHOGONAL
	var behind := 2.0 * HEIGHTS_BEHIND / zoom if is_parallel else 0.0
	var place := eyes.global_transform * Vector3(0, 0, behind)
	# The pixels that a unit has at a distance of 1.
	var magnification := viewport_height * zoom * (behind if is_parallel else 1.0) / 2.0
	var limit := far_limit if far_limit > 0.0 else NO_LIMIT
	var size := global_basis.y.length()
	var fade := Vector2(1.0, FADE_END) * _farthest_switch * magnification
	for each in _materials + _materials.map(func(own: Material) -> Material: return own.next_pass):
		if each:
			each.set_shader_parameter("viewer", Vector4(place.x, place.y, place.z, magnification * size))
			each.set_shader_parameter("far_range", Vector2(behind + 0.9 * limit, behind + limit))
			each.set_shader_parameter("fade_range", fade if near_scenes else Vector2(-2, -1))

	var planes := []
	if is_parallel or eyes.fov < TELESCOPE_DEGREES:
		var to_own := global_transform.affine_inverse()
		planes = eyes.get_frustum().slice(2).map(func(plane: Plane) -> Plane: return to_own * plane)
	var viewer := {"place": to_local(place), "magnification": magnification, "planes": planes}
	viewer["far_limit"] = (behind + limit) / size
	_strongest_wind = maxf(_strongest_wind, ceilf(wind.length()))
	viewer["margins"] = Vector2(_strongest_wind, cull_margin / size)
	if _has_changed(viewer):
		_viewer = viewer
		_choose_runs()
		_choose_meshes()


func get_instance_count() -> int:
	return _placements.count


## The instances whose frames hold a point of the level's own space, or come `within` of it.
## The nearest is first.
func find(point: Vector3, within := 0.0) -> PackedInt32Array:
	var found := PackedVector2Array()
	var visit := func(layer: Dictionary, height: int, node: int) -> bool:
		var distance: float = _placements.distance_to_box(layer.boxes[height][node], point)
		if distance > within + layer.radius:
			return false
		for index: int in _placements.indices_in(layer, 0, node) if height == 0 else []:
			distance = point.distance_to(_placements.center_at(layer, index))
			if distance <= within + _radius_at(layer, index):
				found.append(Vector2(distance, index))
		return true
	_placements.walk(visit)
	found.sort()
	return PackedInt32Array(Array(found).map(func(pair: Vector2) -> int: return int(pair.y)))


func get_instance_transform(index: int) -> Transform3D:
	if not _has_instance(index):
		return Transform3D.IDENTITY
	return _placements.transform_at(_placements.layer_of(index), index)


func get_instance_asset(index: int) -> String:
	return asset_names[_placements.asset_at(index)] if _has_instance(index) else ""


func is_instance_visible(index: int) -> bool:
	return _has_instance(index) and not _placements.hidden.has(index)


func set_instance_visible(index: int, is_shown: bool) -> void:
	if not _has_instance(index):
		return
	if is_shown:
		_placements.hidden.erase(index)
	else:
		_placements.hidden[index] = true
	_renew(index)


func get_instance_value(index: int) -> float:
	return _placements.values.get(index, 0.0)


## For the hooks, from 0 to 1.
func set_instance_value(index: int, value: float) -> void:
	if _has_instance(index):
		_placements.values[index] = snappedf(value, 1.0 / 255.0)
		_renew(index)


# The second coordinate of each corner is the grain, for which an instance's own data has no room.
func _card_with(grain: float) -> ArrayMesh:
	var arrays := card.surface_get_arrays(0)
	arrays[Mesh.ARRAY_TEX_UV] = Transform2D(0.0, Vector2(0, grain)) * arrays[Mesh.ARRAY_TEX_UV]
	var own := ArrayMesh.new()
	own.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return own


func _renew(index: int) -> void:
	var first: int = _placements.layer_of(index).first
	for key: Vector4i in _runs.keys():
		if key.x == first and (index - first) >> (8 + key.y) == key.z:
			_runs[key].free()
			_runs.erase(key)
	_viewer = {}


func _has_instance(index: int) -> bool:
	var is_there := index >= 0 and index < get_instance_count()
	if not is_there:
		push_error("The level has no instance %d." % index)
	return is_there


func _radius_at(layer: Dictionary, index: int) -> float:
	var sizes: Vector3 = _placements.transform_at(layer, index).basis.get_scale().abs()
	return sizes[sizes.max_axis_index()] * _placements.assets[_placements.asset_at(index)].radius


# All is chosen with this much to spare, so that the camera can move so far before it is again.
func _leeway() -> float:
	var least := INF
	for layer: Dictionary in _placements.layers:
		least = minf(least, layer.radius)
	return least


func _has_changed(viewer: Dictionary) -> bool:
	return (
		_viewer.is_empty()
		or viewer.place.distance_to(_viewer.place) > _leeway()
		or not is_equal_approx(viewer.magnification, _viewer.magnification)
		or viewer.far_limit != _viewer.far_limit
		or viewer.margins != _viewer.margins
		or viewer.planes.size() != _viewer.planes.size()
		or range(viewer.planes.size()).any(_has_side_moved.bind(viewer))
	)


func _has_side_moved(side: int, viewer: Dictionary) -> bool:
	var now: Plane = viewer.planes[side]
	var before: Plane = _viewer.planes[side]
	var shift := now.distance_to(viewer.place) - before.distance_to(viewer.place)
	return now.normal.angle_to(before.normal) > 0.002 or absf(shift) > _leeway()


func _is_wanted(box: AABB, distance: float, radius: float) -> bool:
	if distance > _viewer.far_limit:
		return false
	for plane: Plane in _viewer.planes if distance > RADII_ROUND_CAMERA * radius else []:
		var outside := plane.distance_to(box.get_support(-plane.normal))
		if outside > RADII_BESIDE_PICTURE * radius + _viewer.margins.y:
			return false
	return true


# It must be no more than impostorStandIn() works out.
func _halvings_at(pixels: float) -> int:
	var octaves := log(2.35 / pixels) / log(2.0) if pixels > 0.0 else -1.0
	return int(clampf(2.0 + octaves * (3.5 if octaves < 0.0 else 2.0), 0.0, 30.0))


func _choose_runs() -> void:
	var kept := {}
	var leeway := _leeway()
	var visit := func(layer: Dictionary, height: int, node: int) -> bool:
		var box: AABB = layer.boxes[height][node]
		var distance := maxf(_placements.distance_to_box(box, _viewer.place) - leeway, 1e-6)
		if not _is_wanted(box, distance, layer.radius):
			return false
		var pixel: float = distance / _viewer.magnification
		var halvings := _halvings_at(layer.grain / pixel)
		if height > halvings + 1:
			return true
		var key := Vector4i(layer.first, height, node, halvings)
		if not _runs.has(key):
			_runs[key] = scripts[1].new()
			var indices: Array = _placements.indices_in(layer, height, node, halvings)
			_runs[key].fill(_placements, layer, indices)
			# A card that stands for others is wider than itself.
			_runs[key].multimesh.custom_aabb = box.grow(layer.radius * 6.0 * sqrt(1 << halvings))
			add_child(_runs[key])
		kept[key] = _runs[key]
		kept[key].material_override = _materials[int(2.0 * layer.radius <= LEAN_PIXELS * pixel)]
		kept[key].extra_cull_margin = _viewer.margins.y
		kept[key].sort_for(_viewer.place, 0.25 * distance + 2.0 * layer.radius)
		return false
	_placements.walk(visit)
	for key: Vector4i in _runs:
		if not kept.has(key):
			_runs[key].free()
	_runs = kept


# A mesh stays whole until its impostor is.
func _choose_meshes() -> void:
	var shown := {}
	var leeway := _leeway()
	var end: float = 2.0 * FADE_END * _viewer.magnification
	var visit := func(layer: Dictionary, height: int, node: int) -> bool:
		var reach: float = layer.radius * end / _least_switch_pixels + leeway
		var distance: float = _placements.distance_to_box(layer.boxes[height][node], _viewer.place)
		if distance > reach or not _is_wanted(layer.boxes[height][node], distance, layer.radius):
			return false
		for index: int in _placements.indices_in(layer, 0, node) if height == 0 else []:
			var center: Vector3 = _placements.center_at(layer, index)
			distance = center.distance_to(_viewer.place)
			if distance > reach or _placements.hidden.has(index):
				continue
			var moved: Transform3D = _placements.transform_at(layer, index)
			var asset: Dictionary = _placements.assets[_placements.asset_at(index)]
			var own_reach: float = moved.basis.y.length() * asset.radius * end / asset.switch_pixels
			var point := AABB(center, Vector3.ZERO)
			if distance < own_reach + leeway and _is_wanted(point, distance, layer.radius):
				var instance := [moved, _placements.tint_at(index), get_instance_value(index)]
				shown.get_or_add(_placements.asset_at(index), []).append(instance)
		return true
	if near_scenes:
		_placements.walk(visit)
	mesh_count = shown.values().reduce(func(sum: int, own: Array) -> int: return sum + own.size(), 0)
	_near.show_only(shown, _viewer.margins.x, _viewer.margins.y)
