extends SceneTree
## Saves a picture of the project's main scene.


func _initialize() -> void:
	root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())
	for frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("res://main.png")
	quit()
