import json
import re

import numpy as np
import pytest
from PIL import Image

from support.atlas import degrees_between, premultiplied, psnr, unit
from support.gltf import model_of
from support.shapes import letter_f, plain, sphere
from support.tool import LAYOUTS, ROOT, SMALL, WELL, bake, report, run

MODES = ("nearest", "blend", "parallax", "march")


def render(manifest="out/atlas.json", **options):
    run("render", manifest, "-o", "picture.png", **options)
    return np.array(Image.open("picture.png"))


def weights(azimuth, elevation):
    found = report("render", "out/atlas.json", "-o", "picture.png", azimuth=azimuth, elevation=elevation, size=1)
    total = np.zeros(200)
    for entry in found["views"]:
        total[entry["view"]] += entry["weight"]
    return total


@pytest.mark.parametrize("layout", LAYOUTS)
def test_from_a_baked_direction_the_picture_is_the_tile(layout):
    atlas = bake(plain(letter_f()), layout=layout, tile=48, padding=0, grid=None if layout == "ring" else 5)
    for tile, mode in zip(atlas.tiles[::3] + atlas.tiles[-1:], MODES * 3):
        picture = render(azimuth=tile.view["azimuth"], elevation=tile.view["elevation"], size=48, mode=mode)
        assert psnr(premultiplied(picture), premultiplied(tile.diffuse)) > 50


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_a_sphere_from_any_direction(layout, fit):
    bake(
        model_of(sphere(), (0.216, 0.216, 0.216, 1)),
        layout=layout,
        fit=fit,
        tile="48x64",
        grid=None if layout == "ring" else 9,
    )
    x, y = np.meshgrid((np.arange(64) + 0.5) / 32 - 1, 1 - (np.arange(64) + 0.5) / 32)
    inside, height = np.hypot(x, y) < 0.85, np.sqrt(np.maximum(1 - x * x - y * y, 0))
    for azimuth, elevation in ((359.9, 3), (131, 5 if layout == "ring" else 20), (40, 90)):
        options = {"azimuth": azimuth, "elevation": elevation, "size": 64, "mode": "march"}
        a, e = np.radians([azimuth, elevation])
        direction = np.array([np.cos(e) * np.sin(a), np.sin(e), np.cos(e) * np.cos(a)])
        right = np.array([1, 0, 0]) if elevation == 90 else unit(np.cross([0, 1, 0], direction))
        exact = x[..., None] * right + y[..., None] * np.cross(direction, right) + height[..., None] * direction
        # Towards the rim, another view has the point on its own outline, which costs up to 1% of coverage.
        assert (np.abs(render(**options)[inside] - [128, 128, 128, 255]).mean(axis=0) <= [0, 0, 0, 2.55]).all()
        assert degrees_between(render(map="normal", **options)[..., :3] - 127.5, exact)[inside].mean() < 1
        assert np.abs(render(map="depth", **options) / 65535 * 2 - 1 - height)[inside].mean() < 0.01
        lit = (render(map="lit", **options)[..., 0] / 255 + 0.055) ** 2.4 / 1.055**2.4
        assert np.abs(lit - 0.216 * (0.3 + 0.9 * np.maximum(exact @ [0.5, 0.7071, 0.5], 0)))[inside].max() < 0.01


@pytest.mark.native
@pytest.mark.parametrize("layout", LAYOUTS)
def test_weights_sum_to_one_and_never_jump(layout):
    atlas = bake(plain(), layout=layout, tile=8, grid=None if layout == "ring" else 7)
    directions = np.array([tile.direction for tile in atlas.tiles])
    for azimuth in (0, 45, 90, 180, 270):
        for elevation in (-50, 0, 33, 80):
            before, after = weights(azimuth - 0.01, elevation - 0.01), weights(azimuth + 0.01, elevation + 0.01)
            assert before.sum() == pytest.approx(1)
            assert before.min() >= 0
            # On a fold, two tiles hold one direction, so it is the directions that must not jump.
            assert np.abs((before - after)[: len(directions)] @ directions).max() < 0.005


def test_the_documented_test_vectors():
    rows = re.findall(
        r"^\| `(--layout [^`]+)` \| (-?[\d.]+) \| (-?[\d.]+) \| ([^|]+) \|$",
        (ROOT / "docs/drawing.md").read_text(),
        re.M,
    )
    assert len(rows) >= 10
    for flags, azimuth, elevation, expected in rows:
        run("bake", plain().save("model.glb"), "-o", "out/atlas.json", *flags.split(), tile=8)
        found = weights(azimuth, elevation)
        assert ", ".join(f"{view}: {found[view]:.4f}" for view in np.flatnonzero(found > 1e-9)) == expected, flags


def test_what_the_bake_lacks_cannot_be_drawn():
    bake(WELL, maps="diffuse", **SMALL)
    assert report("render", "out/atlas.json", "-o", "a.png")["mode"] == "blend"
    for options in ({"mode": "march"}, {"map": "lit"}, {"map": "depth"}, {"elevation": 91}, {"size": 0}):
        run("render", "out/atlas.json", "-o", "b.png", expect=2, **options)


@pytest.mark.parametrize(
    "change, phrase",
    [
        (lambda manifest: manifest.update(version=2), "version"),
        (lambda manifest: manifest["layout"].update(type="cube"), "layout.type"),
        (lambda manifest: manifest["atlas"].update(fit="loose"), "atlas.fit"),
        (lambda manifest: manifest["views"].pop(), "9 views"),
        (lambda manifest: manifest["views"][2].update(size=[0, 1]), "views[2].size[0]"),
        (lambda manifest: manifest.pop("frame"), "frame"),
        (lambda manifest: manifest["views"].reverse(), "views[0].direction"),
        (lambda manifest: manifest.clear(), "not an impostor manifest"),
    ],
)
def test_manifests_that_cannot_be_trusted(change, phrase):
    atlas = bake(plain(), **SMALL)
    change(atlas.manifest)
    atlas.path.write_text(json.dumps(atlas.manifest))
    error = report("render", atlas.path, "-o", "a.png", expect=3)["error"]
    assert (error["code"], error["file"]) == ("bad-manifest", "out/atlas.json")
    assert phrase in error["message"]


def test_unknown_keys_and_recompressed_images_are_welcome():
    atlas = bake(WELL, **SMALL)
    before = render(azimuth=20)
    atlas.path.write_text(json.dumps({"later": [1], **atlas.manifest, "settings": {"later": 1}}, indent=4))
    Image.open("out/atlas.diffuse.png").save("out/atlas.diffuse.png", optimize=True)
    assert np.array_equal(render(azimuth=20), before)
    run("check", atlas.path, WELL, screen_size=16)
