"""Writes the fuzzers' first inputs, from the models that the tests build: make_seeds.py FOLDER"""

import json
import os
import sys
from pathlib import Path

from support import features
from support.gltf import encoded
from support.shapes import QUADRANTS, plain
from support.tool import bake


def main(folder):
    for target in ("gltf", "obj", "manifest", "scratch"):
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
    for layout, options in (("hemi-oct", {"grid": 2}), ("ring", {"views": 2, "fit": "tight"})):
        Path(f"../manifest/{layout}").write_bytes(bake(plain(), layout=layout, tile=8, **options).path.read_bytes())


main(Path(sys.argv[1]).resolve())
