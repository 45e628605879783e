"""`impostor level`: finding a scene's objects, reading CSV files, and what it writes."""

import json
import resource
import shutil
from pathlib import Path

import numpy as np
import pytest

from support.fbx import Fbx
from support.gltf import Gltf, model_of
from support.levels import QUICK, forest_of, level, list_of, write_csv
from support.shapes import box, turn
from support.tool import WELL, report, run, snapshot, validate

RED, GREEN = (1, 0, 0, 1), (0, 1, 0, 1)
CORNERS = np.array(list(np.ndindex(2, 2, 2)), float)


def block(low, high):
    shape = box()
    points = np.array(shape["POSITION"], float)
    return {**shape, "POSITION": np.where(points > points.mean(axis=0), high, low)}


POST, CROWN = ((-0.2, 0, -0.2), (0.2, 2, 0.2)), ((-1, 1.8, -0.8), (1, 4, 0.8))


def corners_of(ends, matrix):
    return np.where(CORNERS, ends[1], ends[0]) @ matrix[:3, :3].T + matrix[:3, 3]


def matrix_of(position=(0, 0, 0), axis=(0, 1, 0), degrees=0, scale=1):
    cross = np.cross(np.eye(3), np.array(axis) / np.linalg.norm(axis))
    angle, matrix = np.radians(degrees), np.eye(4)
    matrix[:3, :3] = (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross) * scale
    matrix[:3, 3] = position
    return matrix


def placed(matrix):
    return {"matrix": list(matrix.T.ravel())}


def check_points(found, expected, within=2e-3):
    apart = np.linalg.norm(found[:, None] - np.reshape(expected, (-1, 3)), axis=-1)
    assert apart.shape[0] == apart.shape[1]
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < within


def scattered(count):
    random = np.random.default_rng(count)
    return [matrix_of((9 * index, 0, random.uniform(0, 50)), degrees=random.uniform(0, 360)) for index in range(count)]


def test_every_transform_is_kept():
    scene = Gltf()
    mesh = scene.mesh(block(*CROWN), scene.material())
    matrices = [
        matrix_of((5, 0, 0), degrees=70),
        matrix_of((20, 1, 3), (1, 0, 1), 25, 3),
        matrix_of((-30, 0, 0), degrees=10, scale=(-1, 1, 1)),
        matrix_of((0, 0, 4000), degrees=200, scale=(0.5, 2, 1)),
        matrix_of((0, 0, -40), scale=0.02),
    ]
    for index, matrix in enumerate(matrices):
        scene.node(mesh=mesh, name=f"Oak.{index:03}", **placed(matrix))
    stretched, turned = matrix_of((0, 9, 0), scale=(3, 1, 1)), matrix_of(degrees=40)  # Together they shear.
    scene.node(scene.node(**placed(stretched)), mesh=mesh, **placed(turned))
    made = level(scene.save("scene.glb"), **QUICK)
    assert made.counts == {"Oak": 6}
    assert made.report["instances"] == 6
    check_points(made.corners(), [corners_of(CROWN, matrix) for matrix in [*matrices, stretched @ turned]])


def gpu_instances(scene, matrices):
    yaws = [np.degrees(np.arctan2(matrix[0, 2], matrix[0, 0])) for matrix in matrices]
    attributes = {
        "TRANSLATION": scene.accessor([matrix[:3, 3] for matrix in matrices]),
        "ROTATION": scene.accessor([turn((0, 1, 0), yaw) for yaw in yaws]),
    }
    return {"extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}


def applied(shape, matrix):
    moved = {**shape, "POSITION": shape["POSITION"] @ matrix[:3, :3].T + matrix[:3, 3]}
    return moved | ({"NORMAL": np.array(shape["NORMAL"]) @ matrix[:3, :3].T} if "NORMAL" in shape else {})


def grove(way, matrices):
    """Trees of a post and a crown, in one of the ways that editors write them."""
    scene = Gltf()
    parts = [(block(*POST), RED), (block(*CROWN), GREEN)]
    post, crown = (scene.mesh(shape, scene.material(color)) for shape, color in parts)
    forest = scene.node(name="Forest")
    for mesh in (post, crown) if way == "gpu" else ():
        scene.node(forest, mesh=mesh, name="Tree", **gpu_instances(scene, matrices))
    for matrix in matrices if way != "gpu" else ():
        if way == "child":
            scene.node(scene.node(forest, mesh=post, name="Tree", **placed(matrix)), mesh=crown)
            continue
        parent = scene.node(forest, name="Tree", **placed(matrix)) if way in ("empty", "equal") else forest
        for mesh, (shape, color) in zip((post, crown), parts):
            if way in ("equal", "applied"):
                mesh = scene.mesh(applied(shape, matrix) if way == "applied" else shape, scene.material(color))
            scene.node(parent, mesh=mesh, name="Tree", **(placed(matrix) if way == "siblings" else {}))
    return scene


@pytest.mark.parametrize("way", ["child", "empty", "equal", "siblings", "gpu", "applied"])
def test_the_parts_of_a_tree_stay_together(way):
    matrices = scattered(12)
    made = level(grove(way, matrices).save("scene.glb"), **QUICK)
    assert made.counts == {"Tree": 12}
    check_points(made.centers, [(matrix @ [0, 2, 0, 1])[:3] for matrix in matrices])


def test_another_material_or_arrangement_is_another_asset():
    scene = Gltf()
    post = scene.mesh(block(*POST), scene.material(RED))
    crowns = [scene.mesh(block(*CROWN), scene.material(color)) for color in (GREEN, RED)]
    for place, (crown, rise) in enumerate([(0, 0), (0, 0), (1, 0), (0, -0.5)]):
        tree = scene.node(mesh=post, name="Tree", translation=[10 * place, 0, 0])
        scene.node(tree, mesh=crowns[crown], translation=[0, rise, 0])
    counts = level(scene.save("scene.glb"), **QUICK).counts
    assert (sorted(counts), sorted(counts.values())) == (["Tree", "Tree-2", "Tree-3"], [1, 1, 2])


def test_applied_transforms_are_found_again_far_from_the_origin():
    matrices = [matrix_of((1500 + 37.3 * index, 0, -900.7 * index), degrees=41 * index) for index in range(5)]
    assert level(grove("applied", matrices).save("scene.glb"), **QUICK).counts == {"Tree": 5}


def test_trees_that_stand_apart_under_one_node_are_not_one_object():
    scene = Gltf()
    meshes = {name: scene.mesh(block(*CROWN), scene.material(color)) for name, color in (("Oak", RED), ("Fir", GREEN))}
    for index in range(3):
        group = scene.node(name="Group", translation=[50 * index, 0, 0])
        for place, (name, mesh) in enumerate(meshes.items()):
            scene.node(group, mesh=mesh, name=name, translation=[place * (4 + index / 4), 0, 0])
    assert level(scene.save("scene.glb"), **QUICK).counts == {"Oak": 3, "Fir": 3}


@pytest.mark.parametrize("name, expected", [("Tree_0{}", ["Tree_00", "Tree_01"]), ("Tree", ["Tree", "Tree-2"])])
def test_deleting_an_object_leaves_each_name_with_its_model(name, expected):
    def save(first):
        scene = Gltf()
        meshes = [scene.mesh(block(*shape), scene.material(RED)) for shape in (POST, CROWN)]
        for index in range(first, 6):
            scene.node(mesh=meshes[index % 2], name=name.format(index % 2), translation=[10 * index, 0, 0])
        return scene.save("scene.glb")

    before, after = (level(save(first), **QUICK) for first in (0, 1))
    assert sorted(after.counts) == expected
    assert [after.frame_of(each)["bounds"] for each in expected] == [
        before.frame_of(each)["bounds"] for each in expected
    ]


def test_an_fbx_scene():
    scene = Fbx()
    shape, material = scene.geometry(block(*CROWN)), scene.material("bark")
    for index in range(5):
        moved = {"Lcl Translation": (10.0 * index, 0.0, 0.0), "Lcl Rotation": (0.0, 30.0 * index, 0.0)}
        scene.node(f"Oak ({index})", shape, material, **moved)
    scene.save("scene.fbx")
    made = level("scene.fbx", **QUICK)
    assert made.counts == {"Oak": 5}
    bounds = report("inspect", "scene.fbx")["bounds"]
    check_points(np.array([made.corners().min(axis=0), made.corners().max(axis=0)]), [bounds["min"], bounds["max"]])


def test_an_object_is_baked_as_it_stands_and_from_below_if_it_tumbles():
    lying = ((-50, -50, 0), (50, 50, 800))  # In centimetres, with +Z up.
    scene = Gltf()
    for name, color, tilts in (("Pole", RED, [0, 10, 0]), ("Log", GREEN, [0, 0, 100])):
        mesh = scene.mesh(block(*lying), scene.material(color))
        for index, tilt in enumerate(tilts):
            scene.node(
                mesh=mesh, name=name, **placed(matrix_of((20 * index, 0, 20 * mesh), (1, 0, 0), tilt - 90, 0.01))
            )
    made = level(scene.save("scene.glb"), **QUICK)
    assert made.frame_of("Pole")["bounds"]["max"][1] == pytest.approx(8, rel=0.5)
    assert [made.frame_of(name)["layout"]["type"] for name in ("Pole", "Log")] == ["hemi-oct", "oct"]


def hills(side):
    z, x = np.indices((9, 9)).reshape(2, -1)
    quads = [9 * row + column + np.array([0, 9, 1, 1, 9, 10]) for row, column in np.ndindex(8, 8)]
    return {"POSITION": np.column_stack([x, np.sin(x) * np.cos(z) / 2, z]) * side / 8, "indices": np.ravel(quads)}


@pytest.fixture
def town():
    scene = Gltf()
    grey = scene.material()
    land = scene.node(mesh=scene.mesh(hills(100), grey), name="Plane")
    crown = scene.mesh(block(*CROWN), grey)
    for matrix in scattered(4):
        scene.node(land, mesh=crown, name="Tree", **placed(matrix))
    scene.node(
        mesh=scene.mesh(block((0, 0, 0), (4, 0.3, 4)), scene.material(RED)), name="Road_01", translation=[0, 0, 60]
    )
    scene.node(
        mesh=scene.mesh(block((0, 0, 0), (3, 0.01, 3)), scene.material(GREEN)), name="Cube", translation=[9, 0, 60]
    )
    scene.node(mesh=scene.mesh(block(*POST), scene.material(RED)), name="Road sign", translation=[20, 0, 60])
    scene.node(mesh=crown, name="UCX_Tree")
    return scene.save("town.glb")


def test_ground_is_left_out_with_a_note(town):
    made = level(town, strict=True, **QUICK)
    assert made.counts == {"Tree": 4, "Road_sign": 1}
    reasons = {entry["name"]: entry["reason"] for entry in made.report["leftOut"]}
    assert reasons == {"Plane": "ground", "Road_01": "ground", "Cube": "ground", "UCX_Tree": "collider"}
    assert any('"Road_01"' in note["message"] and "--include" in note["remedy"] for note in made.report["notes"])
    assert "budget-chosen" in [note["code"] for note in made.report["notes"]]


@pytest.mark.parametrize(
    "options, names",
    [
        ({"include": "Road_0*"}, {"Tree", "Road_sign", "Road_01"}),
        ({"include": "Road*"}, {"Road_sign", "Road_01"}),
        ({"exclude": "*sign"}, {"Tree"}),
    ],
)
def test_include_and_exclude_overrule_that(town, options, names):
    assert set(level(town, **options, **QUICK).counts) == names


def test_a_name_alone_does_not_make_ground():
    scene = Gltf()
    walls, slab = (
        scene.mesh(block((0, low, 0), (10, high, 8)), scene.material()) for low, high in ((0.3, 4), (0, 0.3))
    )
    scene.node(mesh=walls, name="House_Lake", translation=[0, 0, 50])
    scene.node(scene.node(name="Road", translation=[0, 0, 90]), mesh=slab, name="default")
    scene.node(mesh=slab, name="Floor", translation=[0, 0, 120])
    for index in range(2):
        house = scene.node(name=f"House.00{index}", translation=[30 * index, 0, 0])
        scene.node(house, mesh=walls, name="Walls")
        scene.node(house, mesh=slab, name="Floor")
    made = level(scene.save("scene.glb"), **QUICK)
    assert made.counts == {"House": 2, "House_Lake": 1}
    assert [entry["name"] for entry in made.report["leftOut"]] == ["default", "Floor"]


def test_an_object_that_is_scaled_flat_is_left_out_with_a_note():
    scene = Gltf().add(block(*POST)).add(block(*CROWN), scale=[1, 1, 0], translation=[9, 0, 0]).save("scene.glb")
    assert any("a scale of 0" in note["message"] for note in level(scene, **QUICK).report["notes"])


def test_a_scene_of_nothing_but_ground_is_refused():
    scene = Gltf().add(hills(100), name="Terrain").save("scene.glb")
    assert "has nothing but ground" in run("level", scene, "-o", "world", expect=3).stderr


@pytest.mark.parametrize("way", ["empty", "gpu"])
def test_moving_an_object_bakes_nothing_and_gives_the_bytes_of_a_fresh_run(way):
    matrices = scattered(6)
    before = level(grove(way, matrices).save("scene.glb"), target="threejs", **QUICK)
    grove(way, [matrix_of((700.3, 3.1, -5), degrees=33), *matrices[1:]]).save("scene.glb")
    after = level("scene.glb", target="threejs", **QUICK)
    assert (after.report["measured"], after.report["baked"]) == (0, 0)
    assert after.origins[:, 0].max() - before.origins[:, 0].max() > 600
    level("scene.glb", "fresh", "threejs", jobs=1, **QUICK)
    assert snapshot("fresh") == snapshot("world")


def test_a_changed_texture_bakes_only_its_asset():
    def save(shade):
        scene = Gltf()
        shape = {**block(*CROWN), "TEXCOORD_0": np.zeros((len(block(*CROWN)["POSITION"]), 2))}
        scene.add(shape, scene.material(texture=scene.texture(np.full((2, 2, 3), shade))), name="Painted")
        return scene.add(block(*POST), name="Plain", translation=[9, 0, 0]).save("scene.glb")

    level(save(50), **QUICK)
    rows = level(save(200), **QUICK).rows
    assert {name: row["status"] for name, row in rows.items()} == {"Painted": "baked", "Plain": "skipped"}


@pytest.fixture
def listing():
    return list_of({"oak": model_of(block(*CROWN)).save("oak.glb")})


def test_the_columns_of_a_csv_file(listing):
    tilt = ",".join(map(str, turn((1, 0, 0), 20)))
    for text, matrices in {
        "z,y,x,yaw,scale,name\n3,2,1,90,2,a\n0,0,50,,,b": [
            matrix_of((1, 2, 3), degrees=90, scale=2),
            matrix_of((50, 0, 0)),
        ],
        f"x,y,z,qx,qy,qz,qw,sx,sy,sz\n1,2,3,{tilt},1,2,-3": [matrix_of((1, 2, 3), (1, 0, 0), 20, (1, 2, -3))],
    }.items():
        Path("oak.csv").write_text(text)
        made = level(listing, **QUICK)
        check_points(made.corners(), [corners_of(CROWN, matrix) for matrix in matrices])
        assert ("columns-ignored" in [note["code"] for note in made.report["notes"]]) == ("name" in text)


CLEAN = "x,y,z,yaw,tint\n1.5,0,-2,30,ff8000\n10,0.25,4,0,\n"
AS_SAVED = [
    CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    CLEAN.replace("\n", "\r").encode(),
    CLEAN.replace(",", "\t").encode("utf-16"),
    CLEAN.replace(",", ";").replace(".", ",").encode(),
    b"sep=|\n" + CLEAN.replace(",", "|").encode(),
    b'\n"X", "Y", Z ,Yaw,Tint,note,\n"1,5",+0,\xe2\x88\x922,3.0E+01,#FF8000,"a ""b"",\nc",\n,,,,,,\n10,.25,4\n\n\x1a',
]


def test_a_csv_file_as_spreadsheets_save_it(listing):
    Path("oak.csv").write_text(CLEAN)
    clean = level(listing, **QUICK)
    assert sorted(clean.tints.tolist()) == [[255, 128, 0], [255, 255, 255]]
    expected = clean.file.read_bytes()
    for saved in AS_SAVED:
        Path("oak.csv").write_bytes(saved)
        assert level(listing, **QUICK).file.read_bytes() == expected, saved


BAD_FILES = {
    "x,y,z\n1,2,3\n\n4,five,6": 'row 4: y is "five"',
    "x,y,z\n1,2": "row 2: z is empty",
    "x,y,z\n1,5,2,5,3,5": "row 2: it has 6 cells",
    'x,y,z\n"1,234",0,0': 'x is "1,234"',
    "x,y,z\nnan,0,0": 'x is "nan"',
    "x,y,z\n1e40,0,0": 'x is "1e40"',
    "x,y,z,scale\n0,0,0,0": "its scale is 0",
    "x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0": "its quaternion is 0",
    "x,y,z,tint\n0,0,0,8000": 'tint is "8000"',
    'x,y,z\n"1,2,3\n': "row 2: a quote is never closed",
    "1,2,3\n4,5,6": "row 1: the header does not name",
    "x,y,z,x": "two columns",
    "x,y,z,qx,qy": "are missing",
    "x,y,z,scale,sx,sy,sz": "as well as",
    "": "is empty",
    "PK\3\4": "save it as CSV",
}


def test_a_bad_row_is_named_and_the_earlier_level_stays(listing):
    Path("oak.csv").write_text(CLEAN)
    level(listing, **QUICK)
    before = snapshot("world")
    for text, phrase in BAD_FILES.items():
        Path("oak.csv").write_text(text)
        message = run("level", listing, "-o", "world", name="level", expect=3, **QUICK).stderr
        assert message.startswith("oak.csv: error: ")
        assert phrase in message
    assert snapshot("world") == before


def test_a_group_gets_views_from_below_if_one_of_it_tumbles():
    jobs = [{"model": str(WELL), "output": name, "instances": f"{name}.csv", "group": "wells"} for name in "ab"]
    Path("wells.json").write_text(json.dumps({"jobs": jobs}))
    Path("a.csv").write_text("x,y,z\n0,0,0\n")
    Path("b.csv").write_text("x,y,z,qx,qy,qz,qw\n9,0,0,1,0,0,0\n")
    made = level("wells.json", **QUICK)
    assert [made.frame_of(name)["layout"]["type"] for name in "ab"] == ["oct", "oct"]


def test_a_bad_placement_has_its_code(listing):
    Path(json.loads(Path(listing).read_text())["jobs"][0]["instances"]).write_text("x,y,z\n1,2,three\n")
    assert "[bad-placement]" in run("level", listing, "-o", "world", expect=3).stderr


def test_a_list_needs_placements(listing):
    assert "give a job list" in run("level", "oaks.csv", "-o", "world", expect=2).stderr
    assert "only with a scene" in run("level", listing, "-o", "world", "--bakes", "kept", expect=2).stderr
    Path("oak.csv").write_text("x,y,z\n")
    assert "places nothing" in run("level", listing, "-o", "world", expect=3).stderr
    Path(listing).write_text(json.dumps({"jobs": [{"model": "oak.glb", "output": "oak"}]}))
    assert "jobs[0].instances is missing" in run("level", listing, "-o", "world", expect=2).stderr


@pytest.mark.native
def test_too_many_instances_are_refused_before_they_take_memory(listing):
    Path("oak.csv").write_bytes(b"x,y,z\n" + b"0,0,0\n" * 16_000_001)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))

    assert "[over-limit]" in run("level", listing, "-o", "world", expect=3, preexec_fn=cap, jobs=1).stderr


def test_the_budget_is_shared_by_use():
    models = {
        name: model_of(block(*CROWN), color).save(f"{name}.glb")
        for name, color in zip("abc", np.eye(4)[:3] + [0, 0, 0, 1])
    }
    write_csv("a.csv", x=9 * np.arange(64), y=0, z=0)
    write_csv("b.csv", x=9 * np.arange(4), y=0, z=20)
    write_csv("c.csv", x=9 * np.arange(4), y=0, z=40, scale=2)
    made = level(list_of(models), **QUICK)
    assert [made.rows[name]["weight"] for name in "abc"] == [2, 0.5, 1]  # As the square roots of 64, 4 and 16.
    assert made.report["bytes"] <= made.report["budget"] == 5_000_000
    assert "5MB" in made.report["notes"][0]["message"]
    jobs = json.loads(Path("forest.json").read_text())
    jobs["jobs"][1]["weight"] = 9
    validate(jobs, "jobs")
    Path("forest.json").write_text(json.dumps(jobs))
    assert level("forest.json", **QUICK).rows["b"]["weight"] == 9


def test_cells_are_compact_and_any_stride_is_a_fair_sample():
    models = {
        "large": model_of(block(*CROWN)).save("large.glb"),
        "thin": model_of(block((0, 0, 0), (0.3, 4, 0.3))).save("thin.glb"),
    }
    made = level(forest_of(models, 128, 4), **QUICK)
    assert made.file.stat().st_size <= 32 * 128 * 128
    assert list(made.layers["count"]) == [128 * 128]
    assert np.ptp(made.boxes, axis=1)[:, 0].max() < 1.2 * 16 * 4
    own = {
        each["name"]: each["mean"][3] * each["frames"][0]["frame"]["radius"] ** 2 for each in made.manifest["assets"]
    }
    assert own["large"] > 2 * own["thin"]
    areas = np.array([own[name] for name in made.names]) * made.axes[:, 1, 1] ** 2
    of_groups = 4 * areas[::4] * made.group_ratios[:, 3]
    assert np.median(abs(of_groups / areas.reshape(-1, 4).sum(axis=1) - 1)) < 0.04
    for stride in (4, 16, 64):
        assert stride / 4 * of_groups[:: stride // 4].sum() == pytest.approx(areas.sum(), rel=0.03)
        counts, *_ = np.histogram2d(*made.centers[::stride, ::2].T, bins=4)
        assert counts == pytest.approx(np.full((4, 4), counts.mean()), rel=0.15)


def test_what_is_much_larger_or_stands_alone_has_a_layer_of_its_own(listing):
    z, x = 2.0 * np.indices((20, 20)).reshape(2, -1)
    write_csv("oak.csv", x=[*x, 30, 900], y=0, z=[*z, 30, 900], scale=[*np.ones(400), 10, 1])
    layers = level(listing, **QUICK).layers
    assert [(count, grain > 0) for count, _, grain in layers] == [(400, True), (1, False), (1, False)]


def test_shards_give_the_same_bytes_and_the_depfile_names_the_inputs(town):
    level(town, "whole", **QUICK)
    for shard in (0, 1, 0, 1):
        run("level", town, "-o", "world", name="level", shard=f"{shard}/2", **QUICK)
    assert not Path("world/level.json").exists()
    assert level(town, depfile="level.d", **QUICK).report["baked"] == 0
    assert snapshot("world") == snapshot("whole")
    assert Path("level.d").read_text().split() == ["world/level.json:", "\\", "town.glb", "town.glb:"]


def test_a_csv_file_is_an_input(listing):
    Path("oak.csv").write_text(CLEAN)
    level(listing, depfile="level.d", **QUICK)
    assert {"oak.csv", "oak.glb", "forest.json"} <= set(Path("level.d").read_text().split())
    assert "[output-is-input]" in run("level", listing, "-o", "world", depfile="oak.csv", expect=2, **QUICK).stderr
    assert Path("oak.csv").read_text() == CLEAN


def test_a_level_is_a_pack_and_leaves_nothing_behind(town):
    made = level(town, target="godot4", **QUICK)
    run("render", made.path, "-o", "tree.png", asset="Tree")
    assert Path("world/level.Tree.near.glb").exists()
    shutil.copy(made.file, "before.res")
    level(town, target="godot4", no_near_meshes=True, **QUICK)
    assert not list(Path("world").glob("*.near.glb"))
    assert made.file.read_bytes() == Path("before.res").read_bytes()
