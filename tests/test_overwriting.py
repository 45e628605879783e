"""No command replaces an input, or work that a user keeps under an export's name."""

import json
import shutil
from pathlib import Path

import pytest

from support.exported import export
from support.gltf import Gltf, encoded, model_of
from support.shapes import QUADRANTS, card, plain
from support.tool import SMALL, bake, job_list, run, snapshot

LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 9\n"
OWN_WORK = {
    "godot3": ("atlas.tscn", '[gd_scene format=2]\n[node name="Oak" type="Spatial"]\n'),
    "godot4": ("atlas.tscn", '[gd_scene format=3]\n[node name="Oak" type="Node3D"]\n'),
    "unity-urp": ("atlas.mat", "%YAML 1.1\nMaterial:\n  m_Name: bark\n"),
    "threejs": ("atlas.json", '{"species": "oak"}'),
}


def textured(model, texture, slot="base"):
    Path(model).parent.mkdir(exist_ok=True)
    (Path(model).parent / texture).write_bytes(encoded(QUADRANTS))
    if slot == "base":
        return model_of(card(), image=texture).save(model)
    built = Gltf()
    return built.add(card(), built.material(emissiveTexture=built.texture(texture))).save(model)


@pytest.mark.parametrize("shard", [None, "0/2"])
@pytest.mark.parametrize("kind", ["gltf", "unread", "obj"])
def test_a_job_never_writes_another_jobs_texture(kind, shard):
    other = textured("oak.gltf", "elm.normal.png", "emissive" if kind == "unread" else "base")
    if kind == "obj":
        other = Path("oak.obj")
        other.write_text("mtllib oak.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
        Path("oak.mtl").write_text("newmtl a\nmap_Kd elm.normal.png\n")
    job_list([{"model": str(plain().save("elm.glb")), "output": "elm"}, {"model": str(other), "output": "out/oak"}])
    before = snapshot(".")
    message = run("batch", "jobs.json", shard=shard, expect=2).stderr
    assert "[output-is-input]" in message
    assert "jobs[0]" in message
    assert other.name in message
    assert snapshot(".") == before


@pytest.mark.parametrize("slot", ["base", "emissive"])
@pytest.mark.parametrize("edited", [False, True])
def test_a_reader_of_a_bake_never_writes_its_models_texture(slot, edited):
    atlas = bake(textured("art/oak.gltf", "bark.png", slot), **SMALL)
    if edited:
        Path("art/bark.png").write_bytes(encoded(QUADRANTS[::-1]))
    before = snapshot(".")
    for words in (
        ["render", atlas.path, "-o", "art/bark.png"],
        ["check", atlas.path, "art/oak.gltf", "--sheet", "art/bark.png"],
        ["export", atlas.path, "-o", "web", "--depfile", "art/bark.png"],
    ):
        assert "[output-is-input]" in run(*words, expect=2).stderr
    assert snapshot(".") == before


def test_any_other_file_that_an_option_names_is_replaced():
    atlas = bake(textured("art/oak.gltf", "bark.png"), **SMALL)
    Path("bark.png").write_text("notes")
    run("render", atlas.path, "-o", "bark.png")
    assert Path("bark.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("target", OWN_WORK)
def test_an_export_keeps_a_users_own_scene(target):
    atlas = bake(plain(), **SMALL)
    name, text = OWN_WORK[target]
    Path("game").mkdir()
    Path("game", name).write_text(text)
    message = run("export", atlas.path, "-o", "game", "--for", target, expect=2).stderr
    assert f"game/{name}" in message
    assert "--overwrite" in message
    assert snapshot("game") == {name: text.encode()}
    export(atlas, "game", target, overwrite=True)
    assert Path("game", name).read_text() != text


def test_overwrite_still_spares_inputs():
    atlas = bake(plain(), **SMALL)
    assert "[output-is-input]" in run("export", atlas.path, "-o", "out", overwrite=True, expect=2).stderr


@pytest.mark.parametrize("target", ["godot4", "unity-urp"])
@pytest.mark.parametrize(
    "harm",
    [lambda data: data + b"\n; mine\n", lambda data: data[:20], lambda data: b"", lambda data: LFS_POINTER],
    ids=["edited", "cut", "empty", "lfs"],
)
def test_an_export_replaces_its_own_files_in_any_state(target, harm):
    atlas = bake(plain(), **SMALL)
    export(atlas, "whole", target)
    ours = [name for name in snapshot("whole") if "hooks" not in name.lower()]
    for names in ([OWN_WORK[target][0]], ["atlas.json"], ours):
        shutil.copytree("whole", "game", dirs_exist_ok=True)
        for name in names:
            Path("game", name).write_bytes(harm(Path("game", name).read_bytes()))
        export(atlas, "game", target)
        assert snapshot("game") == snapshot("whole")


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest: manifest.update(pivot=[1e60, 0, 0]),
        lambda manifest: manifest["bounds"].update(max=[1, 1e50, 1]),
        lambda manifest: manifest["views"][1].update(size=[1e45, 1]),
        lambda manifest: manifest["views"][1].update(size=[1e-60, 1]),
        lambda manifest: manifest["views"][1].update(center=[0, 1e45, 0]),
        lambda manifest: manifest["frame"].update(center=[float("nan"), 0, 0]),
    ],
)
def test_numbers_that_an_engine_cannot_hold_are_not_exported(change):
    atlas = bake(plain(), **SMALL)
    change(atlas.manifest)
    atlas.path.write_text(json.dumps(atlas.manifest))
    assert "[bad-manifest]" in run("export", atlas.path, "-o", "game", "--for", "godot4", expect=3).stderr
    assert not Path("game").exists()
