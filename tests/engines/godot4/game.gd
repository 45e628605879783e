extends Node3D
## Saves an unlit picture of its scene beside the program, and quits.

@export var center := Vector3.ZERO
@export var radius := 1.0


func _ready() -> void:
	var camera := Camera3D.new()
	camera.set_orthogonal(2 * radius, radius, 8 * radius)
	camera.position = center + Vector3(0, 0, 4 * radius)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	add_child(camera)
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var file := OS.get_executable_path().get_base_dir().path_join("game.png")
	get_viewport().get_texture().get_image().save_png(file)
	get_tree().quit()
