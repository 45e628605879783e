"""Choosing what to bake out of a pack."""

import json
from pathlib import Path

import pytest

from support.atlas import Atlas
from support.gltf import Gltf
from support.shapes import box, card, turn
from support.tool import SMALL, bake, job_list, refused, report, run, validate, warning_codes


def pack(names, kind="glb"):
    """A card for each name, in a row. In glTF, a slash nests nodes."""
    if kind == "obj":
        parts = [
            f"o {name}\nv {2 * at} 0 0\nv {2 * at + 2} 0 0\nv {2 * at} 2 0\nf -3 -2 -1\n"
            for at, name in enumerate(names)
        ]
        Path("pack.obj").write_text("".join(parts))
        return "pack.obj"
    model, groups = Gltf(), {"": None}
    for at, path in enumerate(names):
        group, _, name = path.rpartition("/")
        if group not in groups:
            groups[group] = model.node(name=group)
        model.node(groups[group], name=name, mesh=model.mesh(card()), translation=[2 * at, 0, 0])
    return str(model.save("pack.glb"))


def baked(model, *words, **options):
    nodes = report("inspect", model, "--strict", *words, **options)["nodes"]
    return [node["name"] for node, after in zip(nodes, nodes[1:] + [{"depth": 0}]) if after["depth"] <= node["depth"]]


@pytest.mark.parametrize("kind", ["glb", "obj"])
@pytest.mark.parametrize(
    "kept, left",
    [
        (["Oak_LOD0"], ["Oak_LOD1", "oak.lod_2.001", "OakLOD3", "Oak_Billboard_LOD4"]),
        (["Oak", "Pine_LOD1"], ["Oak_LOD1", "Pine_LOD2"]),
        (["Oak_LOD0_Bark", "Oak_LOD0_Leaves", "Oak2_LOD1"], ["Oak_LOD1_Leaves"]),
        (["Hut", "Door-col", "Melody1", "Protocol"], ["UCX_Hut_00", "ubx_hut", "Wall-colonly", "Roof_convcolonly.001"]),
        (["Hut"], ["hut_collider", "Hut_CollisionMesh", "HutCollision_01", "Hut-navmesh"]),
        (["UCX_Only"], []),
    ],
)
def test_lower_levels_and_colliders_are_left_out(kept, left, kind):
    model = pack(kept + left, kind)
    found = report("bake", model, "-o", "a.json", strict=True, **SMALL)
    assert baked(model) == kept
    assert [node["name"] for node in found["leftOut"]] == left
    assert {note["code"] for note in found["notes"]} == ({"nodes-left-out"} if left else set())
    assert baked(model, all_nodes=True) == kept + left


def test_levels_in_groups_and_by_msft_lod():
    assert baked(pack(["a/LOD0", "a/LOD1", "b/LOD1", "b/LOD2", "c_LOD0/bark", "c_LOD1/card"])) == [
        "LOD0",
        "LOD1",
        "bark",
    ]
    model = Gltf().add(card(), name="near", extensions={"MSFT_lod": {"ids": [1]}}).add(card(), name="far")
    model.json["extensionsRequired"] = ["MSFT_lod"]
    assert baked(model.save("lod.glb")) == ["near"]


@pytest.mark.parametrize("kind", ["glb", "obj"])
def test_include_and_exclude(kind):
    model = pack(["Oak_LOD0", "Oak_LOD1", "Oak_collider", "Élm [1]", "Pine"], kind)
    assert baked(model, "--include", "PINE", "--include", "élm*") == ["Élm [1]", "Pine"]
    assert baked(model, "--exclude", "oak*", "--exclude", "Élm [1]") == ["Pine"]
    assert baked(model, include="oak*") == ["Oak_LOD0"]
    assert baked(model, include="*_LOD?") == ["Oak_LOD0", "Oak_LOD1"]
    assert baked(model, "--include", "pine", "--include", "*collider") == ["Oak_collider", "Pine"]
    assert baked(model, node="Oak_LOD1") == baked(model, include="oak*", exclude="*0") == ["Oak_LOD1"]
    refused(model, "not-in-model", '"Pinee" matches no node', 'names are "Pine"', include="Pinee", expect=2)


def test_a_repeated_node_means_the_last():
    found = report("inspect", pack(["a", "b"]), "--node", "a", "--node", "b", strict=True)
    (note,) = found["notes"]
    assert found["nodes"][0]["name"] == "b"
    assert note["code"] == "node-repeated"
    assert "--include" in note["remedy"]


def test_upright_keeps_a_tree_standing_and_own_warns():
    model = Gltf()
    root = model.node(rotation=turn((1, 0, 0), -90), scale=[2, 2, 2])
    model.node(root, name="oak", mesh=model.mesh(box((0, 0, 3), (1, 1, 3))), translation=[7, 8, 0])
    bounds = bake(model, node="oak", node_space="upright", scale=0.25, strict=True, **SMALL).manifest["bounds"]
    assert bounds["min"] + bounds["max"] == pytest.approx([-0.5, 0, -0.5, 0.5, 3, 0.5], abs=1e-6)
    assert warning_codes(model, node="oak", node_space="own") == ["node-on-its-side"]
    assert warning_codes(model, node="oak", node_space="own", up="z") == []
    assert report("inspect", "model.glb")["nodes"][0]["size"] == pytest.approx([4, 12, 4])


def test_check_repeats_the_choices_and_an_old_manifest_keeps_every_node():
    model, quick = pack(["a_LOD0", "a_LOD1", "b"]), {"screen_size": 32, "directions": 4, "elevations": "0,10"}
    assert report("check", bake(model, exclude="b", scale=3, grid=8, tile=32).path, model, **quick)["iou"] > 0.8
    atlas = bake(model, all_nodes=True, grid=8, tile=32)
    whole = report("check", atlas.path, model, **quick)["iou"]
    del atlas.manifest["settings"]["all-nodes"]
    atlas.path.write_text(json.dumps(atlas.manifest))
    assert report("check", atlas.path, model, **quick)["iou"] == whole


def test_a_pack_becomes_a_batch():
    names = ["Oak_LOD0", "Oak_LOD1", "Elm_Trunk", "Elm_Leaves", "rock", "rock", "../Ash?"]
    model = Gltf()
    root = model.node(name="pack")
    for at, name in enumerate(names):
        model.node(root, name=name, mesh=model.mesh(card()), translation=[9 * at, 0, 0])
    listed = json.loads(run("inspect", model.save("pack.glb"), job_list=True, scale=2).stdout)
    validate(listed, "jobs")
    outputs = [job["output"] for job in listed["jobs"]]
    assert outputs == [f"out/{name}.json" for name in ("Oak_LOD0", "elm", "rock", "rock-2", "___Ash_")]
    found = report("batch", job_list(listed["jobs"], **listed["defaults"]))
    assert [job["triangles"] for job in found["jobs"]] == [2, 4, 2, 2, 2]
    assert Atlas(outputs[3]).manifest["bounds"]["max"] == [2, 2, 0]
    assert Atlas(outputs[3]).same_maps(bake("pack.glb", node=6, node_space="upright", scale=2, **SMALL))


@pytest.mark.parametrize(
    "others, name, size, is_left_out",
    [
        (["Oak_LOD0"], "Oak_Billboard", 1, True),
        (["Oak_LOD0"], "Oak_LOD3_Billboard", 1, True),
        (["Oak_Trunk", "Oak_Leaves"], "Oak_Impostor", 1, True),
        (["LOD0"], "Billboard", 1, True),
        (["Shop"], "Shop_Billboard", 0.3, False),
        (["Ladder"], "Billboard", 1, False),
        (["Oak_Trunk"], "Oak_Leaves_Billboard", 1, False),
    ],
)
def test_far_cards_are_left_out_but_signs_are_not(others, name, size, is_left_out):
    model = Gltf()
    for other in others:
        model.add(box(), name=other)
    found = report("inspect", model.add(card(), name=name, scale=[size] * 3).save("model.glb"), strict=True)
    assert [node["name"] for node in found["leftOut"]] == [name] * is_left_out
