"""The measure of a stand, taken in three.js itself."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from support.atlas import Atlas, psnr, srgb_encode
from support.browser import in_browser, in_node
from support.engines import direction_at
from support.exported import export
from support.levels import list_of, write_csv
from support.reference import picture_of
from support.screen import area_ratios
from support.tool import run

SIZES = (32, 16, 8, 4, 2)
SKY = np.array([0.45, 0.6, 0.85])


def layout_of(names):
    """Its `trees` and its `views`."""
    return in_node("tests/engines/stand-layout.mjs", "standOf", list(names))


def asset_of(model, manifest):
    space = json.loads(Path(manifest).read_text())
    return {"model": {"read": model}, "frame": space["frame"], "pivot": space["pivot"]}


def apart(manifests, **choices):
    """A subject with an export for each asset, by name. They share a folder."""
    module = Path(next(iter(manifests.values()))).parent / "impostor.js"
    return {"module": {"read": module}, "manifests": {k: {"read": v} for k, v in manifests.items()}, **choices}


def together(pack, **choices):
    return {"module": {"read": Path(pack).parent / "impostor.js"}, "pack": {"read": pack}, **choices}


def as_level(manifest, **choices):
    return {"module": {"read": Path(manifest).parent / "impostor.js"}, "level": {"read": manifest}, **choices}


def draw_stand(assets, subjects, sizes=SIZES):
    """For each subject of tests/engines/page/stand.mjs and each size, an array of [view, row, column, channel]."""
    listed = [{**subject, "output": {"write": f"stand{index}.bin"}} for index, subject in enumerate(subjects.values())]
    scene = {**layout_of(assets), "assets": assets, "sizes": sizes}
    in_browser("tests/engines/page/stand.mjs", "drawStand", {**scene, "subjects": listed})
    pictures = {}
    for name, subject in zip(subjects, listed):
        drawn = np.fromfile(subject["output"]["write"], np.float32).reshape(len(scene["views"]), -1)
        parts = np.split(drawn, np.cumsum([4 * 72 * size * size for size in sizes])[:-1], axis=1)
        pictures[name] = [part.reshape(-1, 6 * size, 12 * size, 4)[:, ::-1] for part, size in zip(parts, sizes)]
    return pictures


@dataclass
class StandScore:
    by_size: np.ndarray
    by_view: np.ndarray
    areas: np.ndarray  # By size, over the truth's.

    @property
    def psnr(self):
        return self.by_size.mean()

    def __str__(self):
        sizes, worst = self.by_size.round(1), self.by_view.min()
        return f"{self.psnr:.2f} dB {sizes}, worst view {worst:.2f} dB, area {self.areas.round(3)}"


def score_stand(drawn, truth):
    pairs = [(picture_of(ours), picture_of(theirs)) for ours, theirs in zip(drawn, truth)]
    return StandScore(
        np.array([psnr(*pair) for pair in pairs]),
        np.mean([list(map(psnr, *pair)) for pair in pairs], axis=0),
        area_ratios(drawn, truth),
    )


def save_stands(rows, path):
    """A row for each array of views, over a sky, for people to look at."""

    def cell(picture):
        shown = srgb_encode(np.clip(picture[..., :3] + (1 - picture[..., 3:]) * SKY, 0, 1))
        return np.array(Image.fromarray(np.uint8(255 * shown + 0.5)).resize((384, 192), Image.NEAREST))

    Image.fromarray(np.vstack([np.hstack([cell(picture) for picture in row]) for row in rows])).save(path)


def placement_of(tree, asset):
    yaw, scale = tree["yaw"], tree["radius"] / asset["frame"]["radius"]
    turn = np.array([[np.cos(yaw), 0, np.sin(yaw)], [0, 1, 0], [-np.sin(yaw), 0, np.cos(yaw)]])
    return {"position": list(tree["position"] - scale * turn @ asset["pivot"]), "yaw": yaw, "scale": scale}


def stand_shots(assets, sizes, is_pack, **changes):
    """The unlit stand from its middle view, as the square shots of support/engines.py, by size and samples."""
    layout = layout_of(assets)
    view, placements = layout["views"][1], []
    for tree in layout["trees"]:
        placement = placement_of(tree, assets[tree["asset"]])
        placements.append(placement | ({"asset": tree["asset"], "frame": 0, "tint": [1, 1, 1]} if is_pack else {}))
    shot = {
        **{"width": 24, "fov": 2 * np.degrees(np.arctan(12 / 120)), "shadows": False, "wall": False, "fade": None},
        **{"ambient": 1, "sunlight": 0, "sun": [1, 1, 0], "placements": placements, "batched": True},
        "eye": list([0, 1, 0] + 120 * direction_at(view["azimuth"], view["elevation"])),
        "target": [0, 1, 0],
    }
    return {
        (size, samples): {**shot, "size": 12 * size, "samples": samples, **changes}
        for size in sizes
        for samples in (4, 1)
    }


class Stand:
    """Bakes of these models, and the true pictures of a stand of them."""

    def __init__(self, models, folder):
        jobs = [{"model": str(path), "output": name} for name, path in models.items()]
        self.jobs = Path(folder) / "jobs.json"
        self.jobs.write_text(json.dumps({"jobs": jobs}))
        run("batch", self.jobs)
        self.bakes = {name: Atlas(Path(folder) / f"{name}.json") for name in models}
        self.assets = {name: asset_of(path, self.bakes[name].path) for name, path in models.items()}
        with contextlib.chdir(folder):
            self.truth = draw_stand(self.assets, {"truth": {"truth": True}})["truth"]

    def exports(self, folder="web", **options):
        return {name: export(atlas, folder, "threejs", **options).path for name, atlas in self.bakes.items()}

    def matte_jobs(self):
        """Engines reflect ambient light off a glossy surface each in its own way, so they are compared on these."""
        jobs = json.loads(self.jobs.read_text()) | {"defaults": {"maps": "diffuse,normal,depth"}}
        Path("matte.json").write_text(json.dumps(jobs))
        return "matte.json"

    def as_csv_files(self):
        """A job list for `level`."""
        for name, asset in self.assets.items():
            own = [placement_of(tree, asset) for tree in layout_of(self.assets)["trees"] if tree["asset"] == name]
            x, y, z = np.transpose([each["position"] for each in own])
            yaws, scales = ([each[key] for each in own] for key in ("yaw", "scale"))
            write_csv(f"{name}.csv", x=x, y=y, z=z, yaw=np.degrees(yaws), scale=scales)
        return list_of({name: asset["model"]["read"] for name, asset in self.assets.items()})

    def as_scene(self):
        job = {**layout_of(self.assets), "assets": self.assets, "output": {"write": "stand.glb"}}
        in_browser("tests/engines/page/stand.mjs", "exportStand", job)
        return "stand.glb"

    def true_area(self, size):
        """From the view of stand_shots()."""
        return self.truth[SIZES.index(size)][1, ..., 3].sum()
