@tool
extends ImageTexture
## Loads the CTEX file that it holds. Godot's own loader refuses one in a packaged game, and on a
## GPU without ASTC it fails to decode most mip chains whole.

const SIZE_AT := 40
const LEVELS_AT := 52


func _set(property: StringName, file: Variant) -> bool:
	if property != &"ctex":
		return false
	var size := Vector2i(file.decode_u16(SIZE_AT), file.decode_u16(SIZE_AT + 2))
	var mips: int = file.decode_u32(SIZE_AT + 4)
	var format: int = file.decode_u32(SIZE_AT + 8)
	var levels: PackedByteArray = file.slice(LEVELS_AT)
	if format == Image.FORMAT_ASTC_4x4 and not RenderingServer.has_os_feature("astc"):
		levels = _decoded(levels, size, mips)
		format = Image.FORMAT_RGBA8
	set_image(Image.create_from_data(size.x, size.y, mips > 0, format, levels))
	return true


func _decoded(levels: PackedByteArray, size: Vector2i, mips: int) -> PackedByteArray:
	var texels := PackedByteArray()
	var start := 0
	for level in mips + 1:
		var part := (size / (1 << level)).maxi(1)
		var whole := (part + Vector2i(3, 3)) / 4 * 4
		var blocks := levels.slice(start, start + whole.x * whole.y)
		var image := Image.create_from_data(whole.x, whole.y, false, Image.FORMAT_ASTC_4x4, blocks)
		image.decompress()
		texels.append_array(image.get_region(Rect2i(Vector2i.ZERO, part)).get_data())
		start += blocks.size()
	return texels
