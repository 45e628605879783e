"""Levels, and a reader of their placements that follows docs/levels.md."""

import json
from pathlib import Path

import numpy as np

from support.packs import Packed
from support.tool import report

QUICK = {"grid": 3, "tile": 16, "fit": "sphere", "screen_size": 16, "no_fit_texels": True, "samples": 4}
RECORD = np.dtype([("center", "<u8"), ("axes", "<i2", (3, 3)), ("asset", "<u2"), ("tint", "u1", 3)])
ASSET = np.dtype([("center", "<f4", 3), ("radius", "<f4"), ("slot", "<u4"), ("switch", "<u4")])
LAYER = np.dtype([("count", "<u4"), ("radius", "<f4"), ("grain", "<f4")])


class Level(Packed):
    def __init__(self, path, found):
        super().__init__(path, found)
        entry = self.manifest["placements"]
        self.file = self.path.parent / entry["file"]
        data = self.file.read_bytes()[entry["offset"] :][: entry["size"]]
        assert data[:8] == b"IMPL\1\0\0\0"
        assets = np.frombuffer(data, ASSET, int.from_bytes(data[8:12], "little"), 16)
        self.layers = np.frombuffer(data, LAYER, int.from_bytes(data[12:16], "little"), 16 + assets.nbytes)
        cells = -(-self.layers["count"].astype(int) // 256)
        start = 16 + assets.nbytes + self.layers.nbytes
        self.boxes = np.frombuffer(data, "<f4", 6 * cells.sum(), start).reshape(-1, 2, 3)
        records = np.frombuffer(data, RECORD, self.layers["count"].sum(), start + self.boxes.nbytes)
        groups = np.frombuffer(data, "u1", offset=start + self.boxes.nbytes + records.nbytes).reshape(-1, 3)
        assert len(groups) == (self.layers["count"] // 4).sum()
        steps = (groups @ [1, 1 << 8, 1 << 16])[:, None] >> [0, 5, 10, 15] & 31
        self.group_ratios = 2 ** (((steps + 16) % 32 - 16) / 6)
        firsts = np.cumsum(cells) - cells
        cell = np.concatenate([first + np.arange(count) // 256 for first, count in zip(firsts, self.layers["count"])])
        low, high = self.boxes[cell].astype(float).transpose(1, 0, 2)
        steps = records["center"][:, None] >> np.uint64([0, 21, 42]) & np.uint64(2**21 - 1)
        own = assets[records["asset"]]
        unit = np.repeat(self.layers["radius"], self.layers["count"]) / own["radius"] / 32767
        self.centers = low + (high - low) * steps / (2**21 - 1)
        self.axes = records["axes"].transpose(0, 2, 1) * unit[:, None, None].astype(float)
        self.origins = self.centers - np.einsum("nij,nj->ni", self.axes, own["center"])
        self.names = np.array([asset["name"] for asset in self.manifest["assets"]])[records["asset"]]
        self.tints = records["tint"]

    @property
    def counts(self):
        return {name: row["instances"] for name, row in self.rows.items()}

    def corners(self):
        """Of each instance's box, in the world."""
        boxes = {asset["name"]: asset["frames"][0]["bounds"] for asset in self.manifest["assets"]}
        ends = np.array([[boxes[name]["min"], boxes[name]["max"]] for name in self.names])
        points = np.stack([np.where(pick, ends[:, 1], ends[:, 0]) for pick in np.ndindex(2, 2, 2)], axis=1)
        return (np.einsum("nij,nkj->nki", self.axes, points) + self.origins[:, None]).reshape(-1, 3)


def level(source, folder="world", target=None, **options):
    found = report("level", source, "-o", folder, name="level", timeout=1500, **{"for": target}, **options)
    return Level(Path(folder) / "level.json", found)


def write_csv(path, **columns):
    """Columns of numbers."""
    table = np.column_stack(np.broadcast_arrays(*columns.values()))
    np.savetxt(path, table, "%.9g", ",", header=",".join(columns), comments="")
    return str(path)


def list_of(models, path="forest.json"):
    """A job for each model, by name, whose placements are in NAME.csv."""
    jobs = [
        {"model": str(model), "output": f"bakes/{name}", "instances": f"{name}.csv"} for name, model in models.items()
    ]
    Path(path).write_text(json.dumps({"jobs": jobs}))
    return path


def forest_of(models, side, spacing, folder="."):
    """So many along each side of a jittered grid round the origin, of kinds, yaws and sizes that are random."""
    random = np.random.default_rng(1)
    z, x = spacing * (np.indices((side, side)).reshape(2, -1) - side / 2 + 0.7 * random.random((2, side * side)))
    kinds = random.integers(len(models), size=side * side)
    for kind, name in enumerate(models):
        own = kinds == kind
        turns = {"yaw": random.uniform(0, 360, own.sum()), "scale": random.uniform(0.7, 1.2, own.sum())}
        write_csv(Path(folder) / f"{name}.csv", x=x[own], y=0, z=z[own], **turns)
    return list_of(models, Path(folder) / "forest.json")
