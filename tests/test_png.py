"""PNG files in and out, against zlib and Pillow."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.exported import export
from support.gltf import NEAREST, encoded, model_of
from support.shapes import FRONT, card, plain
from support.tool import bake, edited, refused


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_with(filters, channels, width=37):
    """Any bytes are valid filtered rows."""
    noise = np.random.default_rng(channels).integers(0, 256, (len(filters), width * channels), np.uint8)
    stream = zlib.compress(np.column_stack([np.uint8(filters), noise]).tobytes())
    header = struct.pack(">2I5B", width, len(filters), 8, {3: 2, 4: 6}[channels], 0, 0, 0)
    parts = [(b"IHDR", header), (b"tEXt", b"a\0b"), (b"IDAT", stream[:9]), (b"IDAT", stream[9:]), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("first", range(5))
def test_every_filter_is_read_as_pillow_reads_it(channels, first):
    Path("a.png").write_bytes(png_with([first] + [0, 1, 2, 3, 4, 4, 3, 2] * 3, channels))
    files = (Path("a.png").read_bytes(), encoded(Image.open("a.png"), "TGA"))
    models = [model_of(card(), image=file, sampler={"magFilter": NEAREST}, alphaMode="MASK") for file in files]
    assert bake(models[0], **FRONT).same_maps(bake(models[1], "tga.json", **FRONT))


def test_an_unknown_filter_is_damage():
    refused(model_of(card(), image=png_with([0, 5, 1], 4)), "bad-image", "PNG")


@pytest.mark.parametrize("spread", [0, 0.02, 1, 50])
def test_what_is_written_is_exact_and_its_checksums_hold(spread):
    """From one long run, through counts skewed enough to need the limit on code lengths, to noise."""
    atlas = bake(plain(card()), **{**FRONT, "tile": "431x397", "samples": 1})
    steps = np.random.default_rng(3).geometric(1 / (1 + spread), (397, 431, 5)) - 1
    pixels = np.uint8(steps.cumsum(axis=0) % 256)
    depth = np.uint16(pixels[..., 4]) * 251
    atlas = edited(edited(atlas, "diffuse", pixels[..., :4]), "depth", depth)
    exported = export(atlas, container="png", levels=1, soft_alpha=True)
    for name, expected in (("diffuse", pixels[..., :4]), ("depth", depth)):
        assert np.array_equal(Image.open(exported.file(name)), expected)
        rest, stream = exported.file(name).read_bytes()[8:], b""
        while rest:
            kind, data = rest[4:8], rest[8 : 8 + struct.unpack_from(">I", rest)[0]]
            assert rest.startswith(chunk(kind, data))
            rest, stream = rest[len(data) + 12 :], stream + data * (kind == b"IDAT")
        assert len(zlib.decompress(stream)) == expected.nbytes + 397
