"""Writes the fuzzers' first inputs, from the models that the tests build: make_seeds.py FOLDER"""

import json
import os
import sys
from pathlib import Path

from support import cards, collada, features
from support.fbx import Fbx, record
from support.gltf import encoded
from support.shapes import QUADRANTS, card, plain
from support.tool import bake


def rigged_fbx():
    model = Fbx()
    geometry, bone = model.geometry(card()), model.node("bone", InheritType=2, PreRotation=(0, 0, 30))
    material = model.material(textures={"DiffuseColor": ("a.1001.png", encoded(QUADRANTS))}, Opacity=0.5)
    layers = model.object("LayeredTexture", "", "", [record("BlendModes", 0, 2)], material, "NormalMap")
    for _ in range(2):
        model.texture(("b.png", encoded(QUADRANTS[:2, :2])), layers, Rotation=(0, 0, 10))
    model.node("flag_LOD0", geometry, material, RotationPivot=(1, 0, 0))
    model.skin(geometry, bone, [0, 1])
    model.blend_shape(geometry, 30.0, (50, 1), (100, 2))
    model.animate(bone, "sway", 2, 8)
    return model


def write_source_seeds():
    holed = "<polygons>{inputs}<ph><p>0 1 2 3</p><h>4 5 6</h></ph></polygons>"
    seeds = [(name[-3:], cards.file_of(name)) for name in cards.NAMES]
    seeds += [("fbx", Path(rigged_fbx().save(binary=binary)).read_bytes()) for binary in (True, False)]
    seeds += [("dae", Path(collada.skinned('<translate sid="t">1 0 0</translate>', "t.X", [1, 9])).read_bytes())]
    seeds += [
        ("dae", Path(collada.dae("", holed, [*collada.SQUARE, (0, 0, 0), (0.5, 0, 0), (0, 0.5, 0)])).read_bytes())
    ]
    for number, (kind, data) in enumerate(seeds):
        for plays in (0, 4):
            Path(f"../source/{number}-{plays}").write_bytes(
                bytes([["fbx", "dae", "ply", "stl"].index(kind) + plays]) + data
            )


def main(folder):
    for target in ("gltf", "obj", "source", "manifest", "scratch"):
        (folder / target).mkdir(parents=True, exist_ok=True)
    os.chdir(folder / "scratch")
    for name, model in features.every_model().items():
        text = json.dumps(model.document(uri="data.bin"), separators=(",", ":")).encode()
        Path(f"../gltf/{name}").write_bytes(text + b"\0" + model.binary)
    plain().save("../gltf/box.glb")
    plain().save("../gltf/box.gltf")
    for kind in ("PNG", "JPEG", "WEBP", "TGA", "BMP"):
        Path(f"../obj/{kind}").write_bytes(
            b"\0".join([features.OBJ.encode(), features.MTL.encode(), encoded(QUADRANTS[..., :3], kind)])
        )
    write_source_seeds()
    for layout, options in (("hemi-oct", {"grid": 2}), ("ring", {"views": 2, "fit": "tight"})):
        Path(f"../manifest/{layout}").write_bytes(bake(plain(), layout=layout, tile=8, **options).path.read_bytes())


main(Path(sys.argv[1]).resolve())
