extends SceneTree
## Prints the colour texture of each near mesh in the folder `world`.


func _init() -> void:
	for file in DirAccess.get_files_at("res://world"):
		if not file.ends_with(".near.glb"):
			continue
		var model: Node = load("res://world/" + file).instantiate()
		for part: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
			var texture: Texture2D = part.mesh.surface_get_material(0).albedo_texture
			var has_mipmaps := texture.get_image().has_mipmaps()
			prints("texture", texture.resource_path, texture.get_width(), has_mipmaps)
		model.free()
	quit()
