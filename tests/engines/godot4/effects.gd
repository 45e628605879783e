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
	else:
		_place(viewport, subject, shot)
	# Last, since it must reach the materials that have been copied by now.
	subject.wind = Vector2(shot.wind[0], shot.wind[1])
	subject.effects.set_parameter("custom", Vector4(shot.custom[0], shot.custom[1], shot.custom[2], 0))
	if not subject.is_inside_tree():
		subject.free()


# Its scene is kept, so that its shaders are compiled only once.
func _instance_of(file: String) -> Node3D:
	_scenes[file] = load("res://impostors/" + file)
	return _scenes[file].instantiate()


func _place(viewport: Viewport, card: Node3D, shot: Dictionary) -> void:
	card.transform = transform_of(shot.placement)
	if shot.kind == "pack":
		card.asset = shot.asset
	if shot.side == "card" and shot.kind == "pack":
		var forest: MultiMeshInstance3D = card.create_multimesh(
			[card.transform] as Array[Transform3D], [shot.value]
		)
		card.set_asset(forest, 0, shot.asset)
		viewport.add_child(forest)
		return
	card.value = shot.value
	if shot.side == "card":
		viewport.add_child(card)
		return
	var near := _instance_of(shot.near)
	near.transform = card.transform
	if shot.side == "mesh":
		card.add_effects(near)
	viewport.add_child(near)
