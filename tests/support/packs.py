"""Job lists to pack, and the packs that they give."""

import json
from pathlib import Path

from support import features
from support.shapes import box, letter_f, plain, turn
from support.gltf import model_of
from support.tool import TREE, WELL, report, validate


class Packed:
    def __init__(self, path, found):
        self.path, self.report = Path(path), found
        self.manifest = json.loads(self.path.read_text())
        self.rows = {row["name"]: row for row in found["assets"]}
        validate(self.manifest, "pack")
        validate(found, "report")

    def frame_of(self, asset, frame=0):
        return next(each for each in self.manifest["assets"] if each["name"] == asset)["frames"][frame]


def pack(listing, folder="pack", target=None, **options):
    found = report("pack", listing, "-o", folder, name="level", timeout=900, **{"for": target}, **options)
    return Packed(Path(folder) / "level.json", found)


def flag():
    """It makes half a turn about +Z in the two seconds of its clip, `move`."""
    return features.animated(plain(letter_f()), 0, "rotation", "LINEAR", [turn((0, 0, 1), 0), turn((0, 0, 1), 179.99)])


def mixed_jobs(folder):
    """Assets that differ in layout, grid, tile and maps."""
    lamp = model_of(box(), color=(0, 0, 0, 1), emissiveFactor=[0, 0.5, 0]).save(folder / "lamp.glb")
    jobs = [
        {"model": WELL, "output": "well", "layout": "azel", "grid": 7, "tile": "48x64", "fit": "tight"},
        {"model": TREE, "output": "tree", "grid": 6, "tile": 64, "maps": "diffuse,normal,depth,orm"},
        {
            "model": flag().save(folder / "flag.glb"),
            "output": "flag",
            "animation": "move",
            "frames": 3,
            "layout": "ring",
            "views": 12,
            "tile": 40,
            "maps": "diffuse,normal,depth",
        },
        {"model": lamp, "output": "lamp", "layout": "oct", "grid": 5, "tile": 24, "maps": "diffuse,emissive"},
    ]
    (folder / "level.json").write_text(json.dumps({"defaults": {"screen-size": 32}, "jobs": jobs}, default=str))
    return folder / "level.json"
