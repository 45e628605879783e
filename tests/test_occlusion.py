"""`--ao`, on scenes whose answer is known."""

import numpy as np
import pytest

from support.gltf import Gltf
from support.shapes import FRONT, card, merged, plain, sphere
from support.tool import RENDERERS, SMALL, TREE, bake, report, snapshot

FLOOR = card((0, 0, 0), (10, 0, 0), (0, 0, -10))
TOP = {"layout": "ring", "views": 1, "tile": 128}


def occlusion_at(tile, point):
    return tile.pixels("orm")[tile.texel_at(point)][0] / 255


def test_a_lone_sphere_is_open_everywhere():
    orm = bake(plain(sphere(), scale=[1, 2, -3]), ao=True, **SMALL).maps["orm"]
    assert orm[..., 3].any()
    assert (orm[..., 0] == 255).all()


@pytest.mark.parametrize("renderer", RENDERERS)
def test_a_wall_hides_half_the_sky_at_its_foot_from_either_side(renderer):
    wall = card((0, 10, 0), (10, 0, 0), (0, 10, 0))
    atlas = bake(plain(merged([FLOOR, wall])), ao=True, renderer=renderer, **TOP)
    above = atlas.facing((0, 1, 0))
    for distance in (0.3, -0.3):
        assert occlusion_at(above, (0, 0, distance)) == pytest.approx(0.5, abs=0.04)
    assert occlusion_at(atlas.front, (0, 0.3, 0)) == pytest.approx(0.5, abs=0.05)
    assert occlusion_at(above, (0, 0, 9)) > 0.7


def test_a_roof_hides_its_form_factor_but_for_its_cut_outs():
    def under(alpha):
        model = Gltf().add(card((0, 0, 0), (1, 0, 0), (0, 1, 0)))
        image = np.dstack([np.full((*alpha.shape, 3), 255), alpha]).astype(np.uint8)
        roof = model.material(texture=model.texture(image, magFilter=9728), alphaMode="MASK")
        model.add(card((0, 0, 1), (-1, 0, 0), (0, 1, 0)), roof)  # It faces the floor, so the camera sees through it.
        tile = bake(model, ao=True, **FRONT).front
        row, column = tile.texel_at((0, 0, 0))
        return tile.pixels("orm")[row - 4 : row + 4, column - 4 : column + 4, 0].mean() / 255

    hidden = 4 / np.pi * np.arctan(0.5**0.5) * 0.5**0.5  # By a square, from as far as half its side.
    assert under(np.full((1, 1), 255)) == pytest.approx(1 - hidden, abs=0.03)
    assert under(np.tile([255, 0], (1, 8))) == pytest.approx(1 - hidden / 2, abs=0.04)


def test_it_multiplies_the_materials_own_and_is_recorded():
    model = Gltf()
    model.add(sphere(), model.material(occlusionTexture=model.texture(np.full((2, 2, 4), 102, np.uint8))))
    atlas = bake(model, ao=True, **SMALL)
    assert np.unique(atlas.maps["orm"][..., 0]).tolist() == [102]
    assert bake(model, "again/atlas.json", settings=atlas.path).manifest["settings"]["ao"] is True


def test_it_is_the_same_on_every_instruction_set_and_thread_count():
    targets = report("doctor")["instructionSets"]
    for jobs, target in enumerate(targets, 1):
        atlas = bake(TREE, f"{target}/a.json", ao=True, jobs=jobs, env={"IMPOSTOR_SIMD": target}, **SMALL)
        assert snapshot(target) == snapshot(targets[0])
    assert 60 < atlas.maps["orm"][..., 0].mean() < 230
