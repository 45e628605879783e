import numpy as np
import pytest

from support import features
from support.gltf import Gltf, model_of
from support.shapes import QUADRANTS, RED, box, card, merged, plain, sphere
from support.tool import SMALL, TREE, WELL, bake, refused, report, run, warning_codes

HALF_CUT_OUT = np.array([[RED, [0, 0, 0, 0]]]).repeat(8, axis=1)


def test_what_inspect_lists():
    found = report("inspect", TREE)
    assert found["triangles"] == 11576 == sum(material["triangles"] for material in found["materials"])
    assert [(node["name"], node["depth"]) for node in found["nodes"]] == [
        ("Tree", 0),
        ("Trunk", 1),
        ("Branches", 1),
        ("Crown", 1),
    ]
    assert found["nodes"][0]["triangles"] == 11576
    assert [(material["name"], material["alphaMode"]) for material in found["materials"]] == [
        ("Bark", "OPAQUE"),
        ("Leaves", "MASK"),
    ]
    assert found["bounds"] == bake(TREE, **SMALL).manifest["bounds"]
    text = run("inspect", TREE).stdout
    assert all(phrase in text for phrase in ("11576", '"Crown"', "MASK at 0.5", "bounds:", str(TREE)))
    assert report("inspect", features.with_variants().save("model.glb"))["variants"] == ["spring", "winter"]


def with_normals(change):
    shape = sphere(8)
    return plain({**shape, "NORMAL": change(shape["NORMAL"])})


@pytest.mark.parametrize(
    "code, make",
    [
        ("mask-without-alpha", lambda: model_of(card(), image=QUADRANTS, alphaMode="MASK")),
        ("opaque-with-cut-outs", lambda: model_of(card(), image=HALF_CUT_OUT)),
        ("normals-disagree", lambda: with_normals(np.negative)),
        ("normals-disagree", lambda: with_normals(lambda normals: normals[:, [0, 2, 1]] * (1, -1, 1))),
        ("stray-part", lambda: plain(sphere(8)).add(box((0, 40, 0)))),
        ("missing-uvs", lambda: model_of(sphere(8), image=QUADRANTS)),
        ("non-finite-attribute", lambda: plain(card(NORMAL=[(0, 0, np.nan)] * 4))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_warnings(code, make):
    assert warning_codes(make()) == [code]
    assert f"[{code}]" in run("bake", "model.glb", "-o", "a.json", **SMALL).stderr
    refused("model.glb", "strict", "model.glb", strict=True)
    assert report("inspect", "model.glb", strict=True, expect=3)["warnings"][0]["code"] == code


def test_the_stray_part_is_named():
    assert (
        "Lamp" in run("inspect", plain(sphere(8), name="Tree").add(box((-40, 0, 0)), name="Lamp").save("m.glb")).stderr
    )


def test_sound_models_get_no_warning():
    random = np.random.default_rng(2)
    centers = random.normal(size=(200, 3))
    outwards = merged([card(center, *random.normal(size=(2, 3)) * 0.2, NORMAL=[center] * 4) for center in centers])
    skywards = {**outwards, "NORMAL": [(0, 1, 0)] * 800}
    shared_image = Gltf()
    bark = card(TEXCOORD_0=[(0.1, 1), (0.4, 1), (0.4, 0), (0.1, 0)])
    shared_image.add(bark, shared_image.material(texture=shared_image.texture(HALF_CUT_OUT)))
    for model in (TREE, WELL, plain(outwards), plain(skywards), shared_image, plain().add(box((4, 0, 0)))):
        assert warning_codes(model) == []


def test_one_fault_in_many_parts_does_not_flood():
    model = plain()
    for _ in range(50):
        model.node(mesh=model.mesh(card(), mode=0))
    assert len(warning_codes(model)) == 8
