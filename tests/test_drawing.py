"""Shapes that are hard to draw between their views, against what geometry says. The hardest need `march`."""

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr, unit
from support.exported import export
from support.shapes import FACE_COLORS, box, letter_f, merged, plain, sphere
from support.tool import bake, report

SIZE = 128


def draw(atlas, azimuth, elevation, size=SIZE, **options):
    angles = {"azimuth": azimuth, "elevation": elevation}
    direction = np.array(report("render", atlas.path, "-o", "a.png", size=size, **angles, **options)["direction"])
    return np.array(Image.open("a.png")), direction


def pixel_of(points, direction, frame):
    """Rows and columns."""
    right = unit(np.cross([0, 1, 0], direction)) if direction[1] < 1 else np.array([1, 0, 0])
    places = (np.array(points) - frame["center"]) @ np.array([-np.cross(direction, right), right]).T
    return tuple(np.int32((places / frame["radius"] + 1) * SIZE / 2).T)


def test_a_thin_mast_is_inside_the_card():
    atlas = bake(
        plain(merged([box(half=(1, 0.2, 1)), box((0.3, 2, 0), (0.004, 2, 0.004))])), layout="ring", views=4, tile=512
    )
    exported = export(atlas, soft_alpha=True, codec="none")
    for azimuth in (0, 90):
        whole, on_card = (draw(each, azimuth, 0, 512)[0][..., 3] > 0 for each in (atlas, exported))
        assert np.nonzero(on_card)[0].min() == np.nonzero(whole)[0].min() < 60
    assert exported.manifest["card"]["saving"] > 0.2


@pytest.mark.parametrize("layout", ["hemi-oct", "ring"])
def test_from_far_below_the_lowest_views_hold_steady(layout):
    atlas = bake(plain(letter_f()), layout=layout, tile=64, samples=4)
    level = premultiplied(draw(atlas, 20, 0)[0])
    held = [premultiplied(draw(atlas, 20, below)[0]) for below in (-31, -60, -89)]
    assert psnr(held[0], level) > 28
    assert all(psnr(picture, held[0]) > 45 for picture in held)
    pictures = [premultiplied(draw(atlas, 20, -below)[0]) for below in range(0, 33, 2)]
    assert min(map(psnr, pictures, pictures[1:])) > 14
    assert psnr(pictures[7], level) < 25


@pytest.mark.parametrize("layout, solidity", [("ring", 0.97), ("azel", 0.7)])  # Views 72 degrees apart leave a seam.
@pytest.mark.parametrize("elevation", [45, 55])
def test_a_trunk_from_high_up_is_single_and_solid(layout, solidity, elevation):
    crown = sphere(12)
    crown = {"POSITION": np.array(crown["POSITION"]) * 0.7 + [0, 3.3, 0], "indices": crown["indices"]}
    trunk = box((0, 1.5, 0), (0.15, 1.5, 0.15))
    atlas = bake(plain(merged([crown, trunk])), layout=layout, samples=4)
    frame = atlas.manifest["frame"]
    for azimuth in (7, 36, 100):
        picture, direction = draw(atlas, azimuth, elevation, mode="march")
        alpha = picture[..., 3] / 255
        rows, columns = pixel_of([(0, height, 0) for height in np.linspace(0.2, 1.6, 15)], direction, frame)
        width = 0.3 * (abs(np.sin(np.radians(azimuth))) + abs(np.cos(np.radians(azimuth)))) / frame["radius"] * SIZE / 2
        stray = alpha[rows][:, np.abs(np.arange(SIZE) - 63.5) > width / 2 + 2]
        assert alpha[rows, columns].min() > 0.5
        assert alpha[rows][:, 62:66].mean() > solidity
        assert stray.max() < 0.2
        assert alpha[rows].sum(axis=1).mean() == pytest.approx(width, rel=0.15)


def test_a_cube_is_solid():
    atlas = bake(plain(box()), tile=64)
    picture = draw(atlas, 0, 90, mode="march")[0] / 255
    foreign = np.abs(picture[..., :3] - FACE_COLORS[0, 1, 0]).max(axis=-1) > 0.5
    fringe = (picture[..., 3] * foreign).sum() / picture[..., 3].sum()
    top = [(x, 1, z) for x in np.linspace(-0.7, 0.7, 8) for z in np.linspace(-0.7, 0.7, 8)]
    lowest = []
    for azimuth in (0, 10, 30, 45, 100):
        picture, direction = draw(atlas, azimuth, 10, mode="march")
        lowest.append(picture[pixel_of(top, direction, atlas.manifest["frame"])][:, 3].min() / 255)
    assert fringe < 0.05
    assert min(lowest) > 0.9
