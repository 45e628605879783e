extends SceneTree
## Saves a picture of the sample project, and prints how many of its trees are meshes.


func _initialize() -> void:
	var forest: Node3D = load("res://forest.tscn").instantiate()
	root.add_child(forest)
	for _frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("res://forest.png")
	print("meshes: ", forest.get_node("Level").mesh_count)
	quit()
