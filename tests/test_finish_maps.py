"""The orm and emissive maps."""

from pathlib import Path

import numpy as np
import pytest

from support.atlas import srgb_encode
from support.features import OBJ
from support.gltf import Gltf, encoded, model_of
from support.shapes import FRONT, card
from support.tool import bake, report, validate

ALL = {**FRONT, "maps": "diffuse,normal,depth,orm,emissive"}


def flat(*color):
    return np.full((4, 4, len(color)), color, np.uint8)


def everywhere(atlas, name):
    """The map's one colour, which dilation has spread over the whole tile."""
    pixels = atlas.maps[name]
    assert np.array_equal(pixels[..., 3], atlas.maps["diffuse"][..., 3])
    assert np.ptp(pixels[..., :3], axis=(0, 1)).max() <= 1
    return pixels[0, 0, :3].tolist()


def test_factors_times_textures(renderer):
    model = Gltf()
    material = model.material(
        pbr={
            "roughnessFactor": 0.5,
            "metallicFactor": 0.25,
            "metallicRoughnessTexture": model.texture(flat(9, 200, 160)),
        },
        occlusionTexture={**model.texture(flat(55, 9, 9)), "strength": 0.5},
        emissiveTexture=model.texture(flat(255, 128, 255)),
        emissiveFactor=[1, 1, 0.25],
        extensions={"KHR_materials_emissive_strength": {"emissiveStrength": 6}},
    )
    atlas = bake(model.add(card(), material), renderer=renderer, **ALL)
    validate(atlas.manifest, "manifest")
    assert everywhere(atlas, "orm") == pytest.approx([155, 100, 40], abs=1)
    assert everywhere(atlas, "emissive") == pytest.approx([255, 128, 255 * srgb_encode(0.25)], abs=1)
    assert atlas.manifest["maps"]["emissive"]["strength"] == 6
    assert report("check", atlas.path, "model.glb")["sameModel"]


def test_data_averages_linearly_and_emission_in_linear_light():
    checker = np.uint8(255 * (np.indices((1024, 1024)).sum(axis=0) % 2))
    model = Gltf()
    texture = model.texture(checker)
    material = model.material(
        pbr={"metallicRoughnessTexture": texture}, emissiveTexture=texture, emissiveFactor=[1, 1, 1]
    )
    atlas = bake(model.add(card(), material), **ALL)
    assert atlas.maps["orm"][32, 32].tolist() == pytest.approx([255, 128, 128, 255], abs=1)
    assert atlas.maps["emissive"][32, 32].tolist() == pytest.approx([188, 188, 188, 255], abs=1)


def test_glossiness_is_the_inverse_of_roughness():
    model = Gltf()
    gloss = {"glossinessFactor": 0.5, "specularGlossinessTexture": model.texture(flat(9, 9, 9, 200))}
    model.add(card(), model.material(extensions={"KHR_materials_pbrSpecularGlossiness": gloss}))
    assert everywhere(bake(model, **ALL), "orm") == pytest.approx([255, 155, 0], abs=1)


def test_an_unlit_material_is_rough_and_does_not_glow():
    atlas = bake(model_of(card(), emissiveFactor=[1, 1, 1], extensions={"KHR_materials_unlit": {}}), **ALL)
    assert (everywhere(atlas, "orm"), everywhere(atlas, "emissive")) == ([255, 255, 0], [0, 0, 0])


def test_obj_materials():
    Path("model.obj").write_text(OBJ)
    Path("grey.png").write_bytes(encoded(flat(70, 70, 70)))
    name = OBJ.split("usemtl ")[1].split("\n")[0]
    Path("model.mtl").write_text(f"newmtl {name}\nPr 0.4\nmap_Pm grey.png\nKe 3 0 0\n")
    atlas = bake("model.obj", **ALL)
    assert (everywhere(atlas, "orm"), everywhere(atlas, "emissive")) == ([255, 102, 70], [255, 0, 0])
    assert atlas.manifest["maps"]["emissive"]["strength"] == 3


def translucency_of(image=None, **material):
    model = Gltf()
    if "passing" in material:
        factor, texture = material.pop("passing")
        members = {"diffuseTransmissionFactor": factor, "diffuseTransmissionTexture": model.texture(texture)}
        material["extensions"] = {"KHR_materials_diffuse_transmission": members}
    model.add(card(), model.material(texture=None if image is None else model.texture(image), **material))
    return np.unique(bake(model, maps="diffuse,translucency", **FRONT).maps["translucency"][..., :3]).tolist()


def test_light_passes_through_double_sided_cut_outs_unless_the_file_says_otherwise():
    leaf, solid = np.uint8([[[9, 99, 9, 255], [0, 0, 0, 0]]]), np.full((2, 2, 4), 255, np.uint8)
    assert translucency_of(leaf, alphaMode="MASK", doubleSided=True) == [255]
    assert translucency_of(leaf, alphaMode="MASK") == [0]
    assert translucency_of(solid, alphaMode="MASK", doubleSided=True) == [0]
    assert translucency_of(leaf, alphaMode="MASK", doubleSided=True, passing=(0, solid)) == [0]
    assert translucency_of(passing=(0.5, np.uint8([[[0, 255, 0, 204]]]))) == [102]
