extends SceneTree
## Draws the shots of tests/support/engines.py.


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	await process_frame
	for shot: Dictionary in job.shots:
		await prepare(shot)
		var viewport := SubViewport.new()
		viewport.size = Vector2i.ONE * int(shot.size)
		viewport.own_world_3d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		viewport.msaa_3d = Viewport.MSAA_4X if shot.samples > 1 else Viewport.MSAA_DISABLED
		root.add_child(viewport)
		add_stage(viewport, shot)
		populate(viewport, "res://" + job.scene, shot)
		for _frame in 3:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png("res://" + shot.file)
		viewport.free()
	quit()


## A script that extends this one may wait here.
func prepare(_shot: Dictionary) -> void:
	pass


func populate(viewport: Viewport, scene: String, shot: Dictionary) -> void:
	if shot.has("level"):
		add_level(viewport, load(scene), shot)
	elif shot.has("mesh"):
		add_plain_multimesh(viewport, shot)
	else:
		add_subjects(viewport, load(scene), shot)


func vector(items: Array) -> Vector3:
	return Vector3(items[0], items[1], items[2])


func add_stage(viewport: Viewport, shot: Dictionary) -> void:
	var camera := Camera3D.new()
	var eye := vector(shot.eye)
	var target := vector(shot.target)
	var far: float = eye.distance_to(target) + 3 * shot.width
	camera.set_orthogonal(shot.width, 0.1 * shot.width, far)
	if shot.fov:
		camera.set_perspective(shot.fov, 0.1 * shot.width, far)
	camera.transform = Transform3D(Basis.looking_at(target - eye), eye)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.WHITE if shot.background else Color.BLACK
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = shot.ambient
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	viewport.add_child(camera)

	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(-vector(shot.sun))
	sun.light_energy = shot.sunlight
	sun.light_specular = 0
	sun.shadow_enabled = shot.shadows
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 2 * far
	viewport.add_child(sun)
	if shot.wall:
		var wall := MeshInstance3D.new()
		wall.mesh = QuadMesh.new()
		wall.mesh.size = Vector2.ONE * 3 * shot.width
		wall.material_override = StandardMaterial3D.new()
		wall.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		wall.transform = Transform3D(camera.basis, target)
		viewport.add_child(wall)


func transform_of(placement: Dictionary) -> Transform3D:
	var turned := Basis(Vector3.UP, placement.yaw).scaled(Vector3.ONE * placement.scale)
	return Transform3D(turned, vector(placement.position))


## As a scatter tool would.
func add_plain_multimesh(viewport: Viewport, shot: Dictionary) -> void:
	var forest := MultiMeshInstance3D.new()
	forest.multimesh = MultiMesh.new()
	forest.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	forest.multimesh.mesh = load("res://" + shot.mesh)
	forest.multimesh.instance_count = shot.placements.size()
	for index: int in shot.placements.size():
		forest.multimesh.set_instance_transform(index, transform_of(shot.placements[index]))
	viewport.add_child(forest)


func add_level(viewport: Viewport, scene: PackedScene, shot: Dictionary) -> void:
	var level: Node3D = scene.instantiate()
	level.far_limit = shot.get("farLimit", 0.0)
	viewport.add_child(level)
	level.update(viewport.get_camera_3d(), shot.size)
	for index: int in level.find(vector(shot.fell)) if shot.has("fell") else []:
		level.set_instance_visible(index, false)


func add_subjects(viewport: Viewport, scene: PackedScene, shot: Dictionary) -> void:
	var transforms: Array[Transform3D] = []
	var cards: Array[Node3D] = []
	for each: Dictionary in shot.placements:
		var card: Node3D = scene.instantiate()
		card.transform = transform_of(each)
		if shot.fade:
			card.fade_in(shot.fade[0], shot.fade[1] - shot.fade[0])
		if each.has("asset"):
			card.asset = each.asset
			card.frame = int(each.frame)
		transforms.append(card.transform)
		cards.append(card)
	if shot.batched:
		var forest: MultiMeshInstance3D = cards[0].create_multimesh(transforms)
		for index in transforms.size():
			var each: Dictionary = shot.placements[index]
			if each.has("asset"):
				cards[0].set_asset(forest, index, each.asset, int(each.frame))
				forest.multimesh.set_instance_color(index, Color(each.tint[0], each.tint[1], each.tint[2]))
		viewport.add_child(forest)
	for card in cards:
		if shot.batched:
			card.free()
		else:
			viewport.add_child(card)
