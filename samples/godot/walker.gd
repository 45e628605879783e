extends Camera3D
## The arrow keys walk and turn, and the space bar fells the nearest tree. The level needs no code.

@onready var _level: Node3D = $"../Level"


func _process(delta: float) -> void:
	rotate_y(delta * Input.get_axis("ui_right", "ui_left"))
	var ahead := -basis.z.slide(Vector3.UP)
	position += ahead * 30 * delta * Input.get_axis("ui_down", "ui_up")
	if Input.is_action_just_pressed("ui_accept"):
		_fell(position * Vector3(1, 0, 1) + 30 * ahead)


func _fell(place: Vector3) -> void:
	for tree: int in _level.find(place, 20.0):
		if _level.is_instance_visible(tree):
			_level.set_instance_visible(tree, false)
			return
