"""Broken or oversized input exits 3, names the place, and harms nothing."""

import json
import os
import resource
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from support import features
from support.gltf import encoded, model_of
from support.shapes import QUADRANTS, box, card, plain
from support.tool import SMALL, bake, refused, run, snapshot

LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 12345\n"
NOISE = np.random.default_rng(0).integers(0, 256, (64, 64, 3))


def spoiled(place, value, make=features.textured):
    """The model with the value at a place such as "accessors/0/count"; `...` deletes it."""
    model = make()
    *parents, last = (int(key) if key.isdigit() else key for key in place.split("/"))
    target = model.json
    for key in parents:
        target = target[key]
    target.pop(last) if value is ... else target.__setitem__(last, value)
    return model


@pytest.mark.parametrize(
    "place, value, code, phrase",
    [
        ("accessors/0/count", 5, "accessor-overrun", "accessors[0]"),
        ("accessors/0/byteOffset", 2**31 - 1, "accessor-overrun", "accessors[0]"),
        ("accessors/0/byteOffset", -4, "bad-model", "accessors[0].byteOffset"),
        ("bufferViews/1/byteLength", 10**6, "accessor-overrun", "bufferViews[1]"),
        ("bufferViews/1/byteStride", 4, "bad-model", "stride"),
        ("accessors/0/count", 3, "index-out-of-range", "index 3"),
        ("accessors/1/count", 3, "index-out-of-range", "TEXCOORD_0"),
        ("accessors/0/count", "4", "bad-model", "accessors[0].count"),
        ("accessors/0/type", "VEC2", "bad-model", "accessors[0]"),
        ("accessors/0/componentType", ..., "bad-model", "accessors[0].componentType is missing"),
        ("accessors/3/componentType", 5126, "bad-model", "unsigned integers"),
        ("accessors/0/bufferView", 99, "dangling-reference", "bufferViews[99]"),
        ("nodes/0/mesh", 1, "dangling-reference", "nodes[0].mesh"),
        ("nodes/0/children", [-1], "dangling-reference", "nodes[0].children[0]"),
        ("scene", 3, "dangling-reference", "scenes[3]"),
        ("meshes/0/primitives/0/material", 4, "dangling-reference", "materials[4]"),
        ("meshes/0/primitives/0/attributes/POSITION", 50, "dangling-reference", "POSITION"),
        ("textures/0/source", 1, "dangling-reference", "textures[0].source"),
        ("textures/0/source", ..., "dangling-reference", "textures[0]"),
        ("materials/0/alphaMode", "CUTOUT", "bad-model", "MASK"),
        ("nodes/0/scale", [1, 1], "bad-model", "nodes[0].scale"),
        ("nodes/0/translation", [1e200, 0, 0], "bad-model", "nodes[0].translation[0]"),
        ("nodes/0/children", [0], "bad-hierarchy", "cycle"),
        ("nodes", [{"children": [1]}, {"children": [2], "mesh": 0}, {"children": [1]}], "bad-hierarchy", "nodes[1]"),
        ("nodes/0/scale", [0, 0, 0], "nothing-visible", "no triangles"),
        ("scenes/0/nodes", [], "nothing-visible", "no triangles"),
        ("extensionsRequired", ["VENDOR_magic"], "unsupported-extension", "VENDOR_magic"),
        ("asset/version", "1.0", "unsupported-format", "glTF 2.0"),
        ("asset", ..., "unsupported-format", "not glTF"),
        ("images/0", {"uri": "gone.png"}, "file-unreadable", "gone.png"),
        ("images/0", {"uri": "data:image/png,abc"}, "bad-model", "base64"),
    ],
    ids=str,
)
def test_broken_documents(place, value, code, phrase):
    refused(spoiled(place, value), code, "model.glb", phrase)


@pytest.mark.parametrize(
    "make, place, value, code",
    [
        (features.sparse, "accessors/0/count", 3, "index-out-of-range"),
        (features.sparse, "accessors/0/sparse/count", 400, "accessor-overrun"),
        (features.skinned, "skins/0/joints", [1], "index-out-of-range"),
        (features.meshopt, "bufferViews/6/extensions/EXT_meshopt_compression/byteLength", 20, "bad-model"),
        (features.meshopt, "bufferViews/6/extensions/EXT_meshopt_compression/byteStride", 7, "bad-model"),
        (features.draco, "bufferViews/4/byteLength", 40, "bad-model"),
        (features.instanced, "accessors/4/count", 2, "bad-model"),
    ],
    ids=lambda value: getattr(value, "__name__", str(value)[-12:]),
)
def test_broken_extensions(make, place, value, code):
    refused(spoiled(place, value, make), code)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_non_finite_positions(bad):
    shape = card()
    shape["POSITION"][2][1] = bad
    refused(plain(shape, name="Leaf"), "non-finite-position", "meshes[0].primitives[0]", "Leaf")


def test_cut_off_files():
    model = features.textured()
    for name, code in (("model.glb", "file-truncated"), ("model.gltf", "bad-json")):
        whole = model.save(name).read_bytes()
        for length in (10, len(whole) // 2, len(whole) - 1):
            Path(name).write_bytes(whole[:length])
            refused(name, code, name)
        Path(name).write_bytes(b"")
        refused(name, "file-truncated", "empty")
    Path("short.bin").write_bytes(model.binary[:-1])
    refused(model.save("model.gltf", "short.bin"), "file-truncated", "short.bin")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TGA", "BMP"])
def test_cut_off_textures(kind):
    whole = encoded(NOISE, kind)
    refused(model_of(card(), image=whole[: len(whole) * 2 // 3]), "bad-image", "images[0]")


def test_undecodable_textures():
    damaged = bytearray(encoded(NOISE))
    damaged[5000] ^= 1
    for image in (bytes(damaged), b"<html>Not found</html>"):
        refused(model_of(card(), image=image), "bad-image", "images[0]")
    refused(model_of(card(), image=b"\xabKTX 20\xbb\r\n\x1a\n" + bytes(80)), "unsupported-format", "KTX2")


@pytest.mark.parametrize("name", ["model.gltf", "data.bin", "bark.png"])
def test_git_lfs_pointers(name):
    model = model_of(card(), image="bark.png")
    model.save("model.gltf", "data.bin")
    Path("data.bin").write_bytes(model.binary)
    Path("bark.png").write_bytes(encoded(QUADRANTS))
    Path(name).write_bytes(LFS_POINTER)
    refused("model.gltf", "lfs-pointer", name, "Git LFS", "git lfs pull")


@pytest.mark.parametrize(
    "name, start, phrase",
    [
        ("a.usdz", b"PK\3\4", "USD"),
        ("a.usd", b"PXR-USDC", "USD"),
        ("a.blend", b"\x28\xb5\x2f\xfd", "Blender"),
    ],
)
def test_other_formats_are_named(name, start, phrase):
    Path(name).write_bytes(start + bytes(100))
    refused(name, "unsupported-format", name, phrase, "glTF")


def test_a_uri_reaches_no_network_device_or_pipe():
    refused(model_of(card(), image="http://localhost/bark.png"), "uri-refused", "images[0]")
    refused(model_of(card(), image="bark.png\0.txt"), "uri-refused", "images[0]")
    os.mkfifo("pipe.png")
    for uri in ("pipe.png", "/dev/zero", "."):
        refused(model_of(card(), image=uri), "file-unreadable", "a device or a pipe", timeout=20)
    refused("pipe.png", "file-unreadable", "a device or a pipe", timeout=20)


def test_root_confines_reading():
    Path("assets").mkdir()
    Path("assets-private").mkdir()
    for path in ("assets/inside.png", "assets-private/outside.png"):
        Path(path).write_bytes(encoded(QUADRANTS))
    os.symlink("../assets-private/outside.png", "assets/link.png")
    os.symlink("../assets-private", "assets/linked")
    for uri in (
        "../assets-private/outside.png",
        "%2E%2E/assets-private/outside.png",
        "link.png",
        "linked/outside.png",
        "..\\assets-private\\outside.png",
        os.path.abspath("assets-private/outside.png"),
    ):
        model = model_of(card(), image=uri).save("assets/tree.gltf")
        refused(model, "outside-root", "images[0]", root="assets")
        bake(model, **SMALL)
    bake(model_of(card(), image="../assets/inside.png").save("assets/tree.gltf"), root="assets/", **SMALL)
    refused(plain(), "outside-root", "model.glb", root="assets")


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk))


def huge_file():
    with open("model.glb", "wb") as file:
        file.truncate(3 * 10**9)
    return "model.glb"


def deep_json():
    Path("model.gltf").write_text(json.dumps(plain().json)[:-1] + ', "extras": ' + "[" * 10**6 + "]" * 10**6 + "}")
    return "model.gltf"


def deep_nodes():
    model = plain()
    model.json["nodes"] = [{"children": [index + 1]} for index in range(20000)] + [{"mesh": 0}]
    return model


def copies(shape, count):
    model = plain(shape)
    empty = model.append("accessors", {"count": count, "type": "VEC3", "componentType": 5126})
    model.json["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": empty}}}
    return model


def many_textures():
    model = plain()
    for _ in range(5):
        model.add(card(), model.material(texture=model.texture(png_header(16384, 16384))))
    return model


@pytest.mark.native
@pytest.mark.parametrize(
    "make, phrase",
    [
        (huge_file, "bytes in one file"),
        (deep_json, "JSON nesting"),
        (deep_nodes, "levels of nodes"),
        (lambda: copies(card(), 2**31 - 1), "mesh instances"),
        (lambda: copies({**box(), "indices": list(range(24)) * 100}, 10**6), "triangles after instancing"),
        (
            lambda: spoiled("accessors/3", {"count": 2 * 10**9, "type": "SCALAR", "componentType": 5125}),
            "triangles before instancing",
        ),
        (lambda: spoiled("accessors/0/count", 2**40), "accessors[0].count"),
        (
            lambda: spoiled("bufferViews/6/extensions/EXT_meshopt_compression/count", 2 * 10**9, features.meshopt),
            "decompressed bytes",
        ),
        (lambda: model_of(card(), image=png_header(100000, 100000)), "texture's side"),
        (many_textures, "all textures"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits_are_checked_before_memory_is_spent(make, phrase):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (2, 2))  # Processor time, which a busy machine does not stretch.

    bake(plain(), **SMALL)
    before = snapshot("out")
    model = make()
    done = run(
        "bake",
        model if isinstance(model, str) else model.save("model.glb"),
        "-o",
        "out/atlas.json",
        expect=3,
        preexec_fn=cap,
    )
    assert "[over-limit]" in done.stderr
    assert phrase in done.stderr
    assert snapshot("out") == before


@pytest.mark.native
def test_running_out_of_memory_is_reported():
    refused(
        plain(),
        "out-of-memory",
        "model.glb",
        grid=4,
        tile=4096,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
