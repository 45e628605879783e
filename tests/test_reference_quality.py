"""The table of docs/quality.md: impostors of the reference models against three.js's picture of the mesh."""

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr, unit
from support.reference import draw_with_threejs, picture_of
from support.tool import REFERENCE_MODELS, bake, report, run

pytestmark = [pytest.mark.full, pytest.mark.slow]
ROWS = {
    "1 sample, `--mode blend`": ({"samples": 1}, "blend"),
    "Default": ({}, "parallax"),
    "`--mode march`": ({}, "march"),
    "`--optimize --mode march`": ({"optimize": True, "mode": "march"}, "march"),
}


def view_from(angles, frame):
    azimuth, elevation = np.radians([angles["azimuth"], angles["elevation"]])
    direction = np.array([np.cos(elevation) * np.sin(azimuth), np.sin(elevation), np.cos(elevation) * np.cos(azimuth)])
    right = unit(np.cross([0, 1, 0], direction))
    return {
        "direction": direction.tolist(),
        "right": right.tolist(),
        "up": np.cross(direction, right).tolist(),
        "center": frame["center"],
        "size": [2 * frame["radius"]] * 2,
    }


def measure(model):
    """For each row, `check`'s report with the PSNR against three.js added."""
    truth, found = None, {}
    for row, (options, mode) in ROWS.items():
        atlas = bake(model, **options)
        found[row] = report("check", atlas.path, model, mode=mode, directions=16)
        frame, directions = atlas.manifest["frame"], found[row]["directions"]
        if truth is None:
            (truth,) = draw_with_threejs(
                [
                    {
                        "model": model,
                        "tile": [128, 128],
                        "frame": frame,
                        "views": [view_from(angles, frame) for angles in directions],
                    }
                ]
            )
        drawn = []
        for angles in directions:
            run(
                "render", atlas.path, "-o", "a.png", azimuth=angles["azimuth"], elevation=angles["elevation"], mode=mode
            )
            drawn.append(np.array(Image.open("a.png")))
        found[row]["threejs"] = psnr(premultiplied(drawn), picture_of(truth))
    return found


def test_the_quality_table():
    found = [measure(model) for model in REFERENCE_MODELS.values()]
    for row in ROWS:
        figures = [each[row]["threejs"] for each in found]
        print(f"| {row} | " + " | ".join(f"{figure:.1f}" for figure in figures + [np.mean(figures)]) + " |")
    gaps = [each[row]["psnr"] - each[row]["threejs"] for each in found for row in ROWS]
    print(f"check minus three.js: {min(gaps):.2f} to {max(gaps):.2f} dB")
    assert np.abs(gaps).max() < 0.5
    assert np.mean([each["`--mode march`"]["threejs"] for each in found]) >= 22.5
    assert np.mean([each["`--optimize --mode march`"]["threejs"] for each in found]) >= 25.3
    for each in found:
        for error in ("normalDegrees", "depthPixels"):
            assert each["`--optimize --mode march`"][error] <= 1.1 * each["`--mode march`"][error], error
