"""Reads an export by the containers' specifications. Pillow and astcenc decode the blocks."""

import json
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support.tool import run, validate

VULKAN = {9: "r8", 76: "r16f", 37: "rgba8", 131: "bc1", 137: "bc3", 139: "bc4", 157: "astc4x4"}
VULKAN_SRGB = {43: "rgba8", 132: "bc1", 138: "bc3", 158: "astc4x4"}
FOUR_CC = {b"DXT1": "bc1", b"DXT5": "bc3", b"ATI1": "bc4", b"\x6f\0\0\0": "r16f", b"\0\0\0\0": "bgra8"}
DXGI_SRGB = {29: "rgba8", 72: "bc1", 78: "bc3"}
BITS = {"r8": 8, "r16f": 16, "rgba8": 32, "bgra8": 32, "bc1": 4, "bc3": 8, "bc4": 4, "astc4x4": 8}


def decode(data, kind, width, height, srgb):
    """To fractions: RGBA, or one channel."""
    if kind == "r16f":
        return np.frombuffer(data, np.float16).reshape(height, width).astype(float)
    if kind == "astc4x4":
        sides = b"".join(side.to_bytes(3, "little") for side in (width, height, 1))
        Path("blocks.astc").write_bytes(b"\x13\xab\xa1\x5c\4\4\1" + sides + data)
        subprocess.run(["astcenc", "-ds" if srgb else "-dl", "blocks.astc", "blocks.bmp", "-silent"], check=True)
        return np.array(Image.open("blocks.bmp").convert("RGBA")) / 255
    decoder = ("bcn", int(kind[2])) if kind.startswith("bc") else ("raw", {"r8": "L"}.get(kind, kind[:4].upper()))
    return np.array(Image.frombytes("L" if kind in ("r8", "bc4") else "RGBA", (width, height), data, *decoder)) / 255


def level_sizes(width, height, count):
    return [(max(width >> level, 1), max(height >> level, 1)) for level in range(count)]


def ktx2_levels(data):
    """Each level's bytes as the GPU takes them. The zstd program undoes any supercompression."""
    count, scheme, descriptor = struct.unpack_from("<3I", data, 40)
    index = [struct.unpack_from("<3Q", data, 80 + 24 * level) for level in range(count)]
    assert sum(index[0][:2]) == len(data)
    levels = [data[start : start + length] for start, length, _ in index]
    if scheme == 0:
        assert all(start % max(data[descriptor + 20], 4) == 0 for start, _, _ in index)
    else:
        assert scheme == 2
        assert all(sum(smaller[:2]) == larger[0] for larger, smaller in zip(index, index[1:]))
        levels = [subprocess.run(["zstd", "-d"], input=each, capture_output=True, check=True).stdout for each in levels]
    assert [len(level) for level in levels] == [plain for _, _, plain in index]
    return levels


def read_ktx2(data):
    assert data[:12] == b"\xabKTX 20\xbb\r\n\x1a\n"
    vulkan, _, width, height, *shape, count, _, descriptor = struct.unpack_from("<10I", data, 12)
    srgb = vulkan in VULKAN_SRGB
    assert (shape, data[descriptor + 14]) == ([0, 0, 1], 2 if srgb else 1)
    kind = {**VULKAN, **VULKAN_SRGB}[vulkan]
    sizes = level_sizes(width, height, count)
    return kind, srgb, [decode(level, kind, *size, srgb) for level, size in zip(ktx2_levels(data), sizes)]


def read_ktx(data):
    magic, order, _, _, _, internal, _, width, height, *shape, count, keys = struct.unpack_from("<12s13I", data)
    assert (magic, order, shape) == (b"\xabKTX 11\xbb\r\n\x1a\n", 0x04030201, [0, 0, 1])
    kind, start, levels = {0x93B0: "astc4x4", 0x8058: "rgba8"}[internal], 64 + keys, []
    for size in level_sizes(width, height, count):
        (length,) = struct.unpack_from("<I", data, start)
        levels.append(decode(data[start + 4 : start + 4 + length], kind, *size, False))
        start += 4 + length
    assert start == len(data)
    return kind, False, levels


def read_dds(data):
    magic, _, _, height, width, _, _, count = struct.unpack_from("<4s7I", data)
    srgb = data[84:88] == b"DX10"
    kind, start, levels = DXGI_SRGB[data[128]] if srgb else FOUR_CC[data[84:88]], 148 if srgb else 128, []
    for size in level_sizes(width, height, count):
        length = np.prod([side + -side % 4 for side in size] if kind.startswith("bc") else size) * BITS[kind] // 8
        levels.append(decode(data[start : start + length], kind, *size, srgb))
        start += length
    assert magic == b"DDS "
    assert start == len(data)
    return kind.replace("bgra", "rgba"), srgb, levels


def read_stex(data):
    magic, width, height, _, code = struct.unpack_from("<4s4I", data)
    kind, start, levels = {5: "rgba8", 17: "bc1", 19: "bc3", 20: "bc4"}[code & 255], 20, []
    for size in level_sizes(width, height, max(width, height).bit_length() if code >> 23 & 1 else 1):
        length = np.prod([side + -side % 4 for side in size] if kind.startswith("bc") else size) * BITS[kind] // 8
        levels.append(decode(data[start : start + length], kind, *size, False))
        start += length
    assert magic == b"GDST"
    assert start == len(data)
    return kind, False, levels


def read_ctex(data):
    """From inside a binary resource."""
    first = data.index(b"GST2")
    data = data[first : first + struct.unpack_from("<I", data, first - 4)[0]]
    magic, _, width, height, _, mips, code = struct.unpack_from("<4s4I24x2I", data)
    kind, start, levels = {2: "r8", 5: "rgba8", 35: "astc4x4"}[code], 52, []
    for size in level_sizes(width, height, mips + 1):
        length = np.prod([side + -side % 4 for side in size] if code == 35 else size) * BITS[kind] // 8
        levels.append(decode(data[start : start + length], kind, *size, False))
        start += length
    assert magic == b"GST2"
    assert start == len(data)
    return kind, False, levels


READERS = {".dds": read_dds, ".ktx": read_ktx, ".ktx2": read_ktx2, ".stex": read_stex, ".res": read_ctex}


class Exported:
    def __init__(self, path):
        self.path = Path(path)
        self.manifest = json.loads(self.path.read_text())
        validate(self.manifest, "export")

    def file(self, name):
        return self.path.parent / self.manifest["maps"][name]["file"]

    def levels(self, name):
        entry = self.manifest["maps"][name]
        if entry["file"].endswith(".png"):
            files = [entry["file"], *entry.get("mips", [])]
            full = 65535 if entry["format"] == "r16" else 255
            levels = [np.array(Image.open(self.path.parent / file)) / full for file in files]
        else:
            kind, srgb, levels = READERS[self.file(name).suffix](self.file(name).read_bytes())
            assert kind == entry["format"]
            assert srgb == (entry["colorSpace"] == "srgb") or self.manifest["export"]["for"] != "generic"
        assert len(levels) == entry["levels"]
        return [level[..., 3] for level in levels] if entry["channels"] == "a" else levels

    def tiles(self, name):
        """For each usable level, an array of [view, row, column, ...]."""
        rects = np.array([view["rect"] for view in self.manifest["views"]])
        return [
            np.array([level[y : y + height, x : x + width] for x, y, width, height in rects >> index])
            for index, level in enumerate(self.levels(name)[: self.manifest["atlas"]["levels"]])
        ]

    def as_bake(self, path="decoded.json"):
        """The first level, decoded into a bake that `render` and `check` read."""
        maps = {name: {"file": f"decoded.{name}.png"} for name in ("diffuse", "normal", "depth")}
        for name, entry in maps.items():
            first = self.levels(name)[0]
            pixels = np.uint16(first * 65535 + 0.5) if name == "depth" else np.uint8(first * 255 + 0.5)
            Image.fromarray(pixels).save(entry["file"], compress_level=1)
        Path(path).write_text(json.dumps({**self.manifest, "format": "impostor-atlas", "maps": maps}))
        return path


def export(atlas, folder="export", target=None, **options):
    run("export", atlas.path, "-o", folder, **{"for": target}, **options)
    return Exported(Path(folder) / f"{options.get('name', atlas.path.stem)}.json")
