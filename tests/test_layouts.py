"""The manifest's geometry, against the documented formulas."""

import numpy as np
import pytest

from support.atlas import unit
from support.gltf import Gltf
from support.shapes import box, card, letter_f, merged, plain
from support.tool import LAYOUTS, SMALL, TREE, bake, refused, validate


def spherical(azimuth, elevation):
    azimuth, elevation = np.radians([azimuth, elevation])
    return [np.cos(elevation) * np.sin(azimuth), np.sin(elevation), np.cos(elevation) * np.cos(azimuth)]


def grid_direction(layout, n, i, j):
    if layout == "azel":
        return spherical(360 * i / n, 90 - 180 * (j + 0.5) / n)
    a, b = 2 * i / (n - 1) - 1, 2 * j / (n - 1) - 1
    if layout == "hemi-oct":
        return unit([(a - b) / 2, 1 - abs(a - b) / 2 - abs(a + b) / 2, (a + b) / 2])
    y = 1 - abs(a) - abs(b)
    return unit([a, y, b] if y >= 0 else [np.copysign(1 - abs(b), a), y, np.copysign(1 - abs(a), b)])


def check_axes(tile):
    d = tile.direction
    is_pole = np.hypot(d[0], d[2]) < 1e-6
    assert tile.right == pytest.approx([1, 0, 0] if is_pole else unit(np.cross([0, 1, 0], d)), abs=1e-12)
    assert tile.up == pytest.approx(np.cross(d, tile.right), abs=1e-12)
    assert spherical(tile.view["azimuth"], tile.view["elevation"]) == pytest.approx(d, abs=1e-12)
    assert 0 <= tile.view["azimuth"] < 360
    assert not (is_pole and tile.view["azimuth"])


@pytest.mark.parametrize(
    "layout, n",
    [("hemi-oct", 2), ("hemi-oct", 7), ("hemi-oct", 12), ("oct", 3), ("oct", 8), ("oct", 9), ("azel", 3), ("azel", 7)],
)
def test_grid_views(layout, n):
    atlas = bake(plain(), layout=layout, grid=n, tile="8x12")
    assert atlas.maps["diffuse"].shape == (12 * n, 8 * n, 4)
    assert len(atlas.tiles) == n * n
    for index, tile in enumerate(atlas.tiles):
        j, i = divmod(index, n)
        assert (tile.view["column"], tile.view["row"], tile.view["rect"]) == (i, j, [8 * i, 12 * j, 8, 12])
        assert tile.direction == pytest.approx(grid_direction(layout, n, i, j), abs=1e-12)
        check_axes(tile)


def test_ring_views_and_spare_tiles():
    atlas = bake(plain(), layout="ring", views=6, elevation=-30, tile=16)
    assert atlas.manifest["layout"] == {
        "type": "ring",
        "columns": 3,
        "rows": 3,
        "count": 6,
        "elevation": -30,
        "top": True,
    }
    expected = [spherical(60 * k, -30) for k in range(6)] + [[0, 1, 0]]
    assert np.allclose([tile.direction for tile in atlas.tiles], expected, atol=1e-12)
    for tile in atlas.tiles:
        check_axes(tile)
    assert not atlas.maps["diffuse"][32:, 16:].any()
    strip = bake(plain(), layout="ring", views=6, no_top=True, columns=6, tile=16)
    assert strip.manifest["atlas"]["size"] == [96, 16]
    assert len(strip.tiles) == 6


def test_defaults():
    manifest = bake(plain()).manifest
    assert manifest["layout"] == {"type": "hemi-oct", "columns": 12, "rows": 12}
    assert manifest["atlas"] == {"size": [1536, 1536], "tile": [128, 128], "padding": 2, "fit": "sphere"}
    assert [view["elevation"] for view in bake(plain(), layout="azel", tile=8).manifest["views"][::5]] == pytest.approx(
        [72, 36, 0, -36, -72]
    )
    assert len(bake(plain(), layout="ring", tile=8).tiles) == 25


def test_bounds_leave_out_degenerate_triangles_and_unused_vertices():
    shape = merged([box((1, 2, 3), (1, 2, 0.5)), card((50, 0, 0), up=(0, 0, 0), COLOR_0=[(1, 1, 1)] * 4)])
    atlas = bake(plain(shape), grid=3, tile="20x40", padding=3)
    radius = np.sqrt(5.25)
    assert atlas.manifest["bounds"] == {"min": [0, 0, 2.5], "max": [2, 4, 3.5], "center": [1, 2, 3], "radius": radius}
    assert atlas.manifest["maps"]["depth"]["range"] == [-radius, radius]
    assert atlas.front.size == pytest.approx([2 * radius * 20 / 14, 2 * radius * 40 / 34])


def test_tight_frames_are_the_projected_extent():
    atlas = bake(plain(letter_f()), fit="tight", grid=5, tile="32x48")
    points = np.float32(letter_f()["POSITION"]).astype(float)
    for tile in atlas.tiles:
        along = (points - tile.center) @ np.array([tile.right, tile.up]).T
        assert along.max(axis=0) == pytest.approx(tile.size * [28 / 32, 44 / 48] / 2)
        assert along.min(axis=0) == pytest.approx(-along.max(axis=0))
        assert (tile.center - atlas.manifest["frame"]["center"]) @ tile.direction == pytest.approx(0, abs=1e-12)


def test_tight_frame_of_an_edge_on_card_is_one_texel():
    atlas = bake(plain(card()), fit="tight", layout="ring", views=4, tile=20)
    assert atlas.facing([1, 0, 0]).size[0] == pytest.approx(2 * np.sqrt(2) / 16 * 20 / 16)


@pytest.mark.parametrize(
    "pivot, expected",
    [("base", [3, 1, -1]), ("center", [5.5, 5, -1]), ("origin", [0, 0, 0]), ("-1.5,2,3e2", [-1.5, 2, 300])],
)
def test_pivot_is_recorded_and_moves_nothing(pivot, expected):
    leaning = Gltf().add(box((3, 2, -1))).add(box((8, 8, -1)))
    atlas = bake(leaning, pivot=pivot, **SMALL)
    assert atlas.manifest["pivot"] == expected
    assert atlas.same_maps(bake(leaning, "plain.json", **SMALL))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_manifest_follows_its_schema(layout):
    atlas = bake(TREE, layout=layout, tile=8, fit="tight")
    validate(atlas.manifest, "manifest")
    assert str(TREE.parent) not in atlas.path.read_text()


@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_frame_from_reuses_the_framing(fit):
    summer = bake(plain(letter_f()), "summer.json", fit=fit, layout="oct", grid=4, tile="24x32", pivot="1,2,3")
    assert bake(plain(letter_f()), frame_from="summer.json").same_maps(summer)
    winter = bake(plain(box((0, 0, 0), (0.2, 1, 0.2))), frame_from="summer.json", grid=4)
    for key in ("layout", "atlas", "frame", "pivot", "views"):
        assert winter.manifest[key] == summer.manifest[key]
    assert winter.manifest["bounds"] != summer.manifest["bounds"]
    assert (winter.maps["diffuse"][..., 3] <= summer.maps["diffuse"][..., 3]).all()
    refused(plain(letter_f(), scale=[1.02] * 3), "outside-frame", "model.glb", frame_from="summer.json")
    refused(plain(), "usage", "--grid", frame_from="summer.json", grid=5, expect=2)
