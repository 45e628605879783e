extends SceneTree
## Saves pictures of the sample project with snow and without.
## It prints how many of its trees are meshes.


func _initialize() -> void:
	var forest: Node3D = load("res://forest.tscn").instantiate()
	root.add_child(forest)
	await _save("res://snow.png")
	forest.get_node("Weather").snow = 0.0
	await _save("res://forest.png")
	print("meshes: ", forest.get_node("Level").mesh_count)
	quit()


func _save(file: String) -> void:
	for _frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(file)
