"""The files that the near meshes of a pack share."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from support.engines import GODOT_PROJECT, run_godot
from support.gltf import Glb, encoded, model_of
from support.levels import QUICK, level, list_of, write_csv
from support.packs import pack
from support.shapes import card, sphere
from support.tool import CORPUS, REFERENCE_MODELS, job_list, run, snapshot

SCALES = (1, 1.3, 0.7, 2)
NOISE = encoded(np.random.default_rng(1).integers(0, 256, (512, 512, 3)))


def globe(path="globe.glb", image=NOISE):
    shape = sphere(24)
    return model_of({**shape, "TEXCOORD_0": shape["POSITION"][:, :2] / 2 + 0.5}, image=image).save(path)


def scaled(model, scales=SCALES):
    return [{"model": str(model), "output": f"out/by{scale}.json", "scale": scale} for scale in scales]


def packed_at_four_scales(model, target="threejs", **options):
    return pack(job_list(scaled(model), tile=16), target=target, near_meshes=True, **options)


def near_meshes_of(packed):
    return [Glb(packed.path.parent / asset["nearMesh"]["file"]) for asset in packed.manifest["assets"]]


def bytes_of_near_meshes(packed):
    names = {name for asset in packed.manifest["assets"] for name in asset["nearMesh"]["files"]}
    return sum((packed.path.parent / name).stat().st_size for name in names)


def bytes_in(folder):
    return sum(map(len, snapshot(folder).values()))


def test_four_scales_share_all_but_their_positions():
    packed = packed_at_four_scales(globe(), near_size="full")
    assert bytes_in("pack") < 1.5 * Path("globe.glb").stat().st_size
    meshes, listed = near_meshes_of(packed), {file["name"] for file in packed.manifest["files"]}
    assert listed | {"level.json"} == set(snapshot("pack"))
    for near, scale, asset in zip(meshes, SCALES, packed.manifest["assets"]):
        assert near.uris() == meshes[0].uris() == asset["nearMesh"]["files"][1:]
        assert near.image_files() == [NOISE]
        found = near.attributes()
        assert len(near.binary) == found["POSITION"].nbytes
        assert found["POSITION"] == pytest.approx(scale * found["NORMAL"], abs=1e-5)
    assert [re.fullmatch(r"level\.[0-9a-f]{16}\.(\w+)", uri)[1] for uri in meshes[0].uris()] == ["bin", "png"]
    assert all(uri in Path("pack/level.js").read_text() for uri in meshes[0].uris())


def test_what_one_asset_alone_has_stays_in_its_file():
    other = model_of(card(), image=np.zeros((4, 4, 3))).save("other.glb")
    jobs = job_list([*scaled(globe(), [1]), {"model": str(other), "output": "out/other"}])
    assert [near.uris() for near in near_meshes_of(pack(jobs, near_meshes=True))] == [[], []]


@pytest.mark.parametrize("target", ["threejs", "godot4", "unity-urp"])
def test_an_edited_pack_is_what_a_fresh_one_would_be(target):
    first, second = scaled(globe(), [1, 2])
    twin = {**first, "output": "out/twin"}
    painted = {"model": str(globe("painted.glb", np.zeros((4, 4, 3)))), "output": "out/painted"}
    for step, jobs in enumerate([[first], [first, second], [first, twin, painted], [first, painted], [first]]):
        for folder in ("edited", f"fresh{step}"):
            pack(job_list(jobs), folder, target, near_meshes=True)
        assert snapshot("edited") == snapshot(f"fresh{step}")


def test_a_lost_shared_file_is_written_again_and_another_size_replaces_it():
    (_, image) = near_meshes_of(packed_at_four_scales(globe(), near_size=12))[0].uris()
    whole = snapshot("pack")
    Path("pack", image).unlink()
    packed_at_four_scales("globe.glb", near_size=12)
    assert snapshot("pack") == whole
    assert near_meshes_of(packed_at_four_scales("globe.glb", near_size="full"))[0].image_files() == [NOISE]
    assert not Path("pack", image).exists()


def test_unity_prefabs_share_their_images():
    packed_at_four_scales(globe(), "unity-urp")
    (meta,) = Path("pack").glob("*.png.meta")
    guid = re.search(r"guid: (\w+)", meta.read_text())[1]
    assert meta.with_suffix("").exists()
    assert [guid in path.read_text() for path in Path("pack").glob("level.by*.prefab")] == [True] * 4


def test_the_import_settings_that_godot_rewrites_stay():
    packed_at_four_scales(globe(), "godot4")
    (settings,) = Path("pack").glob("*.png.import")
    settings.write_text("mine")
    packed_at_four_scales("globe.glb", "godot4", force=True)
    assert settings.read_text() == "mine"


@pytest.mark.full
def test_names_are_escaped_and_the_khronos_validator_finds_the_files():
    twin = {"model": "globe.glb", "output": "out/twin"}
    run("pack", job_list([*scaled(globe(), [1, 2]), twin]), "-o", "pack", "--near-meshes", name="å #1: 50%")
    meshes = [Glb(path) for path in Path("pack").glob("*.near.glb")]
    assert [near.errors() for near in meshes] == [[]] * 3
    assert all(near.json["images"][0]["uri"].startswith("%C3%A5%20%231%3A%2050%25.") for near in meshes)
    assert sum(near.binary == b"" for near in meshes) == 2  # The twins hold nothing of their own.


@pytest.mark.full
def test_godot_gives_the_meshes_of_a_level_one_texture_with_mipmaps():
    models = {"plain": globe(), "flat": model_of(card(), image=NOISE).save("flat.glb")}
    for name in models:
        write_csv(f"{name}.csv", x=[0], y=[0], z=[0])
    level(list_of(models, "level.json"), "project/world", "godot4", near_size="full", **QUICK)
    Path("project/project.godot").write_text(GODOT_PROJECT)
    printed = re.findall(r"texture (\S+) (\d+) (\w+)", run_godot("project", "near_textures.gd", "forward_plus"))
    (image,) = Path("project/world").glob("*.png")
    assert printed == [(f"res://world/{image.name}", "512", "true")] * 2


MODELS = {
    **REFERENCE_MODELS,
    "jpeg": CORPUS / "trees/sanchez_tree.glb",
    "bushes": CORPUS / "props/flower_bushes.glb",
    "kenney": CORPUS / "trees/kenney_tree_detailed_fall.glb",
}
# They are mostly vertices, and each scale has its own positions, which are under half of those.
LOW_POLY = ("castle", "truck", "kenney")


@pytest.mark.full
@pytest.mark.parametrize("name", MODELS)
def test_real_models_at_four_scales(name):
    model = MODELS[name]
    size = sum(path.stat().st_size for path in {model, model.with_suffix(".bin")} if path.exists())
    packed = packed_at_four_scales(model)
    whole, near = bytes_in("pack") / size, bytes_of_near_meshes(packed) / size
    shutil.rmtree("pack")
    full = bytes_of_near_meshes(packed_at_four_scales(model, near_size="full")) / size
    print(f"{name}, {size} bytes: the pack {whole:.2f}, its near meshes {near:.2f}, and at full size {full:.2f}")
    assert near <= full < (2.2 if name in LOW_POLY else 1.5)
    assert name in LOW_POLY or whole < 1.5
