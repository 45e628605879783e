"""The faults that impostor bakers are known for, each on a scene with a known answer, on every renderer."""

import itertools
import struct
from pathlib import Path

import numpy as np
import pytest

from support.atlas import degrees_between, unit
from support.gltf import Gltf, model_of
from support.shapes import F_PARTS, FACE_COLORS, FRONT, box, card, letter_f, merged, plain, sphere, turn
from support.tool import LAYOUTS, SMALL, bake, refused


def border_of(tile, padding=2):
    coverage = tile.coverage.copy()
    coverage[padding:-padding, padding:-padding] = 0
    return coverage


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_tile_shows_the_faces_that_its_direction_says(renderer, layout):
    atlas = bake(plain(), renderer=renderer, layout=layout, tile=48, grid=None if layout == "ring" else 5)
    for tile, (normal, color) in itertools.product(atlas.tiles, FACE_COLORS.items()):
        if tile.direction @ normal > 0.2:
            assert tile.color_at(normal) == [255 * channel for channel in color] + [255]
            assert degrees_between(tile.normal[tile.texel_at(normal)], normal) < 0.5


@pytest.mark.parametrize("layout, fit", zip(LAYOUTS, ["sphere", "tight"] * 2))
def test_an_f_is_neither_mirrored_nor_turned(renderer, layout, fit):
    atlas = bake(
        plain(letter_f()), renderer=renderer, layout=layout, fit=fit, tile="48x64", grid=None if layout == "ring" else 5
    )
    for tile in atlas.tiles:
        assert all(tile.color_at(center)[3] == 255 for center, _ in F_PARTS)
        points = tile.positions[tile.coverage == 1]
        outside = np.min([(np.abs(points - center) - half).max(axis=1) for center, half in F_PARTS], axis=0)
        assert np.percentile(np.abs(outside), 90) < tile.texel_size


def test_every_part_appears(renderer):
    model = Gltf()
    outer = model.node(translation=[3, 0, 0])
    model.node(outer)
    inner = model.node(outer, rotation=turn((0, 0, 1), 90))
    model.node(
        inner, mesh=model.mesh({"POSITION": card()["POSITION"], "indices": card()["indices"]}), translation=[3, 0, 0]
    )
    model.add(card(), model.material((1, 0, 0, 1), normalTexture=model.texture([[[128, 128, 255]]])))
    tile = bake(model, renderer=renderer, **FRONT).front
    assert tile.color_at((3, 3, 0)) == [255, 255, 255, 255]
    assert tile.color_at((0, 0, 0)) == [255, 0, 0, 255]
    assert degrees_between(tile.normal[tile.coverage > 0], [0, 0, 1]).max() < 1
    assert tile.area == pytest.approx(8, rel=0.02)


def test_a_bake_that_covers_nothing_fails(renderer):
    refused(
        model_of(card(), (1, 1, 1, 0.2), alphaMode="MASK"), "nothing-visible", "model.glb", renderer=renderer, **SMALL
    )
    refused(plain(card(right=(-1, 0, 0))), "nothing-visible", renderer=renderer, **FRONT)


def dots(size=1024, pitch=16, radius=3.2):
    """A white image whose alpha is small discs, with their share of its area."""
    y, x = np.mgrid[:size, :size] % pitch - (pitch - 1) / 2
    image = np.full((size, size, 4), 255, np.uint8)
    image[..., 3] = np.clip(radius - np.hypot(x, y) + 0.5, 0, 1) * 255
    return image, np.pi * radius**2 / pitch**2


@pytest.mark.parametrize("mode", ["MASK", "BLEND"])
def test_fine_cut_outs_keep_their_coverage(renderer, mode):
    image, share = dots()
    model = model_of(card(right=(0.96, 0.28, 0), up=(-0.28, 0.96, 0)), image=image, alphaMode=mode)
    assert bake(model, renderer=renderer, **FRONT).front.area == pytest.approx(4 * share, rel=0.02)


@pytest.mark.parametrize("samples", [4, 16, 64])
def test_twigs_thinner_than_a_texel_keep_their_coverage(renderer, samples):
    random = np.random.default_rng(1)
    twigs = []
    for x, y in itertools.product(range(60), repeat=2):
        angle = random.uniform(0, np.pi)
        along = np.array([np.cos(angle), np.sin(angle), 0])
        twigs.append(card((x, y, 0) + random.uniform(-0.1, 0.1, 3), 0.38 * along, 0.08 * np.cross([0, 0, 1], along)))
    tile = bake(plain(merged(twigs)), renderer=renderer, samples=samples, **{**FRONT, "tile": 256}).front
    assert 0.16 < tile.texel_size
    assert tile.area == pytest.approx(3600 * 0.76 * 0.16, rel=0.02)


def test_sizes_that_span_more_than_a_float_can_are_refused():
    """Its projection overflows, and the sanitizers report any NaN that becomes an index."""
    sliver = [1.7e22, 0, 0, 0, 7e-41, 7e-41, 0, 0, 7e-41]
    speck = [0, 0, 0, 0, 1.4e-19, 1.4e-19, 1.4e-19, 0, 0]
    facets = b"".join(struct.pack("<12fH", 0, 0, 0, *corners, 0) for corners in (sliver, speck))
    Path("model.stl").write_bytes(bytes(80) + struct.pack("<I", 2) + facets)
    refused("model.stl", "nothing-visible", **SMALL)


@pytest.mark.parametrize("scale, offset", [(1, 1e5), (1e-3, 0), (1e4, 0), (1e-3, 1e5), (1e-12, 0)])
def test_place_and_size_do_not_change_the_picture(renderer, scale, offset):
    def placed(scale, offset):
        model = Gltf()
        parent = model.node(translation=[offset, -offset, offset / 3], scale=[scale] * 3)
        model.node(parent, mesh=model.mesh(letter_f()), rotation=turn((1, 2, 3), 50), translation=[1, 2, 3])
        return model

    atlas = bake(placed(scale, offset), renderer=renderer, **SMALL)
    usual = bake(placed(1, 0), "usual.json", renderer=renderer, **SMALL)
    assert atlas.psnr_against(usual) > 50
    assert np.median(np.abs(atlas.maps["depth"] - usual.maps["depth"])) <= 1


@pytest.mark.parametrize(
    "grid, fit, samples", [(3, "sphere", 64), (3, "tight", 1), (64, "sphere", 4), (17, "tight", 16)]
)
def test_nothing_is_cut_off_and_the_padding_stays_empty(renderer, grid, fit, samples):
    atlas = bake(plain(sphere(12)), renderer=renderer, layout="oct", grid=grid, fit=fit, samples=samples, tile=24)
    for tile in atlas.tiles:
        assert not border_of(tile).any()
        assert tile.area == pytest.approx(np.pi, rel=0.04)


@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_an_edge_on_card_leaves_an_empty_tile(renderer, fit):
    atlas = bake(
        model_of(card(), doubleSided=True), renderer=renderer, layout="ring", views=4, tile=33, samples=1, fit=fit
    )
    for direction in ([1, 0, 0], [-1, 0, 0], [0, 1, 0]):
        tile = atlas.facing(direction)
        assert not tile.diffuse.any()
        assert degrees_between(tile.normal, direction).max() < 0.5
        assert np.abs(tile.height).max() < 1e-4


@pytest.mark.parametrize("scale", [(2, 2, 2), (1, 2, 0.5), (-1, 1, 1), (-2, -1, -0.5)])
def test_scale_is_applied_once(renderer, scale):
    for tile in bake(plain(sphere(), scale=scale), renderer=renderer, layout="oct", grid=4, tile=64).tiles:
        assert tile.area == pytest.approx(
            np.pi * abs(np.prod(scale)) * np.linalg.norm(tile.direction / scale), rel=0.01
        )
        inside = tile.coverage == 1
        exact = unit(tile.positions[inside] / np.square(scale))
        assert np.median(degrees_between(tile.normal[inside], exact)) < 1
        assert (tile.normal[inside] @ tile.direction).min() > 0


@pytest.mark.parametrize("grey", [1, 30, 128, 254])
def test_a_grey_stays_that_grey(renderer, grey):
    atlas = bake(model_of(card(), image=np.full((256, 256, 3), grey)), renderer=renderer, **FRONT)
    assert (atlas.maps["diffuse"][..., :3] == grey).all()


@pytest.mark.parametrize("samples, size", [(1, 512), (16, 512), (16, 1001), (64, 1024)])
def test_a_fine_checker_averages_in_linear_light(renderer, samples, size):
    checker = np.indices((size, size)).sum(axis=0) % 2 * 255
    tile = bake(model_of(card(), image=checker), renderer=renderer, samples=samples, **FRONT).front
    assert np.abs(tile.diffuse[tile.coverage == 1][:, :3] - 187.5).max() < 3


@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_a_sphere_has_exact_normals_and_depth(renderer, fit):
    model = plain(sphere(), translation=[5, -3, 2], rotation=turn((1, 1, 0), 40))
    for tile in bake(model, renderer=renderer, layout="oct", grid=5, tile=64, fit=fit).tiles:
        inside = tile.coverage == 1
        points = tile.positions[inside] - [5, -3, 2]
        assert degrees_between(tile.normal[inside], points).max() < 1
        assert np.abs(np.linalg.norm(points, axis=1) - 1).max() < 0.2 * tile.texel_size


@pytest.mark.parametrize("mode, hidden, size", itertools.product(["MASK", "BLEND"], [0, 255], [16, 750]))
def test_hidden_texels_leave_no_halo(renderer, mode, hidden, size):
    image, _ = dots(size, 16, 5)
    image[..., :3] = np.where(image[..., 3:] > 0, [40, 160, 70], hidden)
    atlas = bake(model_of(card(), image=image, alphaMode=mode, doubleSided=True), renderer=renderer, grid=4, tile=48)
    for tile in atlas.tiles:
        assert not tile.coverage.any() or np.abs(tile.diffuse[..., :3].astype(int) - [40, 160, 70]).max() <= 1


def test_a_second_bake_owes_nothing_to_the_first(renderer):
    bake(plain(sphere(8)), renderer=renderer, grid=4, tile=40)
    for color in ([255, 0, 0], [0, 0, 255]):
        model = model_of(box(), image=[[color]])
        assert bake(model, renderer=renderer, **SMALL).same_maps(
            bake(model, f"{color}/a.json", renderer=renderer, **SMALL)
        )
