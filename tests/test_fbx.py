"""FBX, COLLADA, PLY and STL, against the same models in glTF."""

import random
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.atlas import degrees_between
from support.fbx import Fbx
from support.gltf import encoded, model_of
from support.shapes import FRONT, QUADRANTS, card, plain
from support.tool import CORPUS, SMALL, bake, command, job_list, refused, report, warning_codes

LEAF = QUADRANTS * np.uint8([[[1, 1, 1, 1]] * 12 + [[1, 1, 1, 0]] * 4])
STUDIO = CORPUS / "../studio"


def textured(image=QUADRANTS, reference="leaf.png", **slots):
    Path("leaf.png").write_bytes(encoded(image))
    return Fbx().add(card(), DiffuseColor=(0.8, 0.8, 0.8), textures={"DiffuseColor": reference, **slots})


def box_of(model, **options):
    bounds = report("inspect", model, **options)["bounds"]
    return np.round([bounds["min"], bounds["max"]], 4).tolist()


@pytest.mark.parametrize("binary", [True, False])
def test_a_texture_takes_the_place_of_the_colour(binary):
    model = textured().save(binary=binary)
    assert bake(model, depfile="a.d", strict=True, **FRONT).same_maps(
        bake(model_of(card(), image=QUADRANTS), "b.json", **FRONT)
    )
    assert "leaf.png" in Path("a.d").read_text()


@pytest.mark.parametrize("slots", [{}, {"TransparentColor": "leaf.png"}], ids=["unmarked", "marked"])
def test_leaves_are_cut_out_and_double_sided(slots):
    twin = bake(model_of(card(), image=LEAF, alphaMode="MASK", doubleSided=True), "twin.json", **SMALL)
    model = textured(LEAF, **slots).save()
    assert bake(model, strict=True, **SMALL).same_maps(twin)
    assert [note["code"] for note in report("inspect", model)["notes"]] == ([] if slots else ["cut-outs-found"])


def test_embedded_textures_opacity_maps_and_normal_maps():
    tilted = np.full((2, 2, 4), (218, 128, 218, 255), np.uint8)
    slots = {"DiffuseColor": QUADRANTS, "TransparentColor": LEAF[..., 3], "NormalMap": tilted}
    textures = {slot: (rf"C:\art\{slot}.png", encoded(image)) for slot, image in slots.items()}
    tile = bake(Fbx().add(card(), textures=textures).save(), strict=True, **FRONT).front
    assert tile.area == pytest.approx(3, abs=0.05)
    assert degrees_between(tile.normal[32, 32], np.array([1, 0, 1]) / 2**0.5) < 1


def test_units_axes_transforms_and_instances():
    z_up = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1, "CoordAxis": 0}
    model = Fbx(UnitScaleFactor=1.0, **z_up)
    geometry, material = model.geometry(card((0, 0, 100), (50, 0, 0), (0, 0, 100))), model.material()
    model.node("a", geometry, material)
    parent = model.node("group", Lcl_Translation=(0, 300, 0), PreRotation=(0, 0, 90))
    model.node("b", geometry, material, parent, Lcl_Scaling=(2, 2, 2), GeometricTranslation=(10, 0, 0))
    assert box_of(model.save(), node="a") == [[-0.5, 0, 0], [0.5, 2, 0]]
    assert box_of("model.fbx", node="b") == [[0, 0, -4.2], [0, 4, -2.2]]
    assert [node["name"] for node in report("inspect", "model.fbx")["nodes"]] == ["a", "group", "b"]


def test_poses_move_nodes_and_skins():
    model = Fbx(UnitScaleFactor=50.0)
    geometry = model.geometry(card())
    model.node("flag", geometry, model.material())
    bone = model.node("bone")
    model.skin(geometry, bone, [0, 1, 2, 3])
    model.animate(bone, "sway", 2, 8)
    found = report("inspect", model.save())
    assert found["animations"] == ["sway"] and found["animationSeconds"] == [pytest.approx(2)]
    assert box_of("model.fbx") == [[-0.5, -0.5, 0], [0.5, 0.5, 0]]
    assert box_of("model.fbx", animation="sway", time=1) == [[1.5, -0.5, 0], [2.5, 0.5, 0]]


def test_levels_of_detail_and_wind_weights():
    model = textured(LEAF)
    windy = card(COLOR_0=[(0, 0.3, 0, 0), (0, 0.6, 0, 0), (0.9, 0.1, 0, 0), (1, 0, 0, 0)])
    model.add(windy, "tree_LOD1", DiffuseColor=(0.1, 0.5, 0.1))
    assert [node["name"] for node in report("inspect", model.save())["leftOut"]] == ["tree_LOD1"]
    assert warning_codes("model.fbx", all_nodes=True) == ["data-in-vertex-colors"]


def test_textures_of_another_machine_are_found_within_the_root():
    model = textured(reference=r"D:\pack\leaf.png").save("pack/FBX/a.fbx")
    refused(model, "file-unreadable", "leaf.png", "--texture-path")
    Path("pack/Textures").mkdir()
    Path("leaf.png").rename("pack/Textures/leaf.png")
    assert warning_codes(model) == ["path-repaired"] and warning_codes(model, texture_path="pack/Textures") == []
    refused(model, "file-unreadable", root="pack/FBX")
    jobs = job_list([{"model": model, "output": "a.json"}])
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("binary", [True, False])
def test_version_6_is_named(binary):
    refused(Fbx(6100).add(card()).save(binary=binary), "unsupported-format", "FBX 6.1", "convert")


CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
TRIANGLES = [CORNERS[:3], [CORNERS[0], *CORNERS[2:]]]
PLY_HEADER = (
    "ply\nformat {} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
)
TEXTS = {
    "a.ply": PLY_HEADER.format("ascii")
    + "".join("{} {} {} 255 255 255\n".format(*each) for each in CORNERS)
    + "4 0 1 2 3\n",
    "a.stl": "solid a\n"
    + "".join(
        "facet normal 0 0 1\nouter loop\n"
        + "".join("vertex {} {} {}\n".format(*each) for each in corners)
        + "endloop\nendfacet\n"
        for corners in TRIANGLES
    )
    + "endsolid a\n",
    "a.dae": """<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="f" count="12">-2 0 -2 2 0 -2 2 0 2 -2 0 2</float_array>
<technique_common><accessor source="#f" count="4" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n" name="card"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>
""",
}
BINARIES = {
    "b.stl": b"solid, but binary".ljust(80)
    + struct.pack("I", 2)
    + b"".join(struct.pack("12fH", 0, 0, 1, *np.ravel(each), 0) for each in TRIANGLES),
    "b.ply": PLY_HEADER.format("binary_little_endian").encode()
    + b"".join(struct.pack("3f3B", *each, 255, 255, 255) for each in CORNERS)
    + struct.pack("<B4i", 4, 0, 1, 2, 3),
}
SAVED = {
    "plain": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def file_of(name):
    if name.endswith(".fbx"):
        return Path(Fbx().add(card(), DiffuseColor=(1, 1, 1)).save(name, binary=name == "b.fbx")).read_bytes()
    return BINARIES.get(name) or TEXTS[name].encode()


@pytest.mark.parametrize(
    "name, saved",
    [(name, saved) for name in [*TEXTS, "a.fbx"] for saved in SAVED] + [(name, None) for name in BINARIES],
)
def test_each_format_however_it_is_saved(name, saved):
    Path(name).write_bytes(SAVED[saved](file_of(name).decode()) if saved else file_of(name))
    atlas = bake(name, strict=True, **FRONT)
    assert (
        atlas.psnr_against(bake(plain(card()), "twin.json", **FRONT)) > 60 and atlas.manifest["bounds"]["max"][1] == 1
    )


@pytest.mark.parametrize("name", [*TEXTS, *BINARIES, "a.fbx", "b.fbx"])
def test_cut_and_scrambled_files_end_cleanly(name):
    whole, chance = file_of(name), random.Random(name)
    for share in (0.03, 0.3, 0.6, 0.9, 0.95):
        Path(name).write_bytes(whole[: int(share * (len(whole) - 180 * (name == "b.fbx")))])
        assert not report("inspect", name, expect=3, timeout=30)["ok"]
    for _ in range(8):
        scrambled = bytearray(whole)
        for _ in range(4):
            scrambled[chance.randrange(len(whole))] = chance.randrange(256)
        Path(name).write_bytes(scrambled)
        assert subprocess.run(command("inspect", name), capture_output=True, timeout=30).returncode in (0, 3)


def test_a_file_that_crashes_assimp_fails_only_its_own_job():
    Path("loop.dae").write_text(TEXTS["a.dae"].replace("</node>", '<instance_node url="#n"/></node>'))
    jobs = [{"model": model, "output": f"{index}.json"} for index, model in enumerate(["loop.dae", textured().save()])]
    first, second = report("batch", job_list(jobs), expect=3, timeout=60)["jobs"]
    assert (first["error"]["code"], second["status"]) == ("bad-model", "baked")


BUSH = "quaternius_bush/glTF/Bush_Common_Flowers.gltf"
TWINS = {
    "quaternius_bush/FBX/Bush_Common_Flowers.fbx": BUSH,
    "quaternius_bush/FBX (Unity)/Bush_Common_Flowers.fbx": BUSH,
    "quaternius_bush/OBJ/Bush_Common_Flowers.obj": BUSH,
    "kaykit_grove/fbx/trees_A_large.fbx": "kaykit_grove/gltf/trees_A_large.gltf",
    CORPUS / "props/kaykit_castle/building_castle_blue.fbx": CORPUS / "props/kaykit_castle/building_castle_blue.gltf",
}


@pytest.mark.full
@pytest.mark.parametrize("model", TWINS, ids=lambda each: Path(each).parent.name)
def test_real_files_match_their_twins(model):
    ours, twin = bake(STUDIO / model, grid=4), bake(STUDIO / TWINS[model], "twin.json", grid=4)
    assert ours.psnr_against(twin) > 30
    for end in ("min", "max"):
        assert ours.manifest["bounds"][end] == pytest.approx(twin.manifest["bounds"][end], abs=0.005)
