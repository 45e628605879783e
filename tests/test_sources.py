"""Starting from what people have: models, folders and piped lists, with a job's keys as flags."""

import json
import shutil
from pathlib import Path

import pytest

from support.atlas import Atlas
from support.fbx import Fbx
from support.levels import QUICK
from support.shapes import box, card, plain
from support.tool import SMALL, TREE, bake, job_list, report, run, snapshot, validate

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def put(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".obj":
            path.write_text(TRIANGLE)
        elif path.suffix == ".csv":
            path.write_text("x,y,z\n0,0,0\n5,0,0\n")
        else:
            path.write_bytes(Path(plain().save(".scratch.glb")).read_bytes())


def outputs_of(found):
    return {job["model"]: job["output"] for job in found["jobs"]}


def row_of_boxes(path, gap):
    scene = Fbx()
    for number, name in enumerate(["Oak", "Elm"]):
        scene.node(name, scene.geometry(box()), **{"Lcl Translation": (number * gap, 0.0, 0.0)})
    scene.save(path)


def test_a_folder_bakes_as_its_models_do_and_only_once():
    Path("models/trees").mkdir(parents=True)
    shutil.copy(TREE, "models/trees/oak.glb")
    put("models/ROCK.OBJ", "models/.hidden/a.glb", "models/._oak.glb", "models/readme.txt")
    Path("models/trees/loop").symlink_to(".")
    found = report("batch", "models", **SMALL)
    validate(found, "report")
    assert outputs_of(found) == {"models/ROCK.OBJ": "out/ROCK.json", "models/trees/oak.glb": "out/oak.json"}
    alone = bake("models/trees/oak.glb", "alone/oak.json", **SMALL)
    assert Atlas("out/oak.json").manifest["maps"] == alone.manifest["maps"]
    assert report("batch", "models/", **SMALL)["skipped"] == 2
    assert report("batch", "models/ROCK.OBJ", "models/trees", "./models", "-o", "out", **SMALL)["skipped"] == 2


def test_each_model_gets_a_name_of_its_own_and_one_format():
    put("a/glTF/oak.glb", "a/OBJ format/Oak.obj", "a/fir/scene.gltf", "a/elm/scene.glb", "a/x/rock.obj", "a/y/Rock.glb")
    found = report("batch", "a", **SMALL)
    assert outputs_of(found) == {
        "a/elm/scene.glb": "out/elm.json",
        "a/fir/scene.gltf": "out/fir.json",
        "a/glTF/oak.glb": "out/oak.json",
        "a/x/rock.obj": "out/x-rock.json",
        "a/y/Rock.glb": "out/y-Rock.json",
    }
    (note,) = found["notes"]
    assert note["code"] == "models-left-out" and "Oak.obj" in note["message"]


def test_odd_names_stay_names():
    put("[a,b]/one.obj", "-two.obj", "é.obj")
    assert report("batch", "é.obj", "[a,b]", **SMALL)["baked"] == 2
    run("batch", "--grid=3", "--tile=32", "--", "é.obj", "-two.obj")
    assert Path("out/-two.json").exists()


def test_a_folder_that_holds_its_outputs_packs_the_same_again():
    put("models/oak.glb", "models/rock.obj")
    for output in ("models/game", "elsewhere"):
        found = report("pack", "models", "-o", output, "--near-meshes", "--for", "threejs", **SMALL)
        assert sorted(asset["name"] for asset in found["assets"]) == ["oak", "rock"]
    assert Path("elsewhere/models.json").exists() and Path("elsewhere/.models.bakes/oak.json").exists()
    assert (
        report("pack", "models/oak.glb", "models/rock.obj", "-o", "c", bakes="elsewhere/.models.bakes", **SMALL)[
            "baked"
        ]
        == 0
    )
    assert Path("c/pack.json").exists()


def test_a_bad_model_fails_only_its_job():
    put("models/good.obj")
    Path("models/bad.glb").write_text("")
    assert [job["status"] for job in report("batch", "models", expect=3, **SMALL)["jobs"]] == ["failed", "baked"]
    done = run("inspect", "models", "--job-list", expect=3)
    assert len(json.loads(done.stdout)["jobs"]) == 2 and "bad.glb: error" in done.stderr


def test_files_that_nobody_named_are_not_replaced():
    put("models/oak.obj")
    Path("out").mkdir()
    Path("out/oak.json").write_text('{"mine": true}')
    Path("art").mkdir()
    Path("art/oak.normal.png").write_text("mine")
    before = snapshot(".")
    for output in ("out", "models", "art"):
        assert "[output-is-input]" in run("batch", "models", "-o", output, expect=2).stderr
    assert snapshot(".") == before
    run("batch", "-", stdin=run("inspect", "models", "--job-list").stdout, **SMALL)
    assert before.items() < snapshot(".").items()


def test_names_differ_by_folders_and_exports_are_not_models():
    put("m/a/x/oak.obj", "m/b/x/oak.obj", "m/obj_trees/01.obj", "m/stl_rocks/01.glb")
    names = ["out/a-x-oak.json", "out/b-x-oak.json", "out/obj_trees-01.json", "out/stl_rocks-01.json"]
    assert list(outputs_of(report("batch", "m", **SMALL)).values()) == names
    run("export", names[3], "-o", "m/cards", "--for", "gltf")
    assert list(outputs_of(report("batch", "m", **SMALL)).values()) == names


@pytest.mark.parametrize("more", ["", "o Rock\nv 9 0 0\nv 9 1 0\nv 9 0 1\nv 8 3 0\nf 4 5 6\nf 4 5 7\n"])
def test_faces_with_no_name_are_an_object_of_a_scene(more):
    Path("scene.obj").write_text(TRIANGLE + more)
    found = report("level", "scene.obj", "-o", "game", **QUICK)
    validate(found, "report")
    assert found["instances"] == len(found["assets"]) == (2 if more else 1)
    assert report("level", "scene.obj", "-o", "game", **QUICK)["baked"] == 0
    run("check", "game/scene.json", "scene.obj", asset="asset")


@pytest.mark.parametrize(
    "words, status, phrase",
    [
        (["batch", "empty"], 3, "empty: error: holds no glTF"),
        (["batch", "jobs.json", "m/oak.obj"], 2, "give either one list"),
        (["batch", "jobs.json", "-o", "a"], 2, "--output applies only"),
        (["batch", "-"], 3, "standard input: error: is empty"),
        (["batch", "m", "--grid", "many"], 2, "impostor: error: --grid cannot be"),
        (["pack", "jobs.json", "-o", "a", "--bakes", "b"], 2, "--bakes applies only"),
        (["level", "m", "-o", "a"], 3, '"m/oak.csv"'),
        (["level", "m/oak.obj", "-o", "a", "--frames", "2"], 2, "not a scene"),
        (["level", "m/oak.obj", "oak.csv", "-o", "a"], 2, "oak.csv: error: does not say which model"),
        (["batch", "m", "-o", "a.json"], 2, "is a folder"),
        (["bake", "m", "-o", "a"], 3, "`impostor batch`"),
        (["pack", "m", "-o", "a", "--budget", "16", "--screen-size", "8"], 6, "--budget 16MB"),
        (["inspect", "m"], 2, "add --job-list"),
    ],
    ids=str,
)
def test_what_cannot_be_meant_is_refused_in_one_line(words, status, phrase):
    Path("empty").mkdir()
    put("m/oak.obj")
    job_list([{"model": "m/oak.obj", "output": "oak"}])
    (line,) = run(*words, expect=status).stderr.splitlines()
    assert phrase in line


def test_a_printed_list_can_be_piped_and_splits_only_what_stands_apart():
    put("models/rock.obj", "models/rock.csv")
    row_of_boxes("models/grove.fbx", 5.0)
    row_of_boxes("models/cart.fbx", 0.5)
    listed = run("inspect", "models", "--job-list").stdout
    validate(json.loads(listed), "jobs")
    assert [Path(job["output"]).stem for job in json.loads(listed)["jobs"]] == [
        "cart",
        "grove-Oak",
        "grove-Elm",
        "rock",
    ]
    assert json.loads(listed)["jobs"][3]["instances"] == "models/rock.csv"
    assert report("batch", "-", stdin=listed, **SMALL)["baked"] == 4
    packed = report("pack", "-", "-o", "game", stdin=listed, depfile="pack.d", **SMALL)
    assert (packed["baked"], len(packed["assets"])) == (0, 4)
    named = {word.rstrip(":") for word in Path("pack.d").read_text().split()}
    assert named == {"game/pack.json", "\\", "models/cart.fbx", "models/grove.fbx", "models/rock.obj"}


@pytest.mark.parametrize("command", ["batch", "pack", "level"])
def test_a_row_of_different_models_is_not_baked_as_one_in_silence(command):
    put("models/grove.csv", "models/cart.csv", "models/fence.csv")
    for name, gap in (("grove", 5.0), ("cart", 0.2)):
        scene = Fbx()
        scene.node("Rock", scene.geometry(box()))
        scene.node("Bush", scene.geometry(card()), **{"Lcl Translation": (gap, 0.0, 0.0)})
        scene.save(f"models/{name}.fbx")
    row_of_boxes("models/fence.fbx", 5.0)
    options = {"for": "threejs", **QUICK} if command == "level" else SMALL
    printed = run(command, "models", "-o", "game", **options).stderr
    (note,) = [line for line in printed.splitlines() if "[several-assets]" in line]
    assert note.startswith("models/grove.fbx: note: holds 2 objects")
    listed = job_list([{"model": "models/grove.fbx", "output": "whole"}])
    assert "several-assets" not in run("batch", listed, **SMALL).stderr


def test_flags_override_every_job_of_a_pack():
    plain(card()).save("model.glb")
    Path("own.json").write_text('{"grid": 5, "tile": 16}')
    jobs = job_list([{"model": "model.glb", "output": "a", "grid": 2}, {"model": "model.glb", "output": "b"}])
    found = report("pack", jobs, "-o", "game", settings="own.json", grid=4)
    assert [(asset["layout"]["rows"], asset["tile"]) for asset in found["assets"]] == [(4, [16, 16])] * 2
    assert "own.json" in [each["path"] for each in found["inputs"]]
    assert report("batch", jobs, layout="ring", views=4)["baked"] == 2  # Their grids then have no use.


def test_a_level_of_a_folder_places_each_model_by_its_csv_file():
    put("wood.v2/oak.glb", "wood.v2/oak.csv", "wood.v2/rock.obj", "wood.v2/rock.csv", "wood.v2/unused.obj")
    found = report("level", "wood.v2", "-o", "game", weight=2, budget="1MB", **QUICK)
    assert found["instances"] == 4 and Path("game/wood.v2.json").exists()
    assert {asset["name"]: asset["weight"] for asset in found["assets"]} == {"oak": 2, "rock": 2}
    assert [note["message"] for note in found["notes"]] == ['left out for want of placements: "wood.v2/unused.obj"']
    assert report("level", "wood.v2/rock.obj", "-o", "alone", **QUICK)["instances"] == 2
    listed = run("inspect", "wood.v2/oak.glb", "wood.v2/rock.obj", "--job-list").stdout
    assert report("level", "-", "-o", "piped", stdin=listed, **QUICK)["instances"] == 4
    assert Path("piped/level.json").exists()
