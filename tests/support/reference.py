"""three.js's picture of a mesh, and how far a tile is from it."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from support.atlas import degrees_between, premultiplied, psnr, srgb_encode
from support.tool import ROOT


def draw_with_threejs(jobs):
    """For each job of tests/reference/draw.mjs, an array of [view, row, column, channel]."""
    jobs = [
        {**job, "model": str(Path(job["model"]).resolve()), "output": str(Path(f"reference{index}.bin").resolve())}
        for index, job in enumerate(jobs)
    ]
    Path("reference.json").write_text(json.dumps(jobs))
    subprocess.run(["node", ROOT / "tests/reference/draw.mjs", "reference.json"], check=True, timeout=900)
    return [np.fromfile(job["output"], np.float32).reshape(-1, job["tile"][1], job["tile"][0], 8) for job in jobs]


def job_for(model, atlas, tiles, **choices):
    return {
        "model": model,
        "tile": atlas.manifest["atlas"]["tile"],
        "frame": atlas.manifest["frame"],
        "views": [tile.view for tile in tiles],
        **choices,
    }


def picture_of(reference):
    """The four channels that PSNR compares."""
    coverage = reference[..., 3:4]
    return np.concatenate([srgb_encode(reference[..., :3] / np.maximum(coverage, 1e-9)) * coverage, coverage], axis=-1)


@dataclass
class Comparison:
    coverage_ratio: float
    psnr: float
    depth_texels: float
    normal_degrees: float


def compare(tiles, reference):
    coverage = np.array([tile.coverage for tile in tiles])
    solid = (coverage > 0.9) & (reference[..., 3] > 0.9)
    heights = reference[..., 7] / np.maximum(reference[..., 3], 1e-9)
    depth_errors = np.array([np.abs(tile.height - height) / tile.texel_size for tile, height in zip(tiles, heights)])
    normal_errors = degrees_between([tile.normal for tile in tiles], reference[..., 4:7])
    return Comparison(
        coverage.sum() / reference[..., 3].sum(),
        psnr(premultiplied([tile.diffuse for tile in tiles]), picture_of(reference)),
        np.median(depth_errors[solid]),
        np.median(normal_errors[solid]),
    )
