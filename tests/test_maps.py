"""The images as files, and dilation."""

import struct
from pathlib import Path

import numpy as np
import pytest

from support.shapes import plain, sphere
from support.tool import SMALL, TREE, bake


def test_png_formats():
    atlas = bake(plain(), **SMALL)
    headers = {name: struct.unpack(">IIBB", Path(f"out/atlas.{name}.png").read_bytes()[16:26]) for name in atlas.maps}
    assert headers == {
        "diffuse": (96, 96, 8, 6),
        "normal": (96, 96, 8, 6),
        "depth": (96, 96, 16, 0),
        "spread": (96, 96, 16, 0),
    }
    assert np.array_equal(atlas.maps["diffuse"][..., 3], atlas.maps["normal"][..., 3])


def test_only_the_maps_asked_for_are_written():
    every = bake(TREE, "all/tree.json", **SMALL)
    some = bake(TREE, maps="depth,diffuse", **SMALL)
    assert sorted(path.name for path in Path("out").iterdir()) == ["atlas.depth.png", "atlas.diffuse.png", "atlas.json"]
    assert all(np.array_equal(pixels, every.maps[name]) for name, pixels in some.maps.items())


def test_uncovered_texels_copy_a_nearest_covered_one_of_their_own_tile():
    for tile in bake(TREE, grid=3, tile="28x36", samples=1).tiles:
        values = np.dstack([tile.diffuse[..., :3], tile.pixels("normal")[..., :3], tile.pixels("depth")])
        covered = np.argwhere(tile.coverage > 0)
        for at in np.argwhere(tile.coverage == 0):
            distances = ((covered - at) ** 2).sum(axis=1)
            assert any(
                (values[tuple(source)] == values[tuple(at)]).all() for source in covered[distances == distances.min()]
            )


@pytest.mark.parametrize("tile, samples", [(700, 1), ("1300x70", 16), (1100, 64)])
def test_a_tile_of_many_pieces_has_no_seams(renderer, tile, samples):
    atlas = bake(
        plain(sphere(24)),
        renderer=renderer,
        layout="ring",
        views=1,
        no_top=True,
        elevation=33,
        tile=tile,
        samples=samples,
    )
    front = atlas.tiles[0]
    width, height = front.view["rect"][2:]
    y, x = np.mgrid[:height, :width] + 0.5
    radius = np.hypot((x / width - 0.5) * front.size[0], (y / height - 0.5) * front.size[1])
    assert (front.coverage[radius < 0.96] == 1).all()
    assert np.abs(np.linalg.norm(front.positions[radius < 0.96], axis=1) - 1).max() < 0.01
