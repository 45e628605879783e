"""`export --near-mesh`."""

from pathlib import Path

import numpy as np
import pytest

from support.exported import export
from support.gltf import Glb, Gltf, model_of
from support.pins import ALL_MAPS, lantern
from support.shapes import QUADRANTS, card, letter_f, plain, turn
from support.tool import REFERENCE_MODELS, SMALL, TREE, WELL, bake, job_list, report, run

NEAR = "export/atlas.near.glb"


def near_mesh_of(model, near_size=None, **options):
    atlas = bake(model, **{**SMALL, **options})
    exported = export(atlas, target="threejs", near_mesh=model, near_size=near_size)
    assert exported.manifest["nearMesh"]["file"] == "atlas.near.glb"
    return atlas


def read_glb(path):
    glb = Glb(path)
    return glb.json, glb.images()


def instanced():
    """One mesh as it is, turned, mirrored and sheared."""
    model = Gltf()
    mesh = model.mesh(letter_f(), model.material(texture=model.texture(QUADRANTS)))
    model.node(mesh=mesh)
    model.node(mesh=mesh, translation=[3, 0, 0], rotation=turn((0, 1, 0), 40))
    model.node(mesh=mesh, translation=[-3, 0, 0], scale=[-1, 1, 1])
    model.node(model.node(scale=[1, 2, 1]), mesh=mesh, translation=[0, 2, 0], rotation=turn((0, 0, 1), 30))
    return model.save("instanced.glb")


def glossy():
    model = Gltf()
    finish = {"glossinessFactor": 0.75, "specularGlossinessTexture": model.texture(QUADRANTS)}
    extensions = {
        "KHR_materials_pbrSpecularGlossiness": finish,
        "KHR_materials_emissive_strength": {"emissiveStrength": 4},
    }
    return model.add(card(), model.material(emissiveFactor=[1, 0.5, 0], extensions=extensions)).save("glossy.glb")


MODELS = [(lambda: WELL, {}), (lambda: WELL, {"up": "z"}), (lantern, {}), (instanced, {}), (glossy, {})]


@pytest.mark.parametrize("model, options", MODELS)
def test_without_cut_outs_it_bakes_as_its_model_does(model, options):
    atlas = near_mesh_of(model(), maps=ALL_MAPS, **options)
    again = bake(NEAR, "again.json", maps=ALL_MAPS, **SMALL)
    covered = atlas.maps["diffuse"][..., 3] == 255
    for name in ("diffuse", "normal", "orm", "emissive"):
        assert np.abs(again.maps[name].astype(int) - atlas.maps[name])[covered].mean() < 1.5, name
    assert again.maps["diffuse"][..., 3].mean() == pytest.approx(atlas.maps["diffuse"][..., 3].mean(), rel=0.01)


def leaves(**material):
    """Green dots that cover about a fifth of a black card."""
    image = np.zeros((512, 512, 4), np.uint8)
    image[np.kron(np.random.default_rng(1).random((128, 128)) < 0.2, np.ones((4, 4))) > 0] = (40, 160, 40, 230)
    return model_of(card(), image=image, doubleSided=True, **material).save("leaves.glb"), (image[..., 3] > 0).mean()


def test_box_filtered_mips_keep_the_colour_and_at_the_switch_the_area():
    model, shown = leaves(alphaMode="MASK")
    near_mesh_of(model, "full", tile=64)
    document, (image,) = read_glb(NEAR)
    assert (image[..., :3] == (40, 160, 40)).all()
    assert (image[..., 3] == 255).mean() == shown
    assert shown < document["materials"][0]["alphaCutoff"] < 0.35  # At 0.5, nothing of those mips would be left.


def test_a_reduced_cut_out_is_a_mip_of_the_whole_one_with_the_same_cut_off():
    model, _ = leaves(alphaMode="MASK")
    near_mesh_of(model, "full", tile=64)
    whole_document, (whole,) = read_glb(NEAR)
    near_mesh_of(model, 64, tile=64)
    document, (image,) = read_glb(NEAR)
    assert image.shape == (64, 64, 4)
    assert image == pytest.approx(whole.reshape(64, 8, 64, 8, 4).mean(axis=(1, 3)), abs=1)
    assert document["materials"] == whole_document["materials"]


def test_blended_alpha_stays():
    near_mesh_of(leaves(alphaMode="BLEND")[0], "full")
    document, (image,) = read_glb(NEAR)
    assert document["materials"][0]["alphaMode"] == "BLEND"
    assert np.unique(image[..., 3]).tolist() == [0, 230]
    assert (image[..., :3] == (40, 160, 40)).all()


def test_the_model_is_an_input():
    model = plain(letter_f()).save("f.glb")
    atlas = bake(model, **SMALL)
    run("export", atlas.path, "-o", "export", near_mesh=model, depfile="export.d")
    assert "f.glb" in Path("export.d").read_text()
    assert "output-is-input" in run("export", atlas.path, "-o", "export", near_mesh=NEAR, expect=2).stderr
    other = report("export", atlas.path, "-o", "other", near_mesh=WELL)
    assert [warning["code"] for warning in other["warnings"]] == ["model-differs"]
    run("export", atlas.path, "-o", "none", near_mesh="missing.glb", expect=3)
    run("export", atlas.path, "-o", "none", near_mesh=model, root="export", expect=3)
    run("export", atlas.path, "-o", "none", root=".", expect=2)
    assert not Path("none").exists()


def test_a_users_own_file_of_that_name_is_kept():
    atlas = bake(WELL, **SMALL)
    plain().save("atlas.near.glb")
    assert "--overwrite" in run("export", atlas.path, "-o", ".", near_mesh=WELL, expect=2).stderr


def test_a_batch_exports_again_when_the_near_model_changes():
    exports = [{"output": "web", "near-mesh": str(plain().save("near.glb"))}]
    jobs = job_list([{"model": str(WELL), "output": "a.json", "exports": exports}])
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]
    plain(letter_f()).save("near.glb")
    assert report("batch", jobs)["baked"] == 1


@pytest.mark.full
@pytest.mark.parametrize(
    "model", [lambda: TREE, lantern, instanced, glossy] + [lambda each=each: each for each in REFERENCE_MODELS.values()]
)
def test_it_passes_the_khronos_validator(model):
    near_mesh_of(model())
    assert Glb(NEAR).errors() == []
