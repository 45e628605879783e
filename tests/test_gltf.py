"""Each way that glTF can store or pose a model."""

import numpy as np
import pytest
from PIL import Image

from support import features
from support.atlas import degrees_between
from support.gltf import Gltf, data_uri, encoded, model_of
from support.shapes import BLUE, FRONT, GREEN, QUADRANTS, RED, WHITE, box, card, corner_colors, plain, turn
from support.tool import SMALL, bake, refused, report, warning_codes


def box_of(model, **options):
    bounds = report("inspect", model.save("model.glb"), **options)["bounds"]
    return pytest.approx(bounds["min"] + bounds["max"], abs=1e-6)


@pytest.mark.parametrize("name", features.SAME_AS_TEXTURED)
def test_storage_does_not_change_the_atlas(name):
    plainly = bake(features.textured(), "plain.json", **SMALL)
    atlas = bake(features.SAME_AS_TEXTURED[name](), strict=True, **SMALL)
    assert atlas.psnr_against(plainly) > 60
    assert np.abs(atlas.maps["depth"] - plainly.maps["depth"]).max() <= 1
    assert np.array_equal(atlas.maps["normal"], plainly.maps["normal"])


def test_glb_external_files_and_data_uris_are_alike(tmp_path):
    packed = bake(features.textured(), "packed.json", **SMALL)
    (tmp_path / "t.png").write_bytes(encoded(QUADRANTS))
    for image in (
        "t.png",
        data_uri(encoded(QUADRANTS), "image/png"),
        data_uri(encoded(QUADRANTS, "WEBP", lossless=True), "image/webp"),
    ):
        model = model_of(card(), image=image)
        (tmp_path / "m.bin").write_bytes(model.binary)
        assert bake(model.save("a.gltf"), **SMALL).same_maps(packed)
        assert bake(model.save("b.gltf", "m.bin"), **SMALL).same_maps(packed)


@pytest.mark.parametrize(
    "image, color",
    [
        (encoded(Image.fromarray(np.full((4, 4), 0x8080, np.uint16))), [128, 128, 128, 255]),
        (encoded(Image.new("L", (4, 4), 77)), [77, 77, 77, 255]),
        (encoded(Image.new("LA", (4, 4), (77, 128))), [77, 77, 77, 128]),
        (encoded(Image.new("1", (4, 4), 1)), WHITE),
        (encoded(Image.new("RGB", (4, 4), (9, 99, 199)).quantize(), transparency=bytes([64])), [9, 99, 199, 64]),
        (encoded(Image.new("RGB", (16, 16), (9, 99, 199)), "JPEG", quality=100, progressive=True), [9, 99, 199, 255]),
        (encoded(Image.new("L", (16, 16), 77), "JPEG", quality=100), [77, 77, 77, 255]),
        (encoded(Image.new("RGBA", (50, 50), (9, 99, 199, 128)), "TGA"), [9, 99, 199, 128]),
        (encoded(Image.new("RGB", (50, 50), (9, 99, 199)), "BMP"), [9, 99, 199, 255]),
    ],
    ids=["16-bit", "grey", "grey-alpha", "1-bit", "palette", "jpeg", "grey-jpeg", "tga", "bmp"],
)
def test_image_kinds(image, color):
    tile = bake(model_of(card(), image=image, alphaMode="BLEND"), **FRONT).front
    assert tile.diffuse[20:44, 20:44].mean(axis=(0, 1)) == pytest.approx(color, abs=1.1)


def test_each_texture_reads_its_own_uv_set():
    model = Gltf()
    shape = card(
        TEXCOORD_1=[(0.75, 0.25)] * 4, TEXCOORD_2=[(0.25, 0.75)] * 4, NORMAL=[(0, 0, 1)] * 4, TANGENT=[(1, 0, 0, 1)] * 4
    )
    texture = model.texture(QUADRANTS)
    model.add(shape, model.material(texture={**texture, "texCoord": 1}, normalTexture={**texture, "texCoord": 2}))
    tile = bake(model, **FRONT).front
    assert corner_colors(tile) == [GREEN] * 4
    assert degrees_between(tile.normal, (-1, -1, 1)).max() < 1


def test_gpu_instances():
    assert box_of(features.instanced()) == [9, -2, 0, 18.5, 2, 0]
    assert bake(features.instanced(), **{**FRONT, "tile": 256}).front.area == pytest.approx(24, rel=0.01)


def test_morph_weights_of_the_mesh_and_of_a_node():
    model = features.morphed()
    assert box_of(model) == [-1, -1, 0, 1, 2, 0]
    model.node(mesh=0, weights=[0, 1])
    assert box_of(model) == [-1, -1, 0, 5, 2, 0]


def test_skins_take_their_default_pose():
    model = features.skinned()
    assert box_of(model) == [-1, -1, 0, 1, 4, 0]
    del model.json["skins"][0]["inverseBindMatrices"]
    assert box_of(model) == [-1, -1, 0, 1, 5, 0]


def test_a_skin_turns_normals():
    model = features.skinned()
    model.primitive["attributes"]["NORMAL"] = model.accessor([(0, 0, 1)] * 4)
    model.json["nodes"][1]["rotation"] = turn((0, 1, 0), 30)
    assert degrees_between(bake(model, **FRONT).front.normal, (0.5, 0, 0.866)).max() < 0.5


@pytest.mark.parametrize(
    "interpolation, values, time, x",
    [
        ("LINEAR", [0, 8], 0.5, 2),
        ("LINEAR", [0, 8], 9, 8),
        ("STEP", [0, 8], 1.9, 0),
        ("STEP", [0, 8], 2, 8),
        ("CUBICSPLINE", [9, 0, 0, 12, 8, 9], 0.5, 0.125),  # x = t^3
    ],
)
def test_animation_interpolation(interpolation, values, time, x):
    model = features.animated(plain(card()), 0, "translation", interpolation, [(value, 0, 0) for value in values])
    assert box_of(model, animation="move", time=time) == [x - 1, -1, 0, x + 1, 1, 0]


def test_animated_rotations_take_the_short_way_at_an_even_pace():
    model = features.animated(
        plain(card()), 0, "rotation", "LINEAR", [turn((0, 1, 0), 0), np.negative(turn((0, 1, 0), 120))]
    )
    assert degrees_between(bake(model, animation="move", time=0.5, **FRONT).front.normal, (0.5, 0, 0.866)).max() < 0.5


def test_animated_weights_and_joints():
    assert box_of(features.animated(features.morphed(), 0, "weights", "LINEAR", [0, 0, 1, 1]), animation=0, time=1) == [
        1,
        -1,
        0,
        3,
        2,
        0,
    ]
    model = features.animated(features.skinned(), 2, "translation", "LINEAR", [(0, 4, 0), (0, 8, 0)])
    assert box_of(model, animation="move", time=1) == [-1, -1, 0, 1, 6, 0]


def test_variants():
    for variant, color in ((None, RED), ("spring", RED), ("winter", BLUE), (1, BLUE)):
        assert bake(features.with_variants(), variant=variant, **FRONT).front.color_at((0, 0, 0)) == color
    refused(features.with_variants(), "not-in-model", '"spring", "winter"', variant="autumn", expect=2)


def test_unlit_materials_leave_out_their_fallback_normal_map():
    model = Gltf()
    model.add(card(), model.material(normalTexture=model.texture("absent.png"), extensions={"KHR_materials_unlit": {}}))
    assert degrees_between(bake(model, **FRONT).front.normal, (0, 0, 1)).max() < 0.5


def pack():
    model = Gltf()
    root = model.node(name="Pack", translation=[100, 0, 0])
    oak = model.node(root, name="Oak", translation=[0, 0, 10], scale=[2, 2, 2], mesh=model.mesh(box()))
    model.node(oak, name="Crown", translation=[0, 2, 0], mesh=0)
    model.node(root, name="Crown", mesh=0)
    model.append("scenes", {"name": "Alone", "nodes": [model.append("nodes", {"mesh": 0, "name": "Crown"})]})
    return model


def test_choosing_a_scene_or_a_node():
    assert box_of(pack()) == [98, -2, -1, 102, 6, 12]
    assert box_of(pack(), scene="Alone") == box_of(pack(), scene=1, node="Crown").expected == [-1, -1, -1, 1, 1, 1]
    assert box_of(pack(), node="Oak") == [98, -2, 8, 102, 6, 12]
    assert box_of(pack(), node="Oak", node_space="own") == [-1, -1, -1, 1, 3, 1]
    assert box_of(pack(), node=2, up="z") == [98, 8, -6, 102, 12, -2]
    refused(pack(), "not-in-model", "ambiguous", "2 or 3", node="Crown", expect=2)
    refused(pack(), "not-in-model", '"Elm"', '"Oak"', node="Elm", expect=2)


def test_the_manifest_records_the_transform_that_the_options_applied():
    manifest = bake(pack(), node="Oak", node_space="own", up="z", **SMALL).manifest
    assert np.reshape(manifest["transform"], (4, 4)).T @ [100, 2, 14, 1] == pytest.approx([0, 2, -1, 1])
    assert manifest["settings"].items() >= {"node": "Oak", "node-space": "own", "up": "z"}.items()


def test_hidden_nodes_are_left_out():
    model = (
        plain()
        .add(box((9, 0, 0)), scale=[0, 0, 0])
        .add(box((0, 9, 0)), extensions={"KHR_node_visibility": {"visible": False}})
    )
    assert box_of(model) == [-1, -1, -1, 1, 1, 1]


def test_points_and_lines_are_skipped_with_a_warning():
    model = plain()
    for mode in range(4):
        model.node(mesh=model.mesh(box((9, 0, 0)), mode=mode))
    assert warning_codes(model) == ["primitive-skipped"] * 4
    assert box_of(model) == [-1, -1, -1, 1, 1, 1]


def test_options_that_mend_export_mistakes():
    model = model_of(card(NORMAL=[(0, 1, 0)] * 4), image=np.array([[RED, [0, 0, 0, 0]]]).repeat(32, axis=1))
    views = {**FRONT, "views": 2}
    assert [tile.area for tile in bake(model, **views).tiles] == pytest.approx([4, 0], rel=0.02)
    assert [tile.area for tile in bake(model, alpha_cutoff=0.5, double_sided=True, **views).tiles] == pytest.approx(
        [2, 2], rel=0.02
    )
    for keep, y in ((None, -1), (True, 1)):
        assert (
            degrees_between(
                bake(model, double_sided=True, keep_back_normals=keep, **views).tiles[1].normal, (0, y, 0)
            ).max()
            < 0.5
        )
