"""Wind and hooks: what a bake finds, and both sides of the swap in three.js. `-s` prints docs/effects.md's figures."""

import json

import numpy as np
import pytest

from support.exported import export
from support.game import area, brightness, middle, on_stage, overlap
from support.gltf import Gltf, model_of
from support.levels import QUICK, level
from support.packs import pack
from support.shapes import box, sphere
from support.tool import CORPUS, REFERENCE_MODELS, TREE, WELL, bake, job_list, run

SLOW = pytest.mark.slow
SIDES = ("mesh", "card")
TINY = {"grid": 2, "tile": 16}
GREEN, BROWN = [0.05, 0.3, 0.04], [0.2, 0.1, 0.05]


def plant_of(model, **options):
    return bake(model, **TINY, **options).manifest.get("plant", {"stiffness": 1, "foliage": [0, 0, 0, 0]})


def foliage_of(plant, color):
    return np.clip(np.dot(plant["foliage"][:3], color) / sum(color) + plant["foliage"][3], 0, 1)


def two_parts(name, crown, colors=(GREEN, BROWN)):
    """A crown on a trunk, as an OBJ file with that name for the whole, and for the crown's material."""
    lines, start = ["mtllib parts.mtl", f"o {name}"], 1
    for material, shape in [(crown, box((0, 3, 0))), ("second", box((0, 1, 0), (0.2, 1, 0.2)))]:
        lines += [f"v {x} {y} {z}" for x, y, z in shape["POSITION"]] + [f"usemtl {material}"]
        lines += ["f {} {} {}".format(*(corners + start)) for corners in np.reshape(shape["indices"], (-1, 3))]
        start += len(shape["POSITION"])
    with open("parts.obj", "w") as obj, open("parts.mtl", "w") as mtl:
        obj.write("\n".join(lines))
        for material, color in zip((crown, "second"), np.array(colors) ** (1 / 2.2)):
            mtl.write("newmtl {}\nKd {} {} {}\n".format(material, *color))
    return "parts.obj"


@pytest.mark.parametrize(
    "name, crown, stiffness",
    [("Thing", "OakLeaves", 0.5), ("tree_02", "first", 0.5), ("street", "first", 1), ("rock_large", "grass", 1)],
)
def test_plants_sway_and_other_green_things_do_not(name, crown, stiffness):
    plant = plant_of(two_parts(name, crown))
    assert plant["stiffness"] == stiffness
    for shade in (1, 0.1):
        assert foliage_of(plant, shade * np.array(GREEN) ** (1 / 2.2)) == (stiffness < 1)
        assert foliage_of(plant, shade * np.array(BROWN) ** (1 / 2.2)) == 0


def test_cut_out_leaves_need_no_name_and_the_user_has_the_last_word():
    assert [plant_of(model)["stiffness"] for model in (TREE, WELL, model_of(box()))] == [0.5, 1, 1]
    assert plant_of(TREE, stiffness=1)["stiffness"] == 1
    atlas = bake(WELL, stiffness=0.25, **TINY)
    low, high = (atlas.manifest["bounds"][end][1] for end in ("min", "max"))
    assert export(atlas).manifest["runtime"]["uniforms"]["impostorSway"] == pytest.approx([low, high - low, 0.075, 0])
    assert "--stiffness" in run("bake", WELL, output="x.json", stiffness=2, expect=2).stderr


def test_a_level_follows_a_name_that_makes_a_plant():
    for name, sways in [("Part", False), ("Bush", True)]:
        model = Gltf()
        model.add(sphere(8), model.material([*GREEN, 1]), name=name)
        made = level(model.save("scene.glb"), **QUICK)
        assert ("plant" in made.manifest["assets"][0]["frames"][0]) == sways


def test_a_damaged_plant_is_refused():
    atlas = bake(TREE, **TINY)
    atlas.path.write_text(json.dumps({**atlas.manifest, "plant": {**atlas.manifest["plant"], "stiffness": -1}}))
    assert "plant.stiffness" in run("export", atlas.path, output="export", expect=3).stderr


@pytest.mark.full
def test_the_corpus_s_trees_sway_and_its_props_stand():
    trees = [*CORPUS.glob("trees/*.glb"), *CORPUS.glob("trees/*/*.obj"), CORPUS / "props/flower_bushes.glb"]
    assert {plant_of(model)["stiffness"] for model in trees} == {0.5}
    assert {plant_of(REFERENCE_MODELS[name])["stiffness"] for name in ("castle", "truck")} == {1}


def across_the_swap(pictures, name, views, measure):
    mesh, card = (np.mean([measure(pictures[f"{name} {view} {side}"]) for view in range(views)]) for side in SIDES)
    return card / mesh


@pytest.mark.full
@pytest.mark.parametrize(
    "name, three",
    [
        ("tree", "three/module"),
        pytest.param("packed tree", "three/webgpu", marks=SLOW),
        *[pytest.param(name, "three/module", marks=SLOW) for name in ("pine", "broadleaf", "palm", "packed tree")],
        *[pytest.param("tree", three, marks=SLOW) for three in ("three-r170/module", "three-r180/webgpu")],
    ],
)
def test_wind_and_snow_are_alike_on_both_sides_of_the_swap(name, three):
    model, more = REFERENCE_MODELS.get(name, TREE), {}
    if name == "packed tree":
        jobs = [{"model": str(WELL), "output": "well.json"}]
        jobs += [{"model": str(TREE), "output": "tree.json", "grid": 12, "tile": 128}]
        entry = pack(job_list(jobs), target="threejs", near_meshes=True).path.with_suffix(".js")
        more = {"asset": "tree"}
    else:
        entry = export(bake(model), target="threejs", near_mesh=model).path.with_suffix(".js")
    views = [(0, 10), (100, 5), (200, 30), (290, 15)]
    pictures, _ = on_stage("weather.mjs", "drawWeather", entry, three, views=views, **more)
    calm, winter, crust = (
        np.array([across_the_swap(pictures, weather, len(views), measure) for measure in (area, brightness)])
        for weather in ("calm", "winter", "crust")
    )
    print(f"{name}, {three}: area and brightness {calm.round(3)}, in winter {winter.round(3)}, crust {crust.round(3)}")
    assert (abs(winter - 1) <= abs(calm - 1) + 0.03).all()
    assert brightness(pictures["winter 0 mesh"]) > 1.5 * brightness(pictures["calm 0 mesh"])

    def moved(before, after, weights=lambda picture: picture[..., 3]):
        start, end = ([middle(weights(pictures[f"{name} {side}"])) for side in SIDES] for name in (before, after))
        return np.subtract(end, start)

    def shade(picture):
        return (picture[0, 0, 0] - picture[:140, :, 0]).clip(0)

    shifts = {"gale": moved("calm 0", "gale"), "later": moved("gale", "later"), "sunk": moved("calm 0", "sunk")}
    if three != "three-r180/webgpu":  # There a near mesh casts no shadow.
        shifts["shadow"] = moved("still shadow", "blown shadow", shade)
    print({key: np.round(both, 1).tolist() for key, both in shifts.items()})
    for key, (mesh, card) in shifts.items():
        assert np.linalg.norm(mesh) > (0.3 if key == "later" else 2), key
        assert np.linalg.norm(card - mesh) < 0.3 + 0.25 * np.linalg.norm(mesh), key
    assert shifts["gale"][0][0] > 0 and shifts["sunk"][0][1] > 0
    matches = [overlap(*(pictures[f"{key} {side}"][..., 3] for side in SIDES)) for key in ("calm 0", "gale", "sunk")]
    assert min(matches) > matches[0] - 0.15

    # Foliage is red and the value is green, in an ambient light of 0.8.
    shown = [pictures[f"inputs {side}"] for side in SIDES]
    inputs = [picture.sum((0, 1))[:2] / area(picture) * np.pi / 0.8 for picture in shown]
    print(np.round(inputs, 3))
    assert inputs[0] == pytest.approx(inputs[1], abs=0.15)
    assert inputs[0][0] > 0.5 and inputs[0][1] == pytest.approx(0.5, abs=0.04)
