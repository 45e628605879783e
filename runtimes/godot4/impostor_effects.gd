@tool
extends Resource
## The wind and the hooks' uniforms of one export, which all its cards and near meshes share.

const CHANNELS: Array[Vector4] = [
	Vector4(1, 0, 0, 0),
	Vector4(0, 1, 0, 0),
	Vector4(0, 0, 1, 0),
	Vector4(0, 0, 0, 1),
	Vector4(1, 1, 1, 0) / 3.0,
]
## The properties of a StandardMaterial3D that the near meshes' shader has as uniforms.
const COPIED: Array[String] = [
	"albedo_color",
	"albedo_texture",
	"alpha_scissor_threshold",
	"ao_light_affect",
	"ao_texture",
	"emission",
	"emission_energy_multiplier",
	"emission_texture",
	"metallic",
	"metallic_specular",
	"metallic_texture",
	"normal_scale",
	"normal_texture",
	"roughness",
	"roughness_texture",
	"uv1_offset",
	"uv1_scale",
]

## That of the cards, from which others are copied.
@export var material: ShaderMaterial
@export var near_shader: ShaderInclude
@export var hooks: ShaderInclude
## Their text as an export writes it.
@export var unedited_hooks := ""
## By slot: impostorFrame, impostorSway and impostorFoliage.
@export var vectors: Array[Vector4] = []

## Where it blows to, in the world's x and z. A length of 1 is a fresh breeze.
var wind: Vector2:
	get:
		var own: Variant = material.get_shader_parameter("impostor_wind")
		return own if own is Vector2 else Vector2.ZERO
	set(chosen):
		set_parameter("impostor_wind", chosen)

var _parameters := {}
var _followers := {}  # The ids of materials, which do not keep them alive.
var _stand_ins := {}  # The same, by what each was made of.
var _shaders := {}


## Sets a uniform that the hooks declare, on all materials: also on those that are made later.
func set_parameter(uniform: StringName, value: Variant) -> void:
	_parameters[uniform] = value
	_followers[material.get_instance_id()] = true
	for id: int in _followers.keys():
		if is_instance_id_valid(id):
			_set_on(instance_from_id(id), uniform, value)
		else:
			_followers.erase(id)


## Keeps a copy of one of the export's materials up to date. The nodes call it for theirs.
func follow(copy: ShaderMaterial) -> void:
	if copy and not _followers.has(copy.get_instance_id()):
		_followers[copy.get_instance_id()] = true
		_set_on(copy, "impostor_wind", wind)
		for uniform: StringName in _parameters:
			_set_on(copy, uniform, _parameters[uniform])


func has_hooks() -> bool:
	return hooks.code.replace("\r", "") != unedited_hooks


## How far a wind of 1 can take the top of this slot's model, in its own units.
func reach_of(slot: int) -> float:
	return vectors[3 * slot + 1].y * vectors[3 * slot + 1].z


## A material like `source` that takes wind and the hooks. Any but a StandardMaterial3D stays.
## `look` has the slot, and may have a to_model, a value, and is_tinted for a level's MultiMesh.
func stand_in_for(source: Material, look: Dictionary) -> Material:
	if source and source.has_meta("stands_in_for"):
		source = source.get_meta("stands_in_for")
	if source is not StandardMaterial3D:
		return source
	var key := [source.get_instance_id(), look]
	if is_instance_id_valid(_stand_ins.get(key, 0)):
		return instance_from_id(_stand_ins[key])
	var made := ShaderMaterial.new()
	made.shader = _shader_for(source, look.get("is_tinted", false))
	made.set_meta("stands_in_for", source)
	made.render_priority = source.render_priority
	for property in COPIED:
		made.set_shader_parameter("own_" + property, source.get(property))
	for map: String in ["roughness", "metallic", "ao"]:
		var channel: Vector4 = CHANNELS[source.get(map + "_texture_channel")]
		made.set_shader_parameter("own_%s_channel" % map, channel)
	var first: int = 3 * look.slot
	made.set_shader_parameter("impostorFrame", vectors[first])
	made.set_shader_parameter("impostorSway", vectors[first + 1])
	made.set_shader_parameter("impostorFoliage", vectors[first + 2])
	var to_model: Transform3D = look.get("to_model", Transform3D.IDENTITY)
	made.set_shader_parameter("to_model", to_model)
	made.set_shader_parameter("from_model", to_model.affine_inverse())
	made.set_shader_parameter("instance_value", look.get("value", 0.0))
	follow(made)
	_stand_ins[key] = made.get_instance_id()
	return made


## For a MultiMesh, which has no materials of its own.
func copy_with_stand_ins(mesh: Mesh, look: Dictionary) -> Mesh:
	var copy: Mesh = mesh.duplicate()
	for surface in copy.get_surface_count():
		copy.surface_set_material(surface, stand_in_for(mesh.surface_get_material(surface), look))
	return copy


func _set_on(first: Material, uniform: StringName, value: Variant) -> void:
	if first is ShaderMaterial:
		first.set_shader_parameter(uniform, value)
		_set_on(first.next_pass, uniform, value)


func _shader_for(source: StandardMaterial3D, is_tinted: bool) -> Shader:
	var lines := ["shader_type spatial;", "render_mode %s;" % ", ".join(_modes_of(source))]
	for define: String in _defines_of(source) + (["TINTED"] if is_tinted else []):
		lines.append("#define " + define)
	lines.append('#include "%s"\n' % near_shader.resource_path)
	var code := "\n".join(lines)
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]


func _modes_of(source: StandardMaterial3D) -> Array:
	# Cards are lit by Lambert's law. Burley's, Godot's default, would brighten a mesh's snow by more.
	var diffuse := "diffuse_lambert" if has_hooks() else "diffuse_burley"
	var modes := [diffuse, ["cull_back", "cull_front", "cull_disabled"][source.cull_mode]]
	if source.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED:
		modes.append("unshaded")
	if source.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS:
		modes.append("depth_prepass_alpha")
	return modes


func _defines_of(source: StandardMaterial3D) -> Array:
	var filter: String = ["nearest", "linear"][source.texture_filter % 2]
	filter += ["", "_mipmap", "_mipmap_anisotropic"][source.texture_filter >> 1]
	var wrapping := "enable" if source.texture_repeat else "disable"
	var cuts := (
		source.transparency
		in [BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR, BaseMaterial3D.TRANSPARENCY_ALPHA_HASH]
	)
	var holds := {
		"SAMPLING filter_%s, repeat_%s" % [filter, wrapping]: true,
		"AO_UV " + ("UV2" if source.ao_on_uv2 else "UV"): true,
		"EMISSION_UV " + ("UV2" if source.emission_on_uv2 else "UV"): true,
		"CUTS": cuts,
		"BLENDS": not cuts and source.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED,
		"VERTEX_COLORS": source.vertex_color_use_as_albedo,
		"SRGB_VERTEX_COLORS": source.vertex_color_is_srgb,
		"BUMPY": source.normal_enabled,
		"OCCLUDED": source.ao_enabled,
		"GLOWS": source.emission_enabled,
		"MULTIPLIES_EMISSION": source.emission_operator == BaseMaterial3D.EMISSION_OP_MULTIPLY,
	}
	return holds.keys().filter(func(define: String) -> bool: return holds[define])
