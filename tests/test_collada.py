"""COLLADA, as SketchUp, 3ds Max, Maya and Blender write it."""

from pathlib import Path

import numpy as np
import pytest

from support.collada import QUAD, SQUARE, TEXTURED, dae, shifted, skinned, source, words
from support.shapes import BLUE, FRONT, GREEN, RED, WHITE, corner_colors
from support.tool import bake, box_of, report, warning_codes


def front(model):
    return bake(model, strict=True, **FRONT).front


@pytest.mark.parametrize("sets, bound_set", [((0,), 0), ((1,), 0), ((0,), 1), ((0, 3), 3)])
def test_a_texture_takes_its_bound_uv_set_or_the_only_one(sets, bound_set):
    assert corner_colors(front(dae(TEXTURED.format(""), sets=sets, bound_set=bound_set))) == [RED, GREEN, BLUE, WHITE]


def test_mayas_placement_of_a_texture():
    moved = TEXTURED.format("<extra><technique><offsetU>0.5</offsetU></technique></extra>")
    assert corner_colors(front(dae(moved))) == [GREEN, RED, WHITE, BLUE]


@pytest.mark.parametrize("tool, red", [("SketchUp 21", 51), ("OpenCOLLADA for 3ds Max", 51), ("Blender 3.3", 124)])
@pytest.mark.parametrize("text", ["0.2 0 1 1", "\n\t0.2 0 1 1\n", "0,2 0,0 1,0 1,0"])
def test_colours_are_srgb_but_for_blenders(tool, red, text):
    model = dae(f"<diffuse><color>{text}</color></diffuse>", tool=tool)
    assert front(model).color_at((0, 0, 0)) == [red, 0, 255, 255]


@pytest.mark.parametrize(
    "tool, rule, color, amount, opacity",
    [
        ("Blender 3.3", ' opaque="A_ONE"', "0 0 0 0.25", 1, 0.25),
        ("SketchUp 21", ' opaque="RGB_ZERO"', "0.75 0.75 0.75 1", 1, 0.25),
        ("OpenCOLLADA2011", ' opaque="RGB_ZERO"', "0 0 0 1", 1, 1),
        ("Google SketchUp 6", "", "1 1 1 1", 0.75, 0.25),
        ("Google SketchUp 6", "", "1 1 1 1", 0, 1),
        ("MeshLab", "", "0 0 0 1", 0, 1),
    ],
)
def test_each_way_to_write_transparency(tool, rule, color, amount, opacity):
    shading = (
        f"<transparent{rule}><color>{color}</color></transparent><transparency><float>{amount}</float></transparency>"
    )
    assert report("inspect", dae(shading, tool=tool))["materials"][0]["opacity"] == pytest.approx(opacity)


def test_a_texture_that_is_not_used_is_named():
    assert warning_codes(dae('<specular><texture texture="sampler"/></specular>')) == ["not-baked"]


@pytest.mark.parametrize("seed", range(3))
def test_a_wall_keeps_its_windows(seed):
    chance = np.random.default_rng(seed)
    middles = [(x, y, 0) for x in np.linspace(-0.8, 0.8, 6) for y in (-0.6, 0, 0.6) if chance.random() < 0.8]
    windows = [np.roll(SQUARE[:: chance.choice([1, -1])], chance.integers(4), 0) / 10 + each for each in middles]
    holes = "".join(f"<h>{words(np.arange(4) + 4 + 4 * index)}</h>" for index in range(len(windows)))
    faces = '<polygons material="front">{inputs}<ph><p>0 1 2 3</p>' + holes + "</ph></polygons>"
    model = dae(faces=faces, points=np.concatenate([SQUARE, *windows]))
    tile = bake(model, **{**FRONT, "tile": 256}, material="*:double-sided=false").front
    assert tile.area == pytest.approx(4 - 0.04 * len(windows), abs=0.03)
    assert {tile.color_at(middle)[3] for middle in middles} == {0}


@pytest.mark.parametrize("kind, order", [("tristrips", "0 1 3 2"), ("trifans", "0 1 2 3"), ("polygons", "0 1 2 3")])
def test_other_lists_of_faces(kind, order):
    model = dae(faces=f'<{kind} material="front">{{inputs}}<p>{order}</p></{kind}>')
    assert bake(model, material="*:double-sided=false", **FRONT).front.area == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize("order", ["3 2 1 0", "0 3 2 1"], ids=["other diagonal", "same diagonal"])
def test_doubled_faces_show_a_material_on_each_side(order):
    lone = [(x + 3, y, z) for x, y, z in SQUARE]
    faces = QUAD.replace("4<", "4 4<").replace("2 3<", "2 3 4 5 6 7<")
    faces += QUAD.replace("front", "back").replace("0 1 2 3", order)
    model = dae("<diffuse><color>1 0 0 1</color></diffuse>", faces, SQUARE + lone)
    atlas = bake(model, strict=True, **{**FRONT, "views": 2})
    assert corner_colors(atlas.front) == [RED] * 4
    assert corner_colors(atlas.facing([0, 0, -1])) == [BLUE] * 4
    assert atlas.facing([0, 0, -1]).color_at((3, 0, 0)) == RED
    assert [note["code"] for note in report("inspect", model)["notes"]] == ["doubled-faces"]


def test_a_flipped_face_among_others_is_not_doubled():
    faces = '<triangles material="front">{inputs}<p>0 1 4 1 2 4 2 3 4 0 3 4</p></triangles>'
    assert front(dae(faces=faces, points=[*SQUARE, (0, 0, 0)])).area == pytest.approx(4, abs=0.05)


def test_nodes_are_used_again_and_may_be_hidden():
    library = '<library_nodes><node id="part"><scale>2 1 1</scale><instance_geometry url="#g"/></node></library_nodes>'
    use = '<node name="{}"><translate>{} 0 0</translate><rotate>0 0 1 90</rotate><instance_node url="#part"/>{}</node>'
    hidden = "<extra><technique><visibility>0</visibility></technique></extra>"
    nodes = use.format("a", 0, "") + use.format("b", 2, "") + use.format("c", 4, hidden)
    assert box_of(dae(nodes=nodes, more=library)) == [[-1, -2, 0], [3, 2, 0]]
    assert box_of("model.dae", node="b", node_space="own") == [[-2, -1, 0], [2, 1, 0]]


@pytest.mark.parametrize(
    "transform, target, values",
    [
        ('<translate sid="t">1 0 0</translate>', "t.X", [1, 9]),
        ('<translate sid="t">1 0 0</translate>', "t", [(1, 0, 0), (9, 0, 0)]),
        (f'<matrix sid="t">{words(shifted(1))}</matrix>', "t", [shifted(1), shifted(9)]),
    ],
    ids=["member", "vector", "matrix"],
)
def test_an_animation_moves_a_skin(transform, target, values):
    model = skinned(transform, target, values)
    assert report("inspect", model)["animationSeconds"] == [2]
    assert box_of(model) == [[-1, -1, 0], [1, 1, 0]]
    assert box_of(model, animation="stretch", time=0.5) == [[-1, -1, 0], [3, 1, 0]]


def test_a_morph_has_its_saved_weight():
    more = f"""<library_geometries><geometry id="large"><mesh>{source("q", np.multiply(SQUARE, 5))}
<vertices><input semantic="POSITION" source="#q"/></vertices></mesh></geometry></library_geometries>
<library_controllers><controller id="c"><morph source="#g">{source("targets", ["large"], "IDREF_array")}
{source("weights", [0.25])}<targets><input semantic="MORPH_TARGET" source="#targets"/>
<input semantic="MORPH_WEIGHT" source="#weights"/></targets></morph></controller></library_controllers>"""
    assert box_of(dae(nodes='<node><instance_controller url="#c"/></node>', more=more))[1] == [2, 2, 0]


def test_a_skew_leans_the_top_over():
    model = dae(nodes='<node><skew>45 0 1 0 1 0 0</skew><instance_geometry url="#g"/></node>')
    assert np.ravel(box_of(model)) == pytest.approx([-2, -1, 0, 2, 1, 0])
    assert front(model).color_at((1.5, 0.8, 0))[3] == 255


def test_a_declared_encoding_is_followed():
    model = Path(dae(TEXTURED.format("")))
    Path("wall.png").rename("façade.png")
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + model.read_text().replace("wall.png", "façade.png")
    model.write_bytes(text.encode("latin1"))
    assert corner_colors(front(model)) == [RED, GREEN, BLUE, WHITE]
