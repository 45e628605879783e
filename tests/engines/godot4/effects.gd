extends "shots.gd"
## Draws the shots of tests/test_effects_in_engines.py. Time stands still unless a shot moves it on.

var _seconds := 0.0
var _scenes := {}


func _initialize() -> void:
	Engine.time_scale = 0.0
	super()


func prepare(shot: Dictionary) -> void:
	if shot.seconds > _seconds:
		Engine.time_scale = 1.0
		await create_timer(shot.seconds - _seconds).timeout
		Engine.time_scale = 0.0
		_seconds = shot.seconds


func populate(viewport: Viewport, _scene: String, shot: Dictionary) -> void:
	var subject := _instance_of(shot.kind + ".tscn")
	if shot.kind == "level":
		viewport.add_child(subject)
		subject.set_instance_value(subject.find(vector(shot.center))[0], shot.value)
	elif shot.kind == "pack" and shot.side == "card":
		_add_forest(viewport, subject, shot)
	else:
		for placement: Dictionary in shot.placements:
			_add_one(viewport, transform_of(placement), shot)
	# Last, since it must reach the materials that have been copied by now.
	subject.wind = Vector2(shot.wind[0], shot.wind[1])
	subject.effects.set_parameter("custom", Vector4(shot.custom[0], shot.custom[1], shot.custom[2], 0))
	if not subject.is_inside_tree():
		subject.free()


# Its scene is kept, so that its shaders are compiled only once.
func _instance_of(file: String) -> Node3D:
	_scenes[file] = load("res://impostors/" + file)
	return _scenes[file].instantiate()


func _add_forest(viewport: Viewport, pack: Node3D, shot: Dictionary) -> void:
	var transforms: Array[Transform3D] = []
	transforms.assign(shot.placements.map(transform_of))
	var forest: MultiMeshInstance3D = pack.create_multimesh(transforms)
	for index in transforms.size():
		pack.set_instance_value(forest, index, shot.value)
		pack.set_asset(forest, index, shot.asset)
	viewport.add_child(forest)


func _add_one(viewport: Viewport, place: Transform3D, shot: Dictionary) -> void:
	var card := _instance_of(shot.kind + ".tscn")
	if shot.kind == "pack":
		card.asset = shot.asset
	card.value = shot.value
	var shown := card if shot.side == "card" else _instance_of(shot.near)
	shown.transform = place
	if shot.side == "mesh":
		card.add_effects(shown)
	if shown != card:
		card.free()
	viewport.add_child(shown)
