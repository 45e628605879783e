extends SceneTree
## Prints what a scatter tool would find among a scene's children.


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var scene: Node = load("res://" + job.scene).instantiate()
	for child: MeshInstance3D in scene.get_children():
		var materials := []
		for surface in child.mesh.get_surface_count():
			materials.append(child.mesh.surface_get_material(surface).get_class())
		var found := {
			"name": child.name,
			"materials": materials,
			"range": [child.visibility_range_begin, child.visibility_range_end],
			"scripted": child.get_script() != null,
		}
		print("child: ", JSON.stringify(found))
	scene.free()
	quit()
