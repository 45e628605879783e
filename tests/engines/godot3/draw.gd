# Saves pictures of res://atlas.tscn: alone, and over a floor that takes its shadow.
extends SceneTree


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	var job = parse_json(file.get_as_text())
	var impostor = load("res://" + job.scene).instance()
	impostor.transform = Transform(Basis(Vector3.UP, deg2rad(job.yaw)).scaled(Vector3.ONE * 2), Vector3(5, 0, 3))
	var camera = Camera.new()
	var sun = DirectionalLight.new()
	var floor_mesh = MeshInstance.new()
	for node in [impostor, camera, sun, floor_mesh]:
		root.add_child(node)
	yield(self, "idle_frame")

	var center = impostor.transform.xform(Vector3(job.center[0], job.center[1], job.center[2]))
	var radius = 2 * job.radius
	var direction = impostor.transform.basis.xform(Vector3(job.direction[0], job.direction[1], job.direction[2])).normalized()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(1, 0, 1)
	camera.environment.ambient_light_color = Color.white
	camera.environment.ambient_light_energy = 0.3
	camera.set_orthogonal(2 * radius, radius, 6 * radius)
	camera.look_at_from_position(center + direction * 3 * radius, center, Vector3.UP)
	sun.light_energy = 0.9
	sun.light_specular = 0
	sun.look_at_from_position(impostor.transform.basis.xform(Vector3(0.5, 0.7071, 0.5)), Vector3.ZERO, Vector3.UP)
	yield(save("lit.png"), "completed")

	floor_mesh.mesh = PlaneMesh.new()
	floor_mesh.mesh.size = Vector2.ONE * 10 * radius
	sun.shadow_enabled = true
	camera.set_perspective(50, radius / 2, 8 * radius)
	camera.look_at_from_position(center + Vector3(0, 4, 0.5) * radius, center, Vector3.UP)
	yield(save("shadow.png"), "completed")
	quit()


func save(name):
	for _frame in 3:
		yield(self, "idle_frame")
	var image = root.get_texture().get_data()
	image.flip_y()
	image.save_png(name)
