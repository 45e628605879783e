"""Small bakes and exports whose results are pinned in tests/pinned.json. `scripts/pin` runs this to renew it."""

import hashlib
import json
import os
import sys
import tempfile

import numpy as np

from support.exported import export
from support.gltf import Gltf
from support.shapes import QUADRANTS, card, letter_f
from support.tool import ROOT, TREE, WELL, bake

PINNED = ROOT / "tests/pinned.json"
ALL_MAPS = "diffuse,normal,depth,orm,emissive"


def lantern():
    """Glows, blends and has a normal map."""
    model = Gltf()
    texture = model.texture(QUADRANTS)
    glowing = model.material(emissiveFactor=[1, 0.5, 0.25], emissiveTexture=texture, pbr={"roughnessFactor": 0.5})
    glass = model.material((0.25, 0.5, 1, 0.5), alphaMode="BLEND", doubleSided=True, normalTexture=texture)
    return model.add(letter_f(), glowing).add(card((0, 0, 1)), glass).save("lantern.glb")


# The model, the options of its bake, and those of its export if it is the export that is pinned.
CASES = {
    "hemi-oct": (TREE, {"grid": 4, "tile": 48}, None),
    "oct-tight": (WELL, {"layout": "oct", "grid": 3, "tile": "40x52", "fit": "tight", "samples": 64}, None),
    "azel": (WELL, {"layout": "azel", "grid": 3, "tile": 32, "samples": 4, "pivot": "center"}, None),
    "ring": (TREE, {"layout": "ring", "views": 5, "elevation": 20, "tile": 32, "samples": 1}, None),
    "every-map": (lantern, {"grid": 3, "tile": 32, "maps": ALL_MAPS}, None),
    "foliage": (TREE, {"grid": 3, "tile": 32, "maps": "diffuse,translucency", "ao": True}, None),
    "optimized": (WELL, {"optimize": True, "max_texels": 20000, "screen_size": 32}, None),
    "optimized-blend": (TREE, {"optimize": True, "grid": 3, "tile": 32, "screen_size": 32, "mode": "blend"}, None),
    "bc": (TREE, {"grid": 3, "tile": 50}, {"target": "threejs"}),
    "bc-every-map": (lantern, {"grid": 3, "tile": 48, "maps": ALL_MAPS}, {"target": "godot4", "alpha_cutoff": 0.3}),
    "astc": (TREE, {"grid": 3, "tile": 48, "fit": "tight"}, {"codec": "astc", "pack_depth": True, "alpha": "test"}),
    "none": (WELL, {"layout": "ring", "views": 3, "tile": 50}, {"codec": "none", "soft_alpha": True}),
    "png": (WELL, {"grid": 2, "tile": 48}, {"container": "png"}),
    "compat": (WELL, {"grid": 4, "tile": 32}, {"target": "compat-imp"}),
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:24]


def hashes_of(case):
    """The output revision, and hashes of what is decoded. The files' own bytes and the glue are free to change."""
    model, baking, exporting = CASES[case]
    made = bake(model() if callable(model) else model, f"{case}/atlas.json", **baking)
    if exporting is None:
        images = {name: [pixels] for name, pixels in made.maps.items()}
    else:
        made = export(made, f"{case}/export", **exporting)
        images = {name: [np.round(level * 65535) for level in made.levels(name)] for name in made.manifest["maps"]}
    hashes = {name: digest(b"".join(np.uint16(level).tobytes() for level in each)) for name, each in images.items()}
    for key in made.manifest.keys() & {"views", "bounds", "pivot"}:
        hashes[key] = digest(json.dumps(made.manifest[key], sort_keys=True).encode())
    return made.manifest.get("revision"), dict(sorted(hashes.items()))


def renewed(pinned, revision, cases):
    changed = [case for case, hashes in cases.items() if pinned["cases"].get(case, hashes) != hashes]
    if changed and revision <= pinned["revision"]:
        sys.exit(f"The output of {', '.join(changed)} has changed. If that is meant, raise kOutputRevision.")
    return {"revision": revision, "cases": cases}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        revisions, hashes = zip(*map(hashes_of, CASES))
    document = renewed(json.loads(PINNED.read_text()), revisions[0], dict(zip(CASES, hashes)))
    PINNED.write_text(json.dumps(document, indent=2) + "\n")
