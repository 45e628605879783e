"""Mips, containers, and `export` in a build."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import Atlas, degrees_between, premultiplied, psnr
from support.exported import export
from support.gltf import encoded, model_of
from support.shapes import FRONT, QUADRANTS, box, card, letter_f, plain, sphere
from support.tool import PROGRAM, SMALL, TREE, bake, edited, report, run, snapshot, validate, without_spread

PACKINGS = [("ktx2", "bc"), ("ktx2", "astc"), ("ktx2", "none"), ("dds", "bc"), ("dds", "none"), ("png", "none")]
packings = pytest.mark.parametrize("container, codec", PACKINGS)


@packings
@pytest.mark.parametrize("pack_depth", [pytest.param(None, marks=pytest.mark.native), True])
def test_every_packing_holds_the_maps(container, codec, pack_depth):
    glowing = model_of(sphere(), (0.8, 0.3, 0.1, 1), emissiveFactor=[0, 0.5, 1], pbr={"roughnessFactor": 0.3})
    atlas = bake(glowing, grid=2, tile=64, maps="diffuse,normal,depth,orm,emissive")
    exported = export(atlas, container=container, codec=codec, pack_depth=pack_depth, soft_alpha=True)
    assert atlas.maps.pop("spread").mean() < 100
    assert "spread" not in exported.manifest["maps"]
    for name, baked in atlas.maps.items():
        first = exported.levels(name)[0]
        error = (
            first - baked / 65535 if name == "depth" else (first - baked / 255)[..., : 4 if name == "diffuse" else 3]
        )
        assert np.abs(error).mean() <= (0.012 if codec != "none" else 0.002 if name == "depth" else 0), name
    assert sorted(snapshot("export")) == sorted(["atlas.json"] + [file["name"] for file in exported.manifest["files"]])


@packings
@pytest.mark.parametrize("tile", ["128", "50x75"])
@pytest.mark.native
def test_one_colour_stays_and_nothing_crosses_between_tiles(container, codec, tile):
    atlas = bake(plain(), grid=3, tile=tile, padding=0)
    width, height = atlas.manifest["atlas"]["tile"]
    colors = np.random.default_rng(1).integers(0, 256, (3, 3, 4), np.uint8)
    colors[..., 3] = [[255, 0, 255], [0, 255, 0], [255, 0, 255]]
    atlas = edited(atlas, "diffuse", colors.repeat(height, axis=0).repeat(width, axis=1))
    levels = export(atlas, container=container, codec=codec).tiles("diffuse")
    assert len(levels) >= 3
    assert min(levels[-1].shape[1:3]) <= 16
    for tiles in levels:
        assert np.abs(tiles[..., :3] * 255 - colors.reshape(9, 1, 1, 4)[..., :3]).max() <= (
            0.01 if codec == "none" else 3
        )
        assert not tiles[1::2, ..., 3].any()


@pytest.mark.native
def test_averages_are_in_linear_light_and_weighted_by_coverage():
    atlas = bake(plain(card()), **{**FRONT, "tile": 32})
    quad = np.uint8([[[255, 255, 255, 255], [0, 0, 0, 255]], [[255, 0, 0, 0], [255, 0, 0, 0]]])
    atlas = edited(atlas, "diffuse", np.tile(quad, (16, 16, 1)))
    normals = np.uint8([[[255, 128, 128, 0], [128, 255, 128, 0]], [[128, 128, 0, 0], [128, 128, 0, 0]]])
    exported = export(edited(atlas, "normal", np.tile(normals, (16, 16, 1))), codec="none", soft_alpha=True)
    mean = np.array([1.01, 0.01, 0]) / 1.02  # White's normal counts for more than black's.
    for diffuse, normal in zip(exported.levels("diffuse")[1:], exported.levels("normal")[1:]):
        assert np.abs(diffuse * 255 - [187.5, 187.5, 187.5, 127.5]).max() < 0.51
        assert np.abs(normal[..., :3] * 2 - 1 - mean).max() < 0.01


@pytest.mark.native
@pytest.mark.parametrize("codec, cutoff", [("bc", 0.5), ("astc", 0.5), ("none", 0.5), ("bc", 0.3)])
def test_the_alpha_tested_area_holds_at_every_level(codec, cutoff):
    atlas = bake(TREE, grid=4)
    truth = np.mean(atlas.maps["diffuse"][..., 3] / 255)
    for tiles in export(atlas, codec=codec, alpha_cutoff=cutoff).tiles("diffuse")[:4]:
        assert np.mean(tiles[..., 3] >= cutoff) == pytest.approx(truth, rel=0.02)


@pytest.mark.native
def test_faint_foliage_keeps_its_area_under_a_test_and_its_coverage_by_default():
    atlas = bake(model_of(card(), (1, 1, 1, 0.25), alphaMode="BLEND"), **FRONT)
    truth = atlas.front.coverage.mean()
    for held, soft in zip(export(atlas, alpha="test").levels("diffuse")[:3], export(atlas, "soft").levels("diffuse")):
        assert np.mean(held[..., 3] >= 0.5) == pytest.approx(truth, rel=0.02)
        assert not (soft[..., 3] >= 0.5).any()
        assert soft[..., 3].mean() == pytest.approx(truth, rel=0.02)


@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_tiles_that_grow_draw_the_same_picture(fit):
    atlas = bake(plain(letter_f()), grid=4, tile="37x50", fit=fit)
    exported = export(without_spread(atlas), codec="none", soft_alpha=True, levels=5)
    assert exported.manifest["atlas"].items() >= {"tile": [48, 64], "levels": 5}.items()
    pictures = []
    for manifest in (atlas.path, exported.as_bake()):
        for look in ("diffuse", "normal"):
            run("render", manifest, "-o", "a.png", azimuth=40, elevation=25, map=look)
            pictures.append(np.array(Image.open("a.png")))
    assert psnr(premultiplied(pictures[2]), premultiplied(pictures[0])) > 45
    assert (
        degrees_between(pictures[1][..., :3] - 127.5, pictures[3][..., :3] - 127.5)[pictures[0][..., 3] > 0].mean()
        < 0.5
    )


def test_far_mips_go_on_to_sixteen_texels_without_growing_the_tiles():
    atlas = bake(plain(letter_f()), grid=3, tile="32x48")
    assert export(atlas).manifest["atlas"].items() >= {"tile": [32, 48], "levels": 3}.items()
    assert export(atlas, "far", far_mips=True).manifest["atlas"].items() >= {"tile": [32, 48], "levels": 5}.items()


def test_optimised_tiles_export_without_growing():
    atlas = bake(plain(box(half=(1, 2.3, 1))), optimize=True, no_fit_texels=True, grid=3, screen_size=70, samples=4)
    exported = export(atlas).manifest["atlas"]
    assert exported["tile"] == atlas.manifest["atlas"]["tile"]
    assert exported["levels"] >= 3


@pytest.mark.parametrize("codec", ["bc", "astc"])
@pytest.mark.native
def test_the_bytes_do_not_depend_on_the_threads(codec):
    atlas = bake(plain(letter_f()), **SMALL)
    export(atlas, "one", codec=codec, jobs=1)
    export(atlas, "five", codec=codec, jobs=5)
    assert snapshot("one") == snapshot("five")


@pytest.mark.parametrize(
    "flags, phrase",
    [
        ("--container dds --codec astc", "bc or none with the dds container"),
        ("--container png --codec bc", "none with the png container"),
        ("--for godot3 --container ktx2", "stex or dds with --for godot3"),
        ("--for godot3 --container dds --levels 2", "--optimize --pot"),
        ("--for compat-imp --pack-depth", "--pack-depth applies only"),
        ("--soft-alpha --alpha-cutoff 0.4", "--alpha-cutoff applies only"),
        ("--name a/b", "--name"),
        ("--card-vertices 2", "3 or more"),
        ("--levels 10", "lower --levels"),
        ("--for compat-imp --alpha-cutoff 0.3", "distance field"),
        ("--pack-depth", "[unsuitable-bake]"),
        ("-o out", "[output-is-input]"),
    ],
)
def test_wrong_usage_writes_nothing(flags, phrase):
    atlas = bake(plain(), grid=9, tile=8, maps="diffuse")
    before = snapshot(".")
    assert phrase in run("export", atlas.path, "-o", "export", *flags.split(), expect=2).stderr
    assert snapshot(".") == before


def test_names_that_are_taken_are_not_overwritten():
    Path("atlas.diffuse.png").write_bytes(encoded(QUADRANTS))
    Path("package.json").write_text("{}")
    atlas = bake(model_of(card(), image="atlas.diffuse.png"), **SMALL)
    before = snapshot(".")
    assert "a file of the model" in run("export", atlas.path, "-o", ".", container="png", expect=2).stderr
    assert "not the manifest of an export" in run("export", atlas.path, "-o", ".", name="package", expect=2).stderr
    assert snapshot(".") == before


def test_an_export_is_not_taken_for_a_bake():
    exported = export(bake(plain(), **SMALL))
    assert "manifest of an export" in run("export", exported.path, "-o", "again", expect=3).stderr


@pytest.mark.native
def test_make_exports_again_when_an_image_changes():
    atlas = bake(plain(), **SMALL)
    validate(report("export", atlas.path, "-o", "game", depfile="game.d"), "report")
    Path("Makefile").write_text(f"game/atlas.json:\n\t{PROGRAM} export {atlas.path} -o game\n-include game.d\n")
    assert subprocess.run(["make", "-q"]).returncode == 0
    assert subprocess.run(["make", "-q", "-W", "out/atlas.depth.png"]).returncode == 1


@pytest.mark.native
def test_a_batch_exports_and_skips_what_is_up_to_date():
    plain().save("a.glb")
    plain(letter_f()).save("b.glb")
    jobs = {
        "defaults": {**SMALL, "exports": [{"output": "web", "for": "threejs"}, {"output": "dds", "container": "dds"}]},
        "jobs": [{"model": f"{name}.glb", "output": f"out/{name}"} for name in "ab"],
    }
    jobs["jobs"].append({"model": "a.glb", "output": "out/c", "exports": None})
    validate(jobs, "jobs")

    def exports_made():
        Path("jobs.json").write_text(json.dumps(jobs))
        found = report("batch", "jobs.json")
        validate(found, "report")
        return [len(job.get("exports", [])) for job in found["jobs"]]

    assert (exports_made(), exports_made()) == ([2, 2, 0], [0, 0, 0])
    export(Atlas("out/b.json"), "single", container="dds")
    assert snapshot("single").items() <= snapshot("dds").items()
    Path("dds/b.normal.dds").write_bytes(b"")
    plain(sphere(4)).save("a.glb")
    assert exports_made() == [2, 1, 0]
    jobs["defaults"]["exports"][0]["codec"] = "none"
    assert exports_made() == [1, 1, 0]

    for fault, phrase in (({"output": "out"}, "twice"), ({"output": "x", "fro": "bevy"}, 'did you mean "for"')):
        jobs["jobs"][2]["exports"] = [fault]
        Path("jobs.json").write_text(json.dumps(jobs))
        assert phrase in run("batch", "jobs.json", expect=2).stderr
