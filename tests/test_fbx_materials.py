"""FBX materials, as Maya, 3ds Max and Blender write them."""

from pathlib import Path

import numpy as np
import pytest

from support.atlas import srgb_decode, srgb_encode
from support.fbx import Fbx, record
from support.gltf import CLAMP, encoded, model_of
from support.shapes import BLUE, FRONT, GREEN, QUADRANTS, RED, WHITE, card, corner_colors
from support.tool import bake, refused, report, warning_codes

LEFT_HALF = np.uint8([[255] * 8 + [0] * 8] * 16)
BLENDER = "Blender (stable FBX IO) - 4.2.0 - 5.12.3"


def flat(path, *color):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(encoded(np.full((4, 4, len(color)), color, np.uint8).squeeze()))
    return path


@pytest.fixture(autouse=True)
def images():
    Path("color.png").write_bytes(encoded(QUADRANTS[..., :3]))
    Path("cut.png").write_bytes(encoded(LEFT_HALF))


def front(model, **options):
    return bake(model.save(), **FRONT, **options).front


def material_of(model):
    return report("inspect", model.save())["materials"][0]


def with_texture(shape=None, **entries):
    model = Fbx()
    material = model.material()
    model.texture("color.png", material, "DiffuseColor", **entries)
    model.node("", model.geometry(shape or card()), material)
    return model


@pytest.mark.parametrize(
    "key", ["Maya|base_color", "Maya|baseColor", "3dsMax|Parameters|base_color", "3dsMax|main|baseColor"]
)
def test_a_physical_colour_takes_the_place_of_the_formats_own(key):
    model = Fbx().add(card(), DiffuseColor=(0.5, 0.5, 0.5), **{key: (1, 0, 0)})
    assert front(model, strict=True).color_at((0, 0, 0)) == RED


@pytest.mark.parametrize(
    "color, cut",
    [
        ("3dsMax|Parameters|base_color_map", "3dsMax|Parameters|cutout_map"),
        ("3dsMax|main|base_color_map", "3dsMax|main|opacity_map"),
        ("Maya|baseColor", "Maya|opacity"),
        ("Maya|TEX_color_map", "TransparentColor"),
    ],
)
def test_physical_maps_give_colour_and_cut_outs(color, cut):
    tile = front(Fbx().add(card(), textures={color: "color.png", cut: "cut.png"}), strict=True)
    assert corner_colors(tile)[::2] == [RED, BLUE]
    assert tile.area == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize(
    "slot, switch",
    [("Maya|TEX_color_map", "Maya|use_color_map"), ("3dsMax|P|base_color_map", "3dsMax|P|base_color_map_on")],
)
def test_a_map_that_is_switched_off_is_not_missed(slot, switch):
    model = Fbx().add(card(), textures={slot: "color.png"}, **{switch: 0, "Maya|base_color": (0, 1, 0)})
    assert corner_colors(front(model, strict=True)) == [GREEN] * 4


def test_a_texture_that_is_not_used_is_named():
    textures = {"DiffuseColor": "color.png", "AmbientColor": "color.png", "SpecularColor": "cut.png"}
    (warning,) = report("inspect", Fbx().add(card(), textures=textures).save())["warnings"]
    assert warning["code"] == "not-baked"
    assert '"SpecularColor" texture "cut.png"' in warning["message"]


def test_a_shader_node_is_named_and_its_image_stands_in():
    model = Fbx()
    material = model.material()
    model.texture("color.png", model.texture("", material, "DiffuseColor"), "3dsMax|ColorTweak|Input_map")
    model.node("", model.geometry(card()), material)
    assert corner_colors(front(model)) == [RED, GREEN, BLUE, WHITE]
    assert warning_codes("model.fbx") == ["not-baked"]


def test_textures_are_turned_anticlockwise_about_their_pivot():
    turned = with_texture(Rotation=(0, 0, 90), TextureRotationPivot=(0.5, 0.5, 0))
    assert corner_colors(front(turned)) == [BLUE, RED, WHITE, GREEN]


def test_textures_are_scaled_moved_and_clamped():
    model = with_texture(Scaling=(3, 1, 1), Translation=(-1, 0, 0), WrapModeU=1)
    wide = {**card(), "TEXCOORD_0": [(-1, 1), (2, 1), (2, 0), (-1, 0)]}
    twin = model_of(wide, image=QUADRANTS, sampler={"wrapS": CLAMP})
    assert bake(model.save(), **FRONT).same_maps(bake(twin, "twin.json", **FRONT))


def test_a_texture_names_its_uv_set():
    model = Fbx()
    layer = [record("Name", "spot"), record("MappingInformationType", "AllSame"), record("UV", np.array([0.75, 0.75]))]
    geometry = model.geometry(card())
    model.objects[-1][2].append(record("LayerElementUV", 1, children=layer))
    material = model.material()
    model.texture("color.png", material, "DiffuseColor", UVSet="spot")
    model.node("", geometry, material)
    assert corner_colors(front(model)) == [GREEN] * 4


def layered(mode, opacity=1.0, **top):
    model = Fbx()
    material = model.material()
    blends = [record("BlendModes", 0, mode), record("Alphas", 1.0, opacity)]
    layers = model.object("LayeredTexture", "", "", blends, material, "DiffuseColor")
    model.texture(flat("below.png", 200, 100, 0), layers)
    model.texture(flat("above.png", 100, 100, 250), layers, **top)
    model.node("", model.geometry(card()), material)
    return model


@pytest.mark.parametrize(
    "mode, opacity, blend", [(2, 1.0, np.multiply), (1, 1.0, np.add), (4, 0.5, lambda a, b: (a + b) / 2)]
)
def test_layers_are_blended_in_linear_light(mode, opacity, blend):
    expected = 255 * srgb_encode(blend(*srgb_decode(np.array([[200, 100, 0], [100, 100, 250]]) / 255)))
    assert front(layered(mode, opacity), strict=True).color_at((0, 0, 0))[:3] == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize("mode, top", [(2, {"Scaling": (4, 4, 1)}), (12, {})], ids=["placed otherwise", "screen"])
def test_a_layer_that_cannot_be_blended_is_named(mode, top):
    (warning,) = report("inspect", layered(mode, **top).save())["warnings"]
    assert "above.png" in warning["message"]
    assert "--material" in warning["remedy"]


def two_trees(sources):
    model = Fbx()
    for x, source in zip((-1, 1), sources):
        model.add(card((x, 0, 0)), textures={"DiffuseColor": source})
    return model


def colors_of_two(model, *words):
    report("bake", model, "-o", "two.json", *words, **FRONT)
    tile = bake(model, settings="two.json").front
    return [tile.color_at((x, 0, 0)) for x in (-1, 1)]


@pytest.mark.parametrize("binary", [True, False])
def test_embedded_textures_of_one_name_stay_apart(binary):
    sources = [(rf"{tree}\diffuse.png", encoded([[color]])) for tree, color in (("oak", RED), ("pine", BLUE))]
    assert colors_of_two(two_trees(sources).save(binary=binary)) == [RED, BLUE]


def test_the_longest_end_of_a_path_wins_and_a_tie_is_refused():
    for tree, color in (("oak", RED), ("pine", BLUE)):
        flat(f"art/{tree}/diffuse.png", *color)
    model = two_trees([rf"C:\trees\{tree}\diffuse.png" for tree in ("oak", "pine")]).save("scene/model.fbx")
    both = ["--texture-path", "art/oak", "--texture-path", "art/pine"]
    assert colors_of_two(model, *both) == [RED, BLUE]
    assert colors_of_two(model, "--texture-path", "art") == [RED, BLUE]
    two_trees([r"C:\trees\elm\diffuse.png"]).save(model)
    assert report("inspect", model, *both, expect=3)["error"]["code"] == "ambiguous-name"
    refused(model, "file-unreadable")


def test_a_texture_may_have_only_its_full_name():
    assert corner_colors(front(with_texture(relative=""), strict=True)) == [RED, GREEN, BLUE, WHITE]


def test_an_even_opacity_texture_blends():
    model = Fbx().add(card(), textures={"TransparentColor": flat("veil.png", 100)})
    assert front(model, strict=True).color_at((0.3, 0, 0)) == [255, 255, 255, 100]


def test_blenders_metal_and_roughness_are_those_of_its_gltf():
    rough = {"ShininessExponent": flat("rough.png", 51)}
    model = Fbx(creator=BLENDER).add(card(), ReflectionFactor=0.75, ShininessExponent=25.0, textures=rough)
    finish = bake(model.save(), strict=True, **FRONT).manifest["finish"]
    assert (finish["roughness"], finish["metalness"]) == (0.2, 0.75)
    assert material_of(Fbx(creator=BLENDER).add(card(), ShininessExponent=49.0))["roughness"] == pytest.approx(0.3)


@pytest.mark.parametrize("creator", ["FBX SDK", "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.17"])
def test_other_programs_reflections_are_not_metal(creator):
    found = material_of(Fbx(creator=creator).add(card(), ReflectionFactor=1.0, ShininessExponent=30.0))
    assert (found["metalness"], found["roughness"]) == (0, 0.5)


def test_physical_numbers():
    numbers = {"base_color": (1, 1, 1), "metalness": 0.25, "roughness": 0.75, "roughness_inv": 1}
    numbers |= {"emission": 4.0, "emit_color": (1, 0.5, 0), "transparency": 0.5}
    found = material_of(Fbx().add(card(), **{f"3dsMax|Parameters|{key}": value for key, value in numbers.items()}))
    assert (found["metalness"], found["roughness"]) == (0.25, 0.25)
    assert np.multiply(found["emission"], found["opacity"]) == pytest.approx([4, 2, 0])
    assert (found["alphaMode"], found["opacity"]) == ("BLEND", pytest.approx(0.55))


def test_an_opacity_holds_where_its_texture_has_no_alpha():
    textures = {"DiffuseColor": "color.png", "TransparentColor": "color.png"}
    assert material_of(Fbx().add(card(), textures=textures, Opacity=0.3))["opacity"] == pytest.approx(0.3)
