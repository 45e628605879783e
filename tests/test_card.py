import numpy as np
import pytest
from PIL import Image

from support.atlas import unit
from support.browser import node
from support.exported import export
from support.shapes import box, letter_f, merged, plain, sphere
from support.tool import LAYOUTS, SMALL, bake, report, run


def distance_outside(points, outline):
    """Negative inside an anticlockwise convex outline."""
    along = unit(np.roll(outline, -1, axis=0) - outline)
    return np.cross(points[:, None] - outline, along).max(axis=1)


@pytest.mark.parametrize("vertices", [3, 4, 8, 16])
@pytest.mark.native
def test_round_a_sphere_it_is_a_regular_polygon(vertices):
    card = export(bake(plain(sphere()), grid=8, pivot="center", samples=4), card_vertices=vertices).manifest["card"]
    x, y = np.transpose(card["outline"])
    area = (x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2
    regular = vertices * np.tan(np.pi / vertices)
    assert len(x) == vertices
    assert regular - 1e-4 < area < 1.25 * regular  # A margin, and the shear of the flat modes.
    assert card["saving"] == pytest.approx(1 - area / 4, abs=1e-4)


@pytest.mark.native
@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_holds_every_picture_of_a_tall_model_that_leans(layout):
    leaning = merged([box((5 + step / 8, step / 2, 3), (0.2, 0.25, 0.2)) for step in range(10)])
    atlas = bake(plain(leaning), layout=layout, fit="tight", tile=48)
    card = export(atlas).manifest["card"]
    outline, frame, pivot = np.array(card["outline"]), atlas.manifest["frame"], np.array(atlas.manifest["pivot"])
    random, gaps = np.random.default_rng(5), []
    for mode in ("nearest", "blend", "parallax", "march") * 8:
        angles = {"azimuth": random.uniform(0, 360), "elevation": random.uniform(-90 if "i" not in layout else 0, 90)}
        direction = np.array(report("render", atlas.path, "-o", "a.png", mode=mode, **angles)["direction"])
        right = unit(np.cross([0, 1, 0], direction))
        axes = np.array([right, np.cross(direction, right)])
        rows, columns = np.nonzero(np.array(Image.open("a.png"))[..., 3] > 2)
        drawn = np.stack([columns - 63.5, 63.5 - rows], -1) / 64 * frame["radius"]
        gaps.append(distance_outside(drawn, outline).max())
        corners = pivot + (outline + axes @ (frame["center"] - pivot)) @ axes
        assert (card["bounds"]["min"] <= corners.min(axis=0)).all()
        assert (corners.max(axis=0) <= card["bounds"]["max"]).all()
    assert -0.1 * frame["radius"] < max(gaps) <= 0 <= card["saving"]


@pytest.mark.native
def test_the_glb_is_the_outline_standing_at_the_pivot():
    atlas = bake(plain(letter_f()), grid=8, tile=32, samples=4)
    outline = np.array(export(atlas).manifest["card"]["outline"])
    seen = report("inspect", "export/atlas.card.glb", strict=True)
    assert seen["triangles"] == 6
    assert seen["bounds"]["min"] == pytest.approx(
        [*outline.min(axis=0) + atlas.manifest["frame"]["center"][:2], atlas.manifest["pivot"][2]], abs=1e-5
    )
    run("bake", "export/atlas.card.glb", "-o", "front.json", layout="ring", views=1, no_top=True)


@pytest.mark.full
def test_the_khronos_validator_finds_no_fault():
    export(bake(plain(letter_f()), **SMALL), card_vertices=5)
    issues = node("tests/engines/validate-gltf.mjs", "export/atlas.card.glb")
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues
