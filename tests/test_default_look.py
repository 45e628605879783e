"""A default bake has what its model needs to look like itself: metal, gloss, emission, no lighting, and glass."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest

from support.atlas import srgb_decode, srgb_encode
from support.collada import dae
from support.engines import Staging, in_godot, in_threejs
from support.exported import export
from support.fbx import Fbx
from support.gltf import Gltf, model_of
from support.packs import pack
from support.shapes import FRONT, box, card, sphere
from support.tool import SMALL, TREE, bake, job_list, refused, report, validate, warning_codes

PLAIN = {"diffuse", "normal", "depth", "spread"}
MATTE = {"metallicFactor": 0}
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


def glass(factor=1, **members):
    return {"pbr": MATTE, "extensions": {"KHR_materials_transmission": {"transmissionFactor": factor, **members}}}


def wall_with(**window):
    """The window is a sixteenth of the wall, and in front of its middle."""
    model = Gltf()
    model.add(card(), model.material((0.5, 0.5, 0.5, 1), pbr=MATTE))
    return model.add(card((0, 0, 0.1), (0.25, 0, 0), (0, 0.25, 0)), model.material(**{"pbr": MATTE, **window}))


def near_materials(model, atlas):
    export(atlas, target="threejs", near_mesh=model)
    data = Path("export/atlas.near.glb").read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("I", data, 12)[0]])["materials"]


def test_a_plain_tree_has_no_more_maps():
    atlas = bake(TREE, **SMALL)
    assert set(atlas.maps) == PLAIN
    assert 0.75 < atlas.manifest["finish"]["roughness"] < 0.9  # Those of its leaves and of its bark.


@pytest.mark.parametrize(
    "window, more",
    [
        ({"pbr": {"metallicFactor": 1}}, "orm"),
        ({"pbr": {**MATTE, "roughnessFactor": 0.1}}, "orm"),
        ({"emissiveFactor": [1, 0.5, 0]}, "emissive"),
        (UNLIT, "emissive"),
    ],
    ids=["metal", "gloss", "light", "unlit"],
)
def test_what_varies_gets_its_map(window, more):
    model = wall_with(**window).save("model.glb")
    assert set(bake(model, **FRONT).maps) == PLAIN | {more}
    assert report("inspect", model)["maps"] == ["diffuse", "normal", "depth", more]
    assert set(bake(model, "again.json", settings="out/atlas.json").maps) == PLAIN | {more}
    assert report("check", "out/atlas.json", model, screen_size=16)["warnings"] == []
    assert set(bake(model, maps="auto,translucency", **FRONT).maps) == PLAIN | {more, "translucency"}
    listed = bake(model, maps="diffuse,normal,depth", **FRONT)
    assert set(listed.maps) == PLAIN
    assert "finish" not in listed.manifest


def test_metal_in_a_texture_of_two_triangles_is_found():
    pixels = np.zeros((32, 32, 3), np.uint8)
    pixels[4:8, 20:24] = 255
    model = Gltf()
    model.add(card(), model.material(pbr={"metallicRoughnessTexture": model.texture(pixels | np.uint8([0, 255, 0]))}))
    assert set(bake(model, **FRONT).maps) == PLAIN | {"orm"}


def test_what_is_the_same_everywhere_is_a_number():
    model = Gltf()
    pbr = {"metallicFactor": 0.5, "metallicRoughnessTexture": model.texture(np.full((4, 4, 3), (0, 51, 255)))}
    model.add(card(), model.material(pbr=pbr, emissiveFactor=[1, 0.5, 0], emissiveTexture=model.texture([[[255] * 3]])))
    atlas = bake(model, **FRONT)
    assert set(atlas.maps) == PLAIN
    assert atlas.manifest["finish"] == {"roughness": 0.2, "metalness": 0.5, "emission": [1, 0.5, 0], "unlit": False}
    validate(atlas.manifest, "manifest")
    uniforms = export(atlas, target="threejs").manifest["runtime"]["uniforms"]
    assert (uniforms["impostorFinish"], uniforms["impostorEmission"]) == ([1, 0.2, 0.5, 0], [1, 0.5, 0, 0])


def test_an_unlit_model_and_its_near_mesh_stay_unlit():
    model = model_of(card(), (1, 0, 0, 1), **UNLIT).save("model.glb")
    atlas = bake(model, **SMALL)
    assert set(atlas.maps) == PLAIN
    assert atlas.manifest["finish"]["unlit"]
    assert report("inspect", model)["materials"][0]["unlit"]
    assert near_materials(model, atlas)[0]["extensions"] == UNLIT["extensions"]


def test_an_unlit_part_glows_in_its_colour_and_reflects_nothing():
    tile = bake(wall_with(color=(0, 1, 0, 1), **UNLIT), **FRONT).front
    assert tile.color_at((0, 0, 0)) == [0, 0, 0, 255]
    assert tile.pixels("emissive")[tile.texel_at((0, 0, 0))].tolist() == [0, 255, 0, 255]


def test_a_missing_finish_texture_is_done_without_unless_its_map_is_listed():
    model = Gltf()
    model.add(card(), model.material(pbr=MATTE, emissiveFactor=[1, 1, 1], emissiveTexture=model.texture("absent.png")))
    atlas = bake(model, **FRONT)
    assert [warning["code"] for warning in atlas.manifest["warnings"]] == ["not-baked"]
    assert "finish" not in atlas.manifest
    refused(model, "file-unreadable", "absent.png", maps="diffuse,emissive")


@pytest.mark.parametrize(
    "name, members, warns",
    [
        ("KHR_materials_sheen", {"sheenColorFactor": [0, 0.5, 0]}, True),
        ("KHR_materials_sheen", {"sheenColorFactor": [0, 0, 0]}, False),
        ("KHR_materials_clearcoat", {"clearcoatFactor": 1}, True),
        ("KHR_materials_clearcoat", {}, False),
        ("KHR_materials_ior", {"ior": 1.45}, False),
        ("VENDOR_materials_toon", {}, True),
    ],
)
def test_an_extension_that_changes_the_look_is_named(name, members, warns):
    warnings = report("inspect", model_of(card(), extensions={name: members}).save("model.glb"))["warnings"]
    assert [(warning["code"], name in warning["message"]) for warning in warnings] == [("not-baked", True)] * warns


def test_a_budget_counts_the_maps_that_assets_need():
    models = [wall_with(emissiveFactor=[1, 1, 0]).save("lit.glb"), model_of(box(), pbr=MATTE).save("plain.glb")]
    jobs = job_list([{"model": str(model), "output": model.stem + ".json"} for model in models], **{"screen-size": 16})
    manifest = pack(jobs, budget="200000").manifest
    assert ["emissive" in asset["frames"][0]["maps"] for asset in manifest["assets"]] == [True, False]
    assert manifest["bytes"] <= 200000


@pytest.mark.parametrize(
    "material, options, alpha",
    [
        (glass(), {}, 0.1),
        (glass(0.5), {}, 0.55),
        ({**glass(), "color": (0.5, 0.5, 0.5, 1)}, {}, 0.55),
        ({**glass(), "pbr": {"metallicFactor": 1}}, {}, 1),
        (glass(), {"material": "*:alpha=opaque"}, 1),
        (glass(), {"material": "*:opacity=0.3"}, 0.3),
        ({"image": np.full((4, 4, 4), (255, 255, 255, 9))}, {"material": "*:opacity=0.3"}, 0.3),
        ({"color": (1, 1, 1, 0.3), "alphaMode": "BLEND"}, {"material": "*:opacity=1"}, 1),
    ],
)
def test_glass_stops_what_it_reflects_and_absorbs(material, options, alpha):
    coverage = bake(model_of(card(), **material), strict=True, **FRONT, **options).front.coverage[20:44, 20:44]
    assert coverage == pytest.approx(alpha, abs=0.003)


def test_glass_follows_its_texture_and_is_glass_in_the_near_mesh():
    model = Gltf()
    left = model.texture(np.uint8([[[255] * 3] * 16 + [[0] * 3] * 16] * 32))
    path = model.add(card(), model.material(**glass(transmissionTexture=left))).save("model.glb")
    tile = bake(path, **FRONT).front
    assert [tile.color_at((x, 0, 0))[3] for x in (-0.5, 0.5)] == [pytest.approx(26, abs=1), 255]
    near = near_materials(path, bake(path, **SMALL))[0]
    assert "transmissionTexture" in near["extensions"]["KHR_materials_transmission"]


@pytest.mark.parametrize("panes", [1, 2, 4])
@pytest.mark.parametrize("in_texture", [False, True])
def test_light_behind_glass_is_smooth(panes, in_texture):
    model = Gltf()
    model.add(card(), model.material((0, 0, 0, 1), pbr=MATTE, emissiveFactor=[1, 0.5, 0]))
    texture = model.texture(np.full((8, 8, 4), (255, 255, 255, 51))) if in_texture else None
    pane = model.material((0, 0, 1, 1 if in_texture else 0.2), texture, MATTE, alphaMode="BLEND")
    for depth in range(panes):
        model.add(card((0, 0, 0.1 + 0.1 * depth)), pane)
    tile = bake(model, **FRONT).front
    passing = 0.8**panes
    for name, linear in (("emissive", [passing, passing / 2, 0]), ("diffuse", [0, 0, 1 - passing])):
        assert np.abs(tile.pixels(name)[20:44, 20:44, :3] - 255 * srgb_encode(np.array(linear))).max() < 1, name


def test_any_number_of_panes_add_up():
    model = Gltf()
    pane = model.material((1, 1, 1, 0.15), alphaMode="BLEND")
    for depth in range(9):
        model.add(card((0, 0, 0.02 * depth)), pane)
    assert bake(model, **FRONT).front.coverage[20:44, 20:44].mean() == pytest.approx(1 - 0.85**9, abs=0.01)


def test_an_opacity_is_a_share_and_blends():
    for choice in ("opacity=1.5", "opacity=0.5,alpha=mask"):
        assert (
            report("inspect", model_of(card()).save("a.glb"), material=f"*:{choice}", expect=2)["error"]["code"]
            == "usage"
        )
    assert warning_codes("a.glb", material="*:opacity=0") == []


ENGINES = {
    "threejs": in_threejs,
    "webgpu": lambda path, shots: in_threejs(path, shots, back_end="webgpu"),
    "godot4": lambda path, shots: in_godot(path, shots, "forward_plus"),
    "compatibility": lambda path, shots: in_godot(path, shots, "gl_compatibility"),
}


@pytest.mark.full
@pytest.mark.parametrize(
    "engine",
    ["threejs", "godot4", *(pytest.param(name, marks=pytest.mark.slow) for name in ("webgpu", "compatibility"))],
)
def test_engines_show_unlit_and_glowing_models_in_their_own_colour(engine):
    color = [0.6, 0.3, 0.1]
    models = {
        "unlit": model_of(sphere(12), (*color, 1), **UNLIT),
        "glowing": model_of(sphere(12), (0, 0, 0, 1), emissiveFactor=color),
    }
    target = "threejs" if engine in ("threejs", "webgpu") else "godot4"
    for name, model in models.items():
        exported = export(bake(model, grid=8, tile=32), f"{name}/export", target)
        staging = Staging(exported.manifest["frame"])
        shots = {"sunlit": staging.shot((30, 20), sun=(90, 30)), "dark": staging.shot((30, 20), ambient=0)}
        for shot, picture in ENGINES[engine](exported.path, shots).items():
            assert np.abs(srgb_decode(picture[48:80, 48:80, :3]) - color).max() < 0.03, (name, shot)


def test_what_glass_emits_is_not_dimmed():
    model = wall_with(**glass(), emissiveFactor=[1, 0.5, 0]).save("model.glb")
    assert report("inspect", model)["materials"][1]["emission"] == pytest.approx([10, 5, 0])  # It covers a tenth.


def test_metal_in_a_texture_is_not_glass():
    model = Gltf()
    metal = model.texture(np.uint8([[(0, 0, 255)] * 4 + [(0, 0, 0)] * 4] * 8))
    model.add(card(), model.material(**{**glass(), "pbr": {"metallicRoughnessTexture": metal}}))
    front = bake(model.save("model.glb"), **FRONT).front
    assert [front.color_at((x, 0, 0))[3] for x in (-0.5, 0.5)] == pytest.approx([255, 26], abs=2)


def obj_of(statements):
    Path("a.mtl").write_text("newmtl pane\n" + statements)
    Path("a.obj").write_text("mtllib a.mtl\nusemtl pane\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
    return "a.obj"


@pytest.mark.parametrize(
    "make, opacity",
    [
        (lambda: obj_of("Kd 0 0 0\nillum 7\nTf 1 1 1"), 0.1),
        (lambda: obj_of("Kd 1 1 1\nillum 4\nTf 1 1 1"), 1),
        (lambda: Fbx().add(card(), DiffuseColor=(1, 1, 1), TransparencyFactor=1.0, Opacity=0.0).save(), 0.1),
        (lambda: dae('<transparent opaque="A_ONE"><color>1 1 1 0</color></transparent>'), 0.1),
    ],
    ids=["obj", "Maya's solid obj", "fbx", "collada"],
)
def test_clear_glass_in_other_formats(make, opacity):
    assert report("inspect", make())["materials"][0]["opacity"] == pytest.approx(opacity)


def test_a_cutoff_for_all_materials_leaves_glass_clear():
    model = model_of(card(), **glass()).save("model.glb")
    assert bake(model, alpha_cutoff=0.5, **FRONT).front.color_at((0, 0, 0))[3] == pytest.approx(26, abs=2)


def test_a_target_without_emission_says_so():
    bake(model_of(box(), **UNLIT).save("model.glb"), grid=4, tile=16)
    (warning,) = report("export", "out/atlas.json", "-o", "web", "--for", "compat-godot")["warnings"]
    assert warning["code"] == "not-baked"
