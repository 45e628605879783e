"""FBX scenes: their nodes, meshes and poses."""

import re
from pathlib import Path

import numpy as np
import pytest

from support.atlas import degrees_between
from support.fbx import Fbx, properties, record
from support.gltf import encoded, model_of
from support.shapes import FRONT, QUADRANTS, box, card
from support.tool import CORPUS, SMALL, bake, box_of, job_list, refused, report, warning_codes

LEAF = QUADRANTS * np.uint8([[[1, 1, 1, 1]] * 12 + [[1, 1, 1, 0]] * 4])
STUDIO = CORPUS / "../studio"


def textured(image=QUADRANTS, reference="leaf.png", **slots):
    Path("leaf.png").write_bytes(encoded(image))
    return Fbx().add(card(), DiffuseColor=(0.8, 0.8, 0.8), textures={"DiffuseColor": reference, **slots})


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
    assert found["animations"] == ["sway"]
    assert found["animationSeconds"] == [pytest.approx(2)]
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
    assert warning_codes(model) == ["path-repaired"]
    assert warning_codes(model, texture_path="pack/Textures") == []
    refused(model, "file-unreadable", root="pack/FBX")
    jobs = job_list([{"model": model, "output": "a.json"}])
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("binary", [True, False])
def test_version_6_is_named(binary):
    refused(Fbx(6100).add(card()).save(binary=binary), "unsupported-format", "FBX 6.1", "convert")


def left_out(model, **options):
    return [(node["name"], node["reason"]) for node in report("inspect", model, **options)["leftOut"]]


def card_under(model, parent=0, name="card", **entries):
    return model.node(name, model.geometry(card()), model.material(), parent, **entries)


@pytest.mark.parametrize("percent, drop", [(0.0, 0), (25.0, 2), (50.0, 4), (75.0, 3), (100.0, 2)])
def test_a_blend_shape_has_its_saved_weight(percent, drop):
    model = Fbx()
    geometry = model.geometry(card())
    model.node("card", geometry)
    model.blend_shape(geometry, percent, (50, 4), (100, 2))
    assert box_of(model.save())[0][1] == -1 - drop


def test_an_animation_plays_blend_shapes():
    model = Fbx()
    geometry = model.geometry(card())
    model.node("card", geometry)
    model.animate(model.blend_shape(geometry, 0.0, (100, 4)), "grow", 2, 100, "DeformPercent", "d|DeformPercent")
    assert box_of(model.save(), animation="grow", time=0.5)[0][1] == -2


@pytest.mark.parametrize("flags, x", [(2, 0), (4, 2), (8, 1.25)], ids=["stepped", "linear", "eased"])
def test_keys_are_joined_as_they_say(flags, x):
    model = Fbx()
    attributes = {
        "KeyAttrFlags": np.int32([flags]),
        "KeyAttrDataFloat": np.zeros(4, "f"),
        "KeyAttrRefCount": np.int32([2]),
    }
    model.animate(card_under(model), "slide", 4, 8, more=[record(*each) for each in attributes.items()])
    assert box_of(model.save(), animation=0, time=1)[0][0] == x - 1


def test_a_pre_rotation_applies_once_to_a_node_that_moves():
    model = Fbx()
    node = model.node("card", model.geometry(card((2, 0, 0))), PreRotation=(0, 0, 90))
    model.animate(node, "slide", 2, 8)
    assert box_of(model.save(), animation=0, time=1) == [[3, 1, 0], [5, 3, 0]]


@pytest.mark.parametrize("hiding", [{"Visibility": 0.0}, {"Show": 0}, {}], ids=["visibility", "show", "layer"])
def test_hidden_nodes_are_left_out_with_their_children(hiding):
    model = Fbx()
    card_under(model, name="tree")
    group = model.node("props", Lcl_Translation=(5, 0, 0), **hiding)
    card_under(model, group, "tree_stump")
    if not hiding:
        model.link(group, model.object("CollectionExclusive", "off", "DisplayLayer", [properties(Show=0)]))
    assert left_out(model.save(), strict=True) == [("tree_stump", "hidden")]
    assert box_of("model.fbx", include="tree*")[1][0] == 1
    for asking in ({"all_nodes": True}, {"node": "props"}, {"include": "tree_stump"}):
        assert box_of("model.fbx", **asking)[1][0] == 6


def test_a_group_of_levels_shows_its_first_whatever_the_editor_showed():
    model = Fbx()
    group = model.object("Model", "oak", "LodGroup", [], 0)
    card_under(model, group, "high", Visibility=0.0)
    card_under(model, group, "low")
    assert left_out(model.save()) == [("low", "level-of-detail")]


def test_instances_have_their_own_materials():
    model = Fbx()
    geometry = model.geometry(card())
    for x, color in ((-1, (1, 0, 0)), (1, (0, 0, 1))):
        model.node("", geometry, model.material(DiffuseColor=color), Lcl_Translation=(x, 0, 0))
    tile = bake(model.save(), **FRONT).front
    assert [tile.color_at((x, 0, 0)) for x in (-1, 1)] == [[255, 0, 0, 255], [0, 0, 255, 255]]


@pytest.mark.parametrize("kind, half", [(0, [6, 1]), (1, [2, 3]), (2, [2, 1])], ids=["own axes", "matrix", "none"])
def test_scale_is_inherited_in_three_ways(kind, half):
    model = Fbx()
    parent = model.node("stretched", Lcl_Scaling=(1, 3, 1))
    turned = {"Lcl_Translation": (0, 1, 0), "Lcl_Rotation": (0, 0, 90), "Lcl_Scaling": (1, 2, 1)}
    card_under(model, parent, InheritType=kind, **turned)
    assert box_of(model.save()) == [[-half[0], 3 - half[1], 0], [half[0], 3 + half[1], 0]]


def test_the_rotation_order_is_the_nodes_and_not_its_geometrys():
    def middle(**entries):
        model = Fbx()
        model.node("", model.geometry(box((0, 5, 0))), RotationOrder=5, **entries)
        return np.mean(box_of(model.save()), axis=0).tolist()

    assert middle(GeometricRotation=(90, 0, 90)) == [0, 0, 5]
    assert middle(Lcl_Rotation=(90, 0, 90)) == [-5, 0, 0]
    assert middle(Lcl_Rotation=(90, 0, 90), RotationActive=0) == [0, 0, 5]


def test_a_chosen_node_stands_on_its_pivot():
    model = Fbx(UnitScaleFactor=1.0)
    upright = card((0, 0, 0), (100, 0, 0), (0, 100, 0))
    model.node("max", model.geometry(upright), Lcl_Translation=(900, 0, 0), GeometricTranslation=(0, 100, 0))
    frozen = card((700, 100, 0), (100, 0, 0), (0, 100, 0))
    model.node("maya", model.geometry(frozen), RotationPivot=(700, 0, 0), ScalingPivot=(700, 0, 0))
    for node in ("max", "maya"):
        for space in ("upright", "own"):
            assert box_of(model.save(), node=node, node_space=space) == [[-1, 0, 0], [1, 2, 0]], (node, space)


def test_blenders_scale_of_100_is_its_unit():
    model = Fbx(creator="Blender (stable FBX IO) - 4.2.0", UnitScaleFactor=1.0)
    card_under(model, Lcl_Scaling=(300, 300, 300))
    assert box_of(model.save())[1] == [3, 3, 0]
    assert box_of("model.fbx", node="card", node_space="own")[1] == [1, 1, 0]


def test_faces_marked_as_holes_are_left_out():
    model = Fbx()
    holes = [record("MappingInformationType", "ByPolygon"), record("Hole", np.int32([0, 1]))]
    model.node("", model.geometry(card(), record("LayerElementHole", 0, children=holes)))
    assert report("inspect", model.save())["triangles"] == 1


def test_surfaces_that_are_not_polygons_are_named():
    model = Fbx()
    card_under(model)
    model.node("vase", model.object("Geometry", "", "NurbsSurface", []))
    (warning,) = report("inspect", model.save())["warnings"]
    assert warning["code"] == "primitive-skipped"
    assert '"vase"' in warning["message"]


def test_a_node_under_itself_is_refused():
    model = Fbx()
    top = card_under(model)
    model.link(top, model.node("child", parent=top))
    refused(model.save(), "bad-hierarchy")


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


@pytest.mark.full
def test_test_scenes_of_many_programs_match_their_obj_twins():
    def outline(model, **options):
        return bake(model, layout="oct", maps="diffuse", double_sided=True, **SMALL, **options).maps["diffuse"][..., 3]

    overlaps = {}
    for twin in sorted((STUDIO / "fbx_twins").glob("*.obj")):
        Path("twin.obj").write_text(re.sub(r"(?m)^(mtllib|usemtl).*", "", twin.read_text()))
        (model,) = twin.parent.glob(twin.stem + "_7???_*.fbx")
        ours, theirs = outline(model), [outline("twin.obj", up=up) for up in "yz"]
        overlaps[twin.stem] = max(np.minimum(ours, each).sum() / np.maximum(ours, each).sum() for each in theirs)
    assert len(overlaps) > 20
    assert {name: overlap for name, overlap in overlaps.items() if overlap < 0.98} == {}
