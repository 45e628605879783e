extends Node
## Snow on the level, by impostors/impostor_hooks.gdshaderinc.
## The tab key melts it, or lets it fall.

const SNOW_COLOR := Color(0.9, 0.9, 0.93)

var snow := 0.0:
	set(chosen):
		snow = chosen
		_level.effects.set_parameter("snow", snow)
		_ground.albedo_color = _grass_color.lerp(SNOW_COLOR, snow)

@onready var _level: Node3D = $"../Level"
@onready var _ground: StandardMaterial3D = $"../Ground".mesh.material
@onready var _grass_color := _ground.albedo_color


func _ready() -> void:
	snow = 1.0


func _process(_delta: float) -> void:
	if Input.is_action_just_pressed("ui_focus_next"):
		create_tween().tween_property(self, "snow", 1.0 - roundf(snow), 2.0)
