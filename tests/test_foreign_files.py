"""Files as other machines and programs save them give the atlas of a clean one."""

import json
from pathlib import Path

import numpy as np
import pytest

from support import features
from support.gltf import encoded, glb, model_of
from support.shapes import QUADRANTS, card, letter_f, plain
from support.tool import SMALL, bake, refused, warning_codes


@pytest.fixture
def clean():
    return bake(features.textured(), "clean.json", **SMALL)


def with_texture_at(path, uri):
    Path("model", path).parent.mkdir(parents=True, exist_ok=True)
    Path("model", path).write_bytes(encoded(QUADRANTS))
    return model_of(card(), image=uri).save("model/tree.gltf")


@pytest.mark.parametrize(
    "path, uri, warns",
    [
        ("maps/bark.png", "maps\\bark.png", False),
        ("old bark.png", "old bark.png", False),
        ("old bark.png", "old%20bark.png", False),
        ("50%20.png", "50%20.png", False),
        ("a+b.png", "a+b.png", False),
        ("écorce❤.png", "écorce❤.png", False),
        ("écorce.png", "%C3%A9corce.png", False),
        ("a:b#c.png", "a:b#c.png", False),
        ("bark.jpg", "bark.jpg", False),
        ("../shared/bark.png", "../shared/bark.png", False),
        ("Maps/Bark.PNG", "maps/bark.png", True),
        ("bark.png", "D:\\Art\\bark.png", True),
        ("bark.png", "file:///C:/Art/bark.png", True),
        ("bark.png", "/nowhere/bark.png", True),
    ],
)
def test_texture_paths(clean, path, uri, warns):
    model = with_texture_at(path, uri)
    assert bake(model, **SMALL).same_maps(clean)
    assert warning_codes(model) == ["path-repaired"] * warns


def test_two_files_that_differ_only_in_case_are_not_guessed_between():
    with_texture_at("Bark.png", "bark.png")
    refused(with_texture_at("BARK.png", "bark.png"), "ambiguous-name", "Bark.png", "BARK.png")


def edit(*path, value):
    def apply(document):
        for key in path[:-1]:
            document = document[key]
        document.pop(path[-1]) if value is ... else document.__setitem__(path[-1], value)

    return apply


@pytest.mark.parametrize(
    "change",
    [
        edit("accessors", 0, "count", value=4.0),
        lambda document: document["accessors"][0].update(min=[5, 5, 5], max=[6, 6, 6]),
        edit("scene", value=...),
        lambda document: [document.pop("scene"), document.pop("scenes")],
        lambda document: document["images"].append({"uri": "unused and missing.png"}),
        lambda document: document["materials"].append({"normalTexture": {"index": 0}, "emissiveFactor": [0, 0, 0, 1]}),
        edit("materials", 0, "emissiveFactor", value=[0, 0, 0, 1]),
        edit("materials", 0, "normalTexture", value=None),
        edit("nodes", 0, "name", value=7),
        edit("cameras", value=[{"type": "perspective"}]),
        edit("extensionsUsed", value=["VENDOR_unknown"]),
        edit("extensionsRequired", value=["KHR_lights_punctual"]),
        lambda document: document["nodes"].append({"children": [0], "translation": [9, 9, 9]}),
        edit("scenes", 0, "nodes", value=[0, 0]),
    ],
    ids=[
        "count-4.0",
        "stale-bounds",
        "no-default-scene",
        "no-scenes",
        "unused-image",
        "unused-material",
        "emissive-4",
        "null",
        "numeric-name",
        "bad-camera",
        "optional-extension",
        "lighting-extension",
        "root-with-parent",
        "root-twice",
    ],
)
def test_harmless_oddities(clean, change):
    model = features.textured()
    change(model.json)
    atlas = bake(model, strict=True, **SMALL)
    assert atlas.same_maps(clean)
    assert atlas.manifest["bounds"] == clean.manifest["bounds"]


def test_containers(clean):
    model = features.textured()
    text = model.save("model.gltf").read_text()
    Path("bom.gltf").write_bytes(
        b"\xef\xbb\xbf\r\n" + json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n").encode()
    )
    Path("long.bin").write_bytes(model.binary + b"spare")
    Path("empty-chunk.glb").write_bytes(glb(text.encode(), b""))
    Path("json-inside.GLB").write_text(text)
    model.binary += b"\0"
    Path("unaligned.glb").write_bytes(glb(json.dumps(model.document()).encode(), model.binary, pad=False))
    for path in (
        "bom.gltf",
        model.save("long.gltf", "long.bin"),
        "empty-chunk.glb",
        "json-inside.GLB",
        "unaligned.glb",
    ):
        assert bake(path, **SMALL).same_maps(clean), path


def test_vertices_hundreds_of_kilometres_out():
    shape = letter_f()
    shape["POSITION"] = np.round(shape["POSITION"] * 16)  # Exact in single precision, even out there.
    near = bake(plain(shape), "near.json", **SMALL)
    shape["POSITION"] += (400_000, -700_000, 900_000)
    assert bake(plain(shape), **SMALL).psnr_against(near) > 50


def test_a_ktx2_texture_uses_its_fallback(clean):
    model = features.textured()
    model.json["textures"][0]["extensions"] = {
        "KHR_texture_basisu": {"source": model.append("images", {"uri": "absent.ktx2"})}
    }
    assert bake(model, **SMALL).same_maps(clean)
    del model.json["textures"][0]["source"]
    refused(model, "unsupported-format", "KTX2", "Basis", "convert")


def test_textures_that_the_bake_does_not_need_are_not_read():
    model = features.textured()
    model.json["materials"][0]["normalTexture"] = model.texture("absent.png")
    assert list(bake(model, maps="diffuse", **SMALL).maps) == ["diffuse"]
    refused(model, "file-unreadable", "images[1]", "absent.png")


def test_minus_one_means_no_texture_or_sampler():
    model = features.textured()
    clean = bake(model, "clean.json", **SMALL)
    model.json["textures"][0]["sampler"] = -1
    model.json["materials"][0]["normalTexture"] = {"index": -1}
    assert bake(model, **SMALL).same_maps(clean)
