"""`check`'s on-screen figures, the spread of normals, and the ways to draw partial coverage."""

import json

import numpy as np
import pytest
from PIL import Image

from support.atlas import srgb_encode
from support.exported import export
from support.gltf import model_of
from support.shapes import FRONT, card, merged, plain, sphere
from support.tool import SMALL, TREE, WELL, bake, job_list, refused, report, run, validate, without_spread

MEDIUM = {"grid": 6, "tile": 48}
FOLD = np.radians(75)
QUICK = {"screen_size": 32, "directions": 6}


def pleats(count=256):
    """A grey card folded so finely that each texel holds normals 75 degrees to its left and to its right."""
    half = 1 / count
    shapes = [
        card((-1 + (2 * at + 1) * half, 0, 0), (half, 0, half * np.tan(FOLD) * (-1) ** at)) for at in range(count)
    ]
    return model_of(merged(shapes), (0.5, 0.5, 0.5, 1))


def test_spread_is_what_the_mean_normal_lacks_in_length():
    folded = bake(pleats(), samples=64, **FRONT)
    # A texel's samples may not split evenly between the two sides.
    assert folded.maps["spread"][24:40, 24:40].mean() / 65535 == pytest.approx(1 - np.cos(FOLD), abs=0.02)
    for level in export(folded, codec="none").levels("normal")[:3]:
        assert level[len(level) // 2, len(level) // 2, 2] * 2 - 1 == pytest.approx(np.cos(FOLD), abs=0.02)
    assert not bake(plain(card()), "flat.json", **FRONT).maps["spread"].any()
    assert "spread" not in bake(plain(card()), "bare.json", maps="diffuse,depth", **FRONT).maps


def test_spread_normals_are_lit_as_their_mean_light():
    def light_of(atlas):
        run("render", export(atlas, codec="none").path, "-o", "a.png", map="lit", azimuth=0, elevation=0)
        return np.array(Image.open("a.png"))[48:80, 48:80, 0].mean() / 255

    facing = (np.sin(FOLD) + np.cos(FOLD)) / 4  # The sun's x and z are both a half, and it reaches half the pleats.
    folded = bake(pleats(), samples=64, **FRONT)
    assert light_of(folded) == pytest.approx(srgb_encode(0.5 * (0.3 + 0.9 * facing)), abs=0.025)
    assert light_of(without_spread(folded)) == pytest.approx(srgb_encode(0.5 * (0.3 + 0.9 * 0.5)), abs=0.01)


def test_a_bake_stands_for_its_default_export():
    atlas = bake(TREE, **MEDIUM)
    exported = export(atlas, target="threejs")
    of_bake, of_export = (report("check", each.path, TREE, **QUICK) for each in (atlas, exported))
    validate(of_bake, "report")
    assert of_bake["screen"] == of_export["screen"]
    assert of_bake["bytes"] == exported.manifest["bytes"]
    screen = of_bake["screen"]
    assert [each["size"] for each in screen["sizes"]] == [32, 16, 8, 4]
    assert screen["psnr"] == pytest.approx(np.mean([each["psnr"] for each in screen["sizes"]]), abs=0.01)
    assert screen["worst"]["psnr"] < screen["psnr"]
    lines = run("check", atlas.path, TREE, **QUICK).stdout.splitlines()
    assert [line.split()[0] for line in lines[:3]] == ["on", "GPU", "switch"]


def test_the_alpha_modes_rank_as_their_precision_does():
    atlas = bake(TREE, **MEDIUM)
    found = [
        report("check", export(atlas, alpha, alpha=alpha).path, TREE, screen_size=64, directions=12)["screen"]
        for alpha in ("dither", "test", "coverage", "blend")
    ]
    assert (np.diff([each["psnr"] for each in found]) > 1).all()
    assert max(each["area"] for each in found[2:]) < 0.04


def test_area_and_light_see_a_wrong_impostor():
    bake(model_of(sphere(), (0.4, 0.4, 0.4, 1)), **MEDIUM)
    same = report("check", "out/atlas.json", "model.glb", screen_size=64, mode="march")["screen"]
    assert same["area"] < 0.03
    assert same["light"] < 0.05
    darker = model_of(sphere(), (0.2, 0.2, 0.2, 1)).save("darker.glb")
    twice = report("check", "out/atlas.json", darker, screen_size=64)["screen"]["light"]
    assert twice == pytest.approx(1, abs=2 * same["light"] + 0.005)
    smaller = plain(sphere(), scale=[0.8] * 3).save("smaller.glb")
    larger_by = report("check", "out/atlas.json", smaller, screen_size=64, mode="march")["screen"]["area"]
    assert larger_by == pytest.approx(1 / 0.64 - 1, abs=0.05)


def test_the_gates_see_a_flat_path_from_low_down():
    path = plain(card(up=(0, 0, -1))).save("path.glb")
    bake(path, **MEDIUM)
    usual, low = (report("check", "out/atlas.json", path, elevations=range_, **QUICK) for range_ in ("60,85", "6,10"))
    assert all(6 <= each["elevation"] <= 10 for each in low["directions"])
    gate = (usual["screen"]["worst"]["psnr"] + low["screen"]["psnr"]) / 2
    assert low["screen"]["psnr"] < gate - 1
    for key in ("min_worst_psnr", "min_screen_psnr"):
        run("check", "out/atlas.json", path, elevations="60,85", **{key: gate}, **QUICK)
        run("check", "out/atlas.json", path, elevations="6,10", **{key: gate}, expect=6, **QUICK)
        gated = {"elevations": "6,10", "screen_size": 32, key: gate}
        refused(path, "gate-failed", "on screen", expect=6, **gated, **MEDIUM)
    job = {"model": str(path), "output": "b.json", "elevations": [6, 10], "min-worst-psnr": gate, "screen-size": 32}
    validate(json.loads(open(job_list([job])).read()), "jobs")
    run("batch", "jobs.json", expect=6)


@pytest.mark.parametrize("text", ["10", "30,10", "0,91", "a,b", "1,2,3", "nan,5"])
def test_wrong_elevations(text):
    refused(WELL, "usage", "MIN,MAX", elevations=text, min_worst_psnr=1, expect=2)


@pytest.mark.parametrize(
    "options, alpha, number",
    [
        ({}, "blend", 3),
        ({"target": "threejs"}, "blend", 3),
        ({"target": "threejs", "alpha": "coverage"}, "coverage", 1),
        ({"target": "godot4", "alpha_cutoff": 0.3}, "test", 0),
        ({"target": "bevy", "soft_alpha": True}, None, 0),
        ({"target": "unity-urp", "alpha": "dither"}, "dither", 2),
        ({"alpha": "blend", "soft_alpha": True}, "blend", 3),
    ],
)
def test_the_alpha_mode_and_the_draw_mode_reach_the_shader(options, alpha, number):
    manifest = export(bake(plain(), **SMALL), mode="parallax", **options).manifest
    assert manifest["export"]["alpha"] == alpha
    assert manifest["runtime"]["uniforms"]["impostorStyle"][::3] == [2, number]


@pytest.mark.parametrize("options", [{"alpha": "test", "soft_alpha": True}, {"alpha": "blend", "alpha_cutoff": 0.4}])
def test_alpha_options_that_contradict(options):
    assert "applies only" in run("export", bake(plain(), **SMALL).path, "-o", "export", expect=2, **options).stderr
