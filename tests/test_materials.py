import itertools

import numpy as np
import pytest

from support.atlas import degrees_between, srgb_encode, unit
from support.gltf import CLAMP, MIRROR, NEAREST, REPEAT, Gltf, model_of
from support.shapes import BLUE, FRONT, GREEN, QUADRANTS, RED, WHITE, card, corner_colors, merged, turn
from support.tool import bake

BOTH_SIDES = {**FRONT, "views": 2}


def test_base_colour_is_factor_times_texture_times_vertex_colour():
    model = model_of(card(COLOR_0=[(1, 0.5, 0.25)] * 4), (0.5, 1, 1, 1), [[[188, 255, 255]]])
    assert bake(model, **FRONT).front.color_at((0, 0, 0))[:3] == pytest.approx(
        255 * srgb_encode([0.25, 0.5, 0.25]), abs=1
    )


def test_a_texture_is_upright():
    assert corner_colors(bake(model_of(card(), image=QUADRANTS), **FRONT).front) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize(
    "transform, expected",
    [
        ({"offset": [0.5, 0]}, [GREEN, RED, WHITE, BLUE]),
        ({"scale": [1, -1]}, [BLUE, WHITE, RED, GREEN]),
        ({"rotation": np.pi / 2}, [BLUE, RED, WHITE, GREEN]),
        ({"rotation": np.pi / 2, "scale": [0.4, 1], "offset": [0, 0.5]}, [RED, RED, GREEN, GREEN]),
        ({"texCoord": 1}, [WHITE] * 4),
    ],
)
def test_texture_transform(transform, expected):
    model = model_of(card(TEXCOORD_1=[(0.75, 0.75)] * 4), image=QUADRANTS)
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = {
        "KHR_texture_transform": transform
    }
    assert corner_colors(bake(model, **FRONT).front) == expected


@pytest.mark.parametrize("wrap, pattern", [(REPEAT, "abababab"), (CLAMP, "aaabbbbb"), (MIRROR, "baabbaab")])
@pytest.mark.parametrize("axis", [0, 1])
def test_wrap_modes_hold_for_colour_and_for_alpha(renderer, wrap, pattern, axis):
    shape = card()
    shape["TEXCOORD_0"] = np.array(shape["TEXCOORD_0"]) * 4 - 1
    image = np.array([[RED] * 8 + [[0, 255, 0, 0]] * 8]).swapaxes(0, axis)
    points = [(at, 0, 0) if axis == 0 else (0, -at, 0) for at in np.linspace(-0.875, 0.875, 8)]
    for mode, other in (("OPAQUE", GREEN), ("MASK", [255, 0, 0, 0])):
        model = model_of(shape, image=image, sampler={["wrapS", "wrapT"][axis]: wrap}, alphaMode=mode)
        tile = bake(model, renderer=renderer, **FRONT).front
        assert [tile.color_at(point) for point in points] == [RED if letter == "a" else other for letter in pattern]


def test_nearest_magnification_keeps_flat_texels(renderer):
    image = [[RED, [0, 255, 0, 0]]]
    sharp = {"magFilter": NEAREST, "wrapS": CLAMP}
    tile = bake(model_of(card(), image=image, sampler=sharp), renderer=renderer, **FRONT).front
    assert corner_colors(tile, 0.1) == [RED, GREEN] * 2
    for sampler, area in ((sharp, 2), ({"wrapS": CLAMP}, 2.8)):
        model = model_of(card(), image=image, sampler=sampler, alphaMode="MASK", alphaCutoff=0.1)
        assert bake(model, renderer=renderer, **FRONT).front.area == pytest.approx(area, rel=0.02)


@pytest.mark.parametrize("wrap", [REPEAT, CLAMP, MIRROR])
@pytest.mark.parametrize("width, tile", [(20, 512), (300, 512), (300, 48)])
def test_skipping_clear_texture_loses_no_speck(wrap, width, tile):
    """Nothing of a texture can be skipped once an unseen card uses it with a cut-off near 0."""
    random = np.random.default_rng(3)
    image = np.zeros((211, width, 4), np.uint8)
    image[random.integers(0, 211, 60), random.integers(0, width, 60)] = 30
    image[0, 5] = image[100, -1] = image[70, 10] = 255
    uvs = [(-0.3, 1.0), (1.0, 1.3), (1.3, 0.0), (0.0, -0.3)]
    alphas = []
    for unseen_cutoff in (1, 0.001):
        model = Gltf()
        texture = model.texture(image, wrapS=wrap, wrapT=wrap)
        for shape, cutoff in ((card(TEXCOORD_0=uvs), 0.02), (card((0, 0, 0), (-1, 0, 0)), unseen_cutoff)):
            model.add(shape, model.material(texture=texture, alphaMode="MASK", alphaCutoff=cutoff))
        alphas.append(bake(model, **{**FRONT, "tile": tile}).maps["diffuse"][..., 3])
    assert 0 < alphas[0].mean() < 20
    assert np.array_equal(*alphas)


def test_alpha_is_factor_times_texture_times_vertex_alpha(renderer):
    shape = card(COLOR_0=[(1, 1, 1, 0), (1, 1, 1, 1), (1, 1, 1, 1), (1, 1, 1, 0)])
    for mode, area in (("OPAQUE", 4), ("MASK", 1), ("BLEND", 0.8)):
        model = model_of(shape, (1, 1, 1, 0.5), [[[255, 255, 255, 204]]], alphaMode=mode, alphaCutoff=0.3)
        assert bake(model, renderer=renderer, **FRONT).front.area == pytest.approx(area, rel=0.02)


@pytest.mark.parametrize("samples", [1, 4, 16, 64])
def test_blend_layers_composite(renderer, samples):
    model = Gltf()
    model.add(card((0, 0, 0.1)), model.material((1, 0, 0, 0.5), alphaMode="BLEND"))
    model.add(card(), model.material((0, 0, 1, 0.5), alphaMode="BLEND"))
    tile = bake(model, renderer=renderer, samples=samples, **{**FRONT, "tile": 256}).front
    assert tile.area == pytest.approx(3, rel=0.015)
    share_in_front = ((tile.height + 0.05) / 0.1 * tile.coverage).sum() / tile.coverage.sum()
    assert share_in_front == pytest.approx(2 / 3, abs=0.01)


def test_one_blend_layer_is_free_of_noise(renderer):
    shape = {"POSITION": [(-1, -1, 0), (1, -1, 0), (0, 1, 0)]}
    tile = bake(model_of(shape, (1, 1, 1, 0.25), alphaMode="BLEND"), renderer=renderer, **FRONT).front
    assert (tile.diffuse[32:44, 26:38, 3] == 64).all()


@pytest.mark.parametrize("indices", [[0, 1, 2, 0, 2, 3], [2, 0, 1, 3, 0, 2], [2, 1, 0, 3, 2, 0], [0, 1, 3, 1, 2, 3]])
def test_at_equal_depth_the_later_triangle_wins(renderer, indices):
    layers = [card(COLOR_0=[(1, 0, 0)] * 4)] * 40 + [card(COLOR_0=[(0, 1, 0)] * 4, indices=indices)]
    model = model_of(merged(layers), doubleSided=True)
    model.add(card((0.3, 0, 0), (0.4, 0, 0), (0, 0.4, 0)), model.material((0, 0, 1, 1), doubleSided=True))
    model.json["nodes"] = [{**node, "rotation": turn((0, 0, 1), 33)} for node in model.json["nodes"]]
    decal = (0.3 * np.cos(np.radians(33)), 0.3 * np.sin(np.radians(33)), 0)
    for tile in bake(model, renderer=renderer, layout="oct", grid=4, tile=48).tiles:
        assert not tile.diffuse[..., 0].any()
        inside = (np.linalg.norm(tile.positions - decal, axis=-1) < 0.15) & (tile.coverage == 1)
        assert (tile.diffuse[inside] == BLUE).all()


def test_back_faces_are_culled_or_flipped(renderer):
    shape = card(NORMAL=[(0.6, 0, 0.8)] * 4)
    assert not bake(model_of(shape), renderer=renderer, **BOTH_SIDES).facing([0, 0, -1]).coverage.any()
    atlas = bake(model_of(shape, doubleSided=True), renderer=renderer, **BOTH_SIDES)
    assert degrees_between(atlas.front.normal, (0.6, 0, 0.8)).max() < 0.5
    assert degrees_between(atlas.facing([0, 0, -1]).normal, (-0.6, 0, -0.8)).max() < 0.5


@pytest.mark.parametrize("has_tangents, mirrored_uvs, mirrored_node", itertools.product([False, True], repeat=3))
def test_normal_maps(has_tangents, mirrored_uvs, mirrored_node):
    shape = card(NORMAL=[(0, 0, 1)] * 4)
    u_sign = -1 if mirrored_uvs else 1
    shape["TEXCOORD_0"] = np.array(shape["TEXCOORD_0"]) * (u_sign, 1)
    if has_tangents:
        shape["TANGENT"] = [(u_sign, 0, 0, u_sign)] * 4
    model = Gltf()
    texture = {**model.texture([[[204, 166, 222]]]), "scale": 0.5}
    model.add(shape, model.material(normalTexture=texture, doubleSided=True), scale=[-3 if mirrored_node else 3, 1, 1])
    expected = unit([0.3 * u_sign * (-1 if mirrored_node else 1), 0.151, 0.741])
    atlas = bake(model, **BOTH_SIDES)
    assert degrees_between(atlas.front.normal, expected).max() < 0.5
    assert degrees_between(atlas.facing([0, 0, -1]).normal, -expected).max() < 0.5


def test_normals_that_cancel_become_the_view_direction():
    strips = [card((x / 16, 0, 0), (1 / 32, 0, 0), NORMAL=[(1 - 2 * (x % 2), 0, 0)] * 4) for x in range(32)]
    tile = bake(model_of(merged(strips)), **{**FRONT, "tile": 20}, fit="tight").front
    assert degrees_between(tile.normal, (0, 0, 1)).max() < 0.5


def test_quantised_attributes():
    shape = card(NORMAL=np.int8([(0, 90, 90)] * 4), COLOR_0=np.uint8([(255, 255, 255, 255)] * 4))
    shape["POSITION"] = np.int16(np.array(shape["POSITION"]) * 32767)
    shape["TEXCOORD_0"] = np.uint16(np.array(shape["TEXCOORD_0"]) * 65535)
    model = model_of(shape, image=QUADRANTS)
    model.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    atlas = bake(model, **FRONT)
    assert atlas.manifest["bounds"]["max"] == [1, 1, 0]
    assert corner_colors(atlas.front) == [RED, GREEN, BLUE, WHITE]
    assert degrees_between(atlas.front.normal, (0, 1, 1)).max() < 0.5


def test_thin_triangles_take_no_colour_from_outside_their_uvs():
    image = np.full((512, 512, 4), RED, np.uint8)
    image[:, 250:262] = GREEN
    uvs = [(0.492, 1), (0.508, 1), (0.508, 0), (0.492, 0)]
    tile = bake(model_of(card(TEXCOORD_0=uvs), image=image), **{**FRONT, "tile": 8}).front
    assert np.abs(tile.diffuse[..., :3].astype(int) - GREEN[:3]).max() <= 40
