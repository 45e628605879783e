"""The measure of a stand, taken in three.js itself."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from support.atlas import psnr, srgb_encode
from support.browser import in_browser
from support.reference import picture_of
from support.screen import area_ratios

SIZES = (32, 16, 8, 4, 2)
VIEWS = [
    {"azimuth": 11, "elevation": 4, "sun": 25},
    {"azimuth": 137, "elevation": 12, "sun": 90},
    {"azimuth": 262, "elevation": 28, "sun": 155},
]
SKY = np.array([0.45, 0.6, 0.85])


def planted(names, seed=1):
    """20 x 20 instances of these assets, listed in no order."""
    random = np.random.default_rng(seed)
    places = 0.85 * (np.indices((20, 20)).reshape(2, -1).T - 9.5) + random.uniform(-0.3, 0.3, (400, 2))
    return [
        {
            "asset": names[random.integers(len(names))],
            "position": [x, 0, z],
            "yaw": random.uniform(0, 2 * np.pi),
            "radius": random.uniform(0.8, 1.2),
        }
        for x, z in random.permutation(places)
    ]


def asset_of(model, manifest):
    space = json.loads(Path(manifest).read_text())
    return {"model": {"read": model}, "frame": space["frame"], "pivot": space["pivot"]}


def apart(manifests, **choices):
    """A subject with an export for each asset, by name. They share a folder."""
    module = Path(next(iter(manifests.values()))).parent / "impostor.js"
    return {"module": {"read": module}, "manifests": {k: {"read": v} for k, v in manifests.items()}, **choices}


def together(pack, **choices):
    return {"module": {"read": Path(pack).parent / "impostor.js"}, "pack": {"read": pack}, **choices}


def draw_stand(assets, subjects, sizes=SIZES, views=VIEWS, lit=True):
    """For each subject of tests/engines/page/stand.mjs and each size, an array of [view, row, column, channel]."""
    listed = [{**subject, "output": {"write": f"stand{index}.bin"}} for index, subject in enumerate(subjects.values())]
    scene = {"trees": planted(list(assets)), "assets": assets, "views": views, "sizes": sizes, "lit": lit}
    in_browser("tests/engines/page/stand.mjs", "drawStand", {**scene, "subjects": listed})
    pictures = {}
    for name, subject in zip(subjects, listed):
        drawn = np.fromfile(subject["output"]["write"], np.float32).reshape(len(views), -1)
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
