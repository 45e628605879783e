"""What a near mesh keeps of its model, and how large its textures are."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.gltf import Glb, Gltf, encoded, model_of
from support.levels import QUICK, level
from support.shapes import QUADRANTS, card, letter_f, merged, sphere
from support.tool import CORPUS, SMALL, bake, report, run, saved

MATTE = {"metallicFactor": 0}
LIGHTMAP = [(0.125, 0.25), (0.375, 0.25), (0.375, 0.5), (0.125, 0.5)]
WEIGHTS = np.uint8([(255, 0, 0, 255), (0, 128, 0, 255), (0, 0, 64, 255), (1, 2, 3, 255)])
COAT = {"KHR_materials_clearcoat": {"clearcoatFactor": 0.5}}


def near_of(model, target="threejs", baked=None, expected_warnings=(), **options):
    path = saved(model)
    atlas = bake(path, **SMALL, **(baked or {}))
    found = report("export", atlas.path, "-o", "export", "--for", target, near_mesh=path, **options)
    causes = [each["message"] for each in found["warnings"] if "near mesh goes without" in each["message"]]
    assert len(causes) == len(expected_warnings), causes
    assert all(phrase in cause for phrase, cause in zip(expected_warnings, causes)), causes
    return Glb("export/atlas.near.glb")


def grain(side, channels=3):
    """Smooth, with some noise, as a photograph is."""
    rng = np.random.default_rng(side)
    coarse = Image.fromarray(rng.integers(40, 200, (8, 8, channels), np.uint8)).resize((side, side), Image.BICUBIC)
    return np.uint8(np.clip(np.array(coarse) + rng.normal(0, 6, (side, side, channels)), 0, 255))


def kind_and_size(file):
    image = Image.open(io.BytesIO(file))
    return image.format, image.width


def windy():
    """Its first triangle is degenerate, so that the vertices are renumbered."""
    shape = card(
        NORMAL=[(0, 0, 1)] * 4,
        TANGENT=[(1, 0, 0, 1)] * 4,
        TEXCOORD_1=LIGHTMAP,
        COLOR_0=WEIGHTS,
        COLOR_1=[(0.5, 0.25, 1)] * 4,
        _SWAY=[0, 0.25, 0.5, 7],
        _BRANCH=np.uint16([(1, 2, 3)] * 4),
    )
    shape = {name: np.concatenate([np.array(values)[:1], values]) for name, values in shape.items()}
    return model_of({**shape, "indices": [0, 0, 1, 1, 2, 3, 1, 3, 4]}, image=QUADRANTS)


@pytest.mark.parametrize("target", ["threejs", "godot4", "bevy"])
def test_attributes_that_no_bake_reads_stay(target):
    near = near_of(windy(), target, {"vertex_colors": "multiply"})
    found = near.attributes()
    assert np.array_equal(found["TEXCOORD_1"], LIGHTMAP)
    assert np.array_equal(found["COLOR_0"], WEIGHTS)
    assert found["COLOR_1"].tolist() == [[0.5, 0.25, 1]] * 4
    assert found["TANGENT"].tolist() == [[1, 0, 0, 1]] * 4
    assert found["_SWAY"].ravel().tolist() == [0, 0.25, 0.5, 7]
    assert found["_BRANCH"].tolist() == [[1, 2, 3]] * 4
    assert near.accessor(near.primitives[0]["indices"]).dtype == np.uint16


def test_ignored_colours_tint_nothing_but_stay():
    found = near_of(windy(), baked={"vertex_colors": "ignore"}).attributes()
    assert not [name for name in found if name.startswith("COLOR")]
    assert np.array_equal(found["_COLOR_0"], WEIGHTS)
    assert found["_COLOR_1"].tolist() == [[0.5, 0.25, 1]] * 4


def test_a_mesh_of_more_vertices_has_wider_indices():
    near = near_of(Gltf().add(sphere(182)))
    assert near.accessor(near.primitives[0]["indices"]).max() == len(near.attributes()["POSITION"]) - 1 > 65535


def annotated():
    model = model_of(card(), extras={"wind": 2})
    model.json["scenes"][0].update(nodes=[], extras={"biome": "alps"})
    model.json.update(nodes=[], extras={"tool": [1, 2]})
    model.json["asset"].update(copyright="© Åsa", extras={"licence": "CC-BY"})
    model.json["meshes"][0]["extras"] = {"lod": 0}
    model.primitive["extras"] = {"part": "leaf"}
    model.node(model.node(model.node(name="Root", extras={"kind": "oak"})), mesh=0, name="Crown", extras={"hp": 5})
    return model


@pytest.mark.parametrize("target", ["threejs", "godot4"])
def test_extras_and_the_copyright_stay(target):
    found = near_of(annotated(), target).json
    assert (found["asset"]["copyright"], found["asset"]["extras"]) == ("© Åsa", {"licence": "CC-BY"})
    assert (found["extras"], found["scenes"][0]["extras"]["biome"]) == ({"tool": [1, 2]}, "alps")
    assert (found["materials"][0]["extras"], found["meshes"][0]["extras"]) == ({"wind": 2}, {"lod": 0})
    assert found["meshes"][0]["primitives"][0]["extras"] == {"part": "leaf"}
    as_given = [
        {"mesh": 0, "name": "Crown", "extras": {"hp": 5}},
        {"children": [0], "name": "Root", "extras": {"kind": "oak"}},
    ]
    as_one = [{"mesh": 0, "name": "atlas_LOD0", "extras": {"hp": 5, "kind": "oak"}}]
    assert found["nodes"] == (as_given if target == "threejs" else as_one)


def test_extras_cannot_make_a_small_file_enormous():
    model = model_of(card())
    model.json["meshes"][0] = {"primitives": [model.primitive] * 120, "extras": "x" * 1_000_000}
    atlas = bake(model, **SMALL)
    message = run("export", atlas.path, "-o", "export", near_mesh="model.glb", expect=3).stderr
    assert "extras" in message and "[over-limit]" in message


def finished():
    model = Gltf()
    model.texture(np.zeros((4, 4, 3)))  # Unused, so that the others are renumbered.
    coat = {**model.texture(grain(16)), "texCoord": 1, "scale": 0.5}
    extensions = {
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": coat},
        "KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": model.texture(grain(8))},
        "KHR_materials_ior": {"ior": 1.25},
        "VENDOR_toon": {"layers": [{"shadeTexture": model.texture(grain(32))}], "steps": 3},
    }
    model.json["extensionsUsed"] = list(extensions)
    shape = card(TEXCOORD_1=LIGHTMAP, NORMAL=[(0, 0, 1)] * 4, TANGENT=[(1, 0, 0, 1)] * 4)
    return model.add(shape, model.material(pbr=MATTE, extensions=extensions))


def test_extensions_stay_with_their_textures():
    near = near_of(finished())
    (material,) = near.json["materials"]
    found = material["extensions"]
    assert set(found) == set(near.json["extensionsUsed"]) == set(finished().json["extensionsUsed"])
    coat, glass = found["KHR_materials_clearcoat"]["clearcoatNormalTexture"], found["KHR_materials_transmission"]
    assert (coat["texCoord"], coat["scale"], near.image_file_of(coat)) == (1, 0.5, encoded(grain(16)))
    assert (glass["transmissionFactor"], near.image_file_of(glass["transmissionTexture"])) == (0.75, encoded(grain(8)))
    assert near.image_file_of(found["VENDOR_toon"]["layers"][0]["shadeTexture"]) == encoded(grain(32))
    assert (found["KHR_materials_ior"], material["alphaMode"]) == ({"ior": 1.25}, "OPAQUE")


@pytest.mark.parametrize(
    "target, baked", [("godot4", None), ("unity-urp", None), ("threejs", {"material": "*:opacity=0.5"})]
)
def test_glass_is_blended_where_it_cannot_be_kept(target, baked):
    near = near_of(finished(), target, baked)
    (material,) = near.json["materials"]
    assert material["alphaMode"] == "BLEND"
    assert set(material["extensions"]) == {"KHR_materials_clearcoat", "KHR_materials_ior", "VENDOR_toon"}
    coat = material["extensions"]["KHR_materials_clearcoat"]["clearcoatNormalTexture"]
    assert np.array_equal(near.attributes()[f"TEXCOORD_{coat['texCoord']}"], LIGHTMAP)


@pytest.mark.parametrize("factor, roughness, is_kept", [(0, 1, False), (0.75, 0.5, True)])
def test_a_faint_highlight_is_spread_as_the_impostors_is(factor, roughness, is_kept):
    extensions = {"KHR_materials_specular": {"specularFactor": factor}}
    model = model_of(card(), pbr={**MATTE, "roughnessFactor": 0.5}, extensions=extensions)
    (material,) = near_of(model).json["materials"]
    assert material["pbrMetallicRoughness"]["roughnessFactor"] == roughness
    assert material.get("extensions") == (extensions if is_kept else None)


def test_a_broken_part_that_no_bake_reads_is_left_out_with_a_warning():
    model = Gltf()
    coat = {"clearcoatTexture": model.texture("missing.png"), "clearcoatRoughnessTexture": {"index": 9}}
    coat["clearcoatNormalTexture"] = model.texture("cut.png")
    Image.fromarray(grain(64)).save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:500])
    model.add(card(_SHORT=[1, 2], _WHOLE=[1] * 4), model.material(extensions={"KHR_materials_clearcoat": coat}))
    near = near_of(model, expected_warnings=["cut.png", "textures[9]", "missing.png", "_SHORT"])
    assert near.json["materials"][0]["extensions"] == {"KHR_materials_clearcoat": {}}
    assert set(near.attributes()) == {"POSITION", "TEXCOORD_0", "_WHOLE"}


def test_the_thickness_of_glass_follows_a_scale_that_is_applied():
    glass = {"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 0.5}}
    model = Gltf()
    model.add(sphere(), model.material(extensions=glass), scale=[0.01] * 3)
    volume = near_of(model).json["materials"][0]["extensions"]["KHR_materials_volume"]
    assert volume["thicknessFactor"] == pytest.approx(0.005)


def test_no_more_is_kept_than_a_gpu_takes():
    model = Gltf()
    layers = {f"layer{index:02}Texture": model.texture(QUADRANTS) for index in range(17)}
    shape = card(**{f"_WEIGHT{index:02}": [index] * 4 for index in range(16)})
    model.add(shape, model.material(extensions={"VENDOR_layers": layers}))
    near = near_of(model, expected_warnings=["layer16Texture", "_WEIGHT15"])
    assert len(near.json["materials"][0]["extensions"]["VENDOR_layers"]) == len(near.attributes()) - 1 == 16


def quantised():
    model = Gltf()
    transform = {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [0.5, 2]}}
    uvs = np.uint16([(0, 65535), (65535, 65535), (65535, 0), (0, 0)])
    shape = card(NORMAL=np.int8([(0, 0, 127)] * 4), TEXCOORD_0=uvs)
    return model.add(shape, model.material(texture={**model.texture(QUADRANTS), "extensions": transform}))


def test_quantisation_and_texture_transforms_stay_where_they_are_read():
    near = near_of(quantised())
    assert near.attributes()["NORMAL"].tolist() == [[0, 0, 127]] * 4
    assert near.attributes()["TEXCOORD_0"][1].tolist() == [65535, 65535]
    assert near.json["extensionsRequired"] == ["KHR_mesh_quantization"]
    use = near.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    assert use["extensions"] == {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [0.5, 2]}}
    near = near_of(quantised(), "bevy")
    assert near.attributes()["NORMAL"].tolist() == [[0, 0, 1]] * 4
    assert near.attributes()["TEXCOORD_0"][1].tolist() == [0.75, 2]
    assert "extensionsUsed" not in near.json


@pytest.mark.parametrize(
    "kind, target, becomes",
    [
        ("PNG", "bevy", "PNG"),
        ("JPEG", "threejs", "JPEG"),
        ("JPEG", "bevy", "PNG"),
        ("WEBP", "threejs", "WEBP"),
        ("WEBP", "unity-urp", "JPEG"),
        ("TGA", "threejs", "PNG"),
    ],
)
def test_an_unchanged_image_keeps_its_bytes_where_the_target_reads_them(kind, target, becomes):
    file, model = encoded(grain(64), kind), Gltf()
    finish = {**MATTE, "metallicRoughnessTexture": model.texture(file)}
    near = near_of(model.add(card(), model.material(pbr=finish)), target)
    (kept,) = near.image_files()
    assert (kind_and_size(kept), kept == file) == ((becomes, 64), becomes == kind)
    error = np.abs(near.images()[0] - np.array(Image.open(io.BytesIO(file)), float))
    assert error.mean() <= (3 if becomes == "JPEG" != kind else 0)
    assert ("EXT_texture_webp" in near.json.get("extensionsRequired", [])) == (becomes == "WEBP")


# The card is 2 wide in a frame of 2.83, so at 256 px it covers 181, and one texel a pixel is 256 of them.
@pytest.mark.parametrize(
    "kind, size, repeats, side",
    [
        ("PNG", None, 1, 256),
        ("JPEG", None, 1, 256),
        ("PNG", 400, 1, 512),
        ("PNG", 512, 4, 128),
        ("PNG", "full", 4, 1024),
    ],
)
def test_a_texture_is_halved_while_it_has_a_texel_for_each_pixel(kind, size, repeats, side):
    shape = card()
    shape["TEXCOORD_0"] = np.multiply(shape["TEXCOORD_0"], repeats)
    near = near_of(model_of(shape, image=encoded(grain(1024), kind)), near_size=size)
    assert kind_and_size(near.image_files()[0]) == (kind, side)
    assert np.abs(near.images()[0] - np.array(Image.fromarray(grain(1024)).reduce(1024 // side), float)).mean() < 2


def test_colours_are_averaged_in_linear_light_and_other_channels_as_they_are():
    model, stripes = Gltf(), np.uint8(np.random.default_rng(1).permuted(np.tile([0, 255], (1024, 512, 1)), axis=2))
    first, second = (model.texture(np.dstack([each.reshape(1024, 1024)] * 3)) for each in (stripes, 255 - stripes))
    near = near_of(model.add(card(), model.material(texture=first, occlusionTexture=second)))
    color, occlusion = near.images()
    assert color == pytest.approx(187.5, abs=0.5)  # Half the light, in sRGB.
    assert occlusion == pytest.approx(127.5, abs=0.5)


def test_a_palette_is_not_reduced():
    """Each face reads one texel, or a line of them, which halving would mix with their neighbours."""
    lines = {**card((3, 0, 0)), "TEXCOORD_0": [(0.3, 0), (0.3, 1), (0.3, 1), (0.3, 0)]}
    shape = merged([{**card(), "TEXCOORD_0": [(0.5, 0.5)] * 4}, lines])
    assert near_of(model_of(shape, image=grain(512))).image_files() == [encoded(grain(512))]


def test_the_size_needs_a_near_mesh_and_a_number():
    atlas = bake(model_of(card()), **SMALL)
    assert "--near-mesh" in run("export", atlas.path, "-o", "no", near_size=256, expect=2).stderr
    assert "or full" in run("export", atlas.path, "-o", "no", near_mesh="model.glb", near_size=0, expect=2).stderr


def test_a_level_follows_what_only_its_near_meshes_have_and_bakes_nothing_for_it():
    for value in (1, 2, 3):
        model, shape = Gltf(), letter_f()
        material = model.material(extras={"wind": min(value, 2)}, extensions=COAT)
        for place in (0, 1):  # Alike, but for the place of each in a light map.
            uvs = np.full((len(shape["POSITION"]), 2), place + max(value, 2))
            model.add({**shape, "TEXCOORD_1": uvs}, material, name="F", translation=[5 * place, 0, 0])
        made = level(model.save("town.glb"), "world", "threejs", **QUICK)
        (asset,) = json.loads(Path(made.path).read_text())["assets"]
        near = Glb(made.path.parent / asset["nearMesh"]["file"])
        assert made.report["baked"] == (1 if value == 1 else 0)
        assert near.json["materials"][0]["extras"] == {"wind": min(value, 2)}
        assert near.json["materials"][0]["extensions"] == COAT
        assert (near.attributes()["TEXCOORD_1"] == max(value, 2)).all()


def from_corpus(name):
    return pytest.param(lambda: CORPUS / name, id=Path(name).stem)


@pytest.mark.full
@pytest.mark.parametrize("target", ["threejs", "godot4"])
@pytest.mark.parametrize(
    "model",
    [
        windy,
        annotated,
        finished,
        quantised,
        from_corpus("trees/evolveduk_coconut_palm_meshopt_webp.glb"),
        from_corpus("props/mannequiny/mannequiny.glb"),
        from_corpus("khronos/GlamVelvetSofa/glTF-Binary/GlamVelvetSofa.glb"),
        from_corpus("khronos/Fox/derived-meshopt/Fox.glb"),
    ],
)
def test_it_passes_the_khronos_validator(model, target):
    assert near_of(model(), target, {"vertex_colors": "ignore"}).errors() == []
