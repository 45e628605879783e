import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.atlas import Atlas
from support.exported import export
from support.shapes import box, card, letter_f, merged, plain, turn
from support.tool import LAYOUTS, SMALL, WELL, bake, command, job_list, refused, report, run, saved, snapshot, validate

QUICK = {"optimize": True, "screen_size": 32, "max_texels": 192 * 192}


def measured(atlas, model=WELL, **options):
    return report("check", atlas.path, model, screen_size=32, **options)


@pytest.mark.native
def test_choosing_and_fitting_each_gain_at_the_same_memory():
    usual = measured(bake(WELL, grid=6, tile=32))
    chosen = bake(WELL, "chosen.json", no_fit_texels=True, **QUICK)
    fitted = bake(WELL, **QUICK)
    on_screen = [each["screen"]["psnr"] for each in (usual, measured(chosen), measured(fitted))]
    assert on_screen[0] + 0.5 < on_screen[1] < on_screen[2] - 0.1
    default = measured(bake(WELL, "default.json", tile=16))
    assert on_screen[1] > default["screen"]["psnr"] + 0.5
    assert all(measured(fitted)[error] < default[error] for error in ("normalDegrees", "depthPixels"))

    validate(fitted.manifest, "manifest")
    assert "fitted" not in chosen.manifest
    assert fitted.manifest["fitted"] == {"mode": "parallax", "screenSize": 32}
    assert fitted.manifest["optimized"]["tile"] == fitted.manifest["atlas"]["tile"]
    averaged = bake(WELL, "averaged.json", frame_from=fitted.path, samples=64)
    assert np.array_equal(fitted.maps["depth"], averaged.maps["depth"])
    assert np.array_equal(fitted.maps["normal"][..., 3], fitted.maps["diffuse"][..., 3])
    for tile, average in zip(fitted.tiles, averaged.tiles):
        assert tile.view["coverage"] == pytest.approx(average.coverage.mean())
        assert not tile.coverage[average.coverage == 0].any()


@pytest.mark.native
def test_in_march_it_gains_too():
    usual = measured(bake(WELL, grid=6, tile=32), mode="march")
    fitted = measured(bake(WELL, "fitted.json", mode="march", **QUICK))
    assert fitted["screen"]["psnr"] > usual["screen"]["psnr"] + 0.5


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_budget_holds_and_tiles_follow_the_shape(layout):
    budget = {"max_texels": 12000, "max_size": 150}
    atlas = bake(plain(box(half=(1, 5, 1))), layout=layout, optimize=True, screen_size=48, mode="march", **budget)
    width, height = atlas.manifest["atlas"]["size"]
    assert width * height <= 12000
    assert width < height <= 150


def test_power_of_two_sides():
    sides = bake(plain(letter_f()), pot=True, **QUICK).manifest["atlas"]["size"]
    assert all(side & (side - 1) == 0 for side in sides)
    refused(plain(), "usage", "--pot", layout="azel", pot=True, expect=2, **QUICK)


def test_explicit_options_pin_the_search():
    model = plain(letter_f())
    assert bake(model, grid=3, **QUICK).manifest["layout"]["columns"] == 3
    assert (
        bake(model, tile="30x50", fit="sphere", **QUICK).manifest["atlas"].items()
        >= {"tile": [30, 50], "fit": "sphere"}.items()
    )
    refused(model, "usage", "--max-texels", grid=12, tile=128, expect=2, **QUICK)
    refused(model, "usage", "--max-texels applies only", max_texels=1000, expect=2)


@pytest.mark.native
def test_a_cheaper_mode_can_be_aimed_at():
    aimed = bake(WELL, "aimed.json", mode="blend", **QUICK)
    assert measured(aimed)["mode"] == "blend"
    assert measured(aimed)["psnr"] > measured(bake(WELL, mode="march", **QUICK), mode="blend")["psnr"] + 0.5


@pytest.mark.native
@pytest.mark.slow
def test_min_psnr_finds_a_small_atlas_or_fails():
    texels = []
    for gate in (20, 24):
        atlas = bake(WELL, optimize=True, screen_size=32, min_psnr=gate, mode="march")
        assert gate <= measured(atlas)["psnr"] < gate + 1.5
        texels.append(np.prod(atlas.manifest["atlas"]["size"]))
    assert texels[0] < texels[1] < 320**2
    refused(WELL, "gate-failed", "--max-texels", min_psnr=45, expect=6, **QUICK)


def test_it_is_deterministic():
    targets = report("doctor")["instructionSets"]
    for jobs, target in enumerate(targets, 1):
        bake(
            plain(letter_f()),
            f"{target}/a.json",
            jobs=jobs,
            env={"IMPOSTOR_SIMD": target},
            optimize=True,
            screen_size=20,
            max_texels=4000,
        )
        assert snapshot(target) == snapshot(targets[0])


@pytest.mark.native
def test_the_smallest_atlas_passes_both_gates():
    assert measured(bake(WELL, optimize=True, screen_size=32, min_psnr=15, min_iou=0.92))["iou"] >= 0.92


def on_screen(model, **options):
    return report("bake", saved(model), "-o", "a.json", screen_size=32, **options)["screen"]["psnr"]


def mast():
    return plain(merged([box(half=(0.02, 3, 0.02)), box((0, 2, 0), (0.6, 0.015, 0.015))]))


@pytest.mark.native
@pytest.mark.parametrize("model", [mast, lambda: WELL], ids=["mast", "well"])
def test_it_is_never_worse_than_a_plain_bake_or_a_smaller_budget(model):
    found = []
    for tile in (12, 24, 48):
        found.append(on_screen(model(), optimize=True, max_texels=(12 * tile) ** 2))
        assert found[-1] >= on_screen(model(), tile=tile, min_iou=0)
    assert found == sorted(found)


@pytest.mark.native
def test_a_gate_that_the_plain_bake_passes_is_passed():
    plain_psnr = report("bake", mast().save("mast.glb"), "-o", "a.json", tile=24, screen_size=32, min_iou=0)["psnr"]
    bake("mast.glb", optimize=True, screen_size=32, max_texels=(12 * 24) ** 2, min_psnr=plain_psnr - 0.01)


@pytest.mark.native
@pytest.mark.parametrize("gate, low, high", [("min_screen_psnr", 22, 25), ("min_worst_psnr", 20, 23)])
def test_the_gates_on_screen_find_a_small_atlas(gate, low, high):
    sizes = []
    for least in (low, high):
        atlas = bake(WELL, optimize=True, screen_size=32, **{gate: least})
        screen = measured(atlas)["screen"]
        assert least <= (screen if gate == "min_screen_psnr" else screen["worst"])["psnr"] < least + 1.5
        sizes.append(atlas.manifest["measured"]["bytes"])
    assert 2 * sizes[0] < sizes[1]


@pytest.mark.native
def test_it_aims_at_the_elevations_asked_for():
    path = plain(letter_f(), rotation=turn((1, 0, 0), -90), scale=[1, 1, 0.1])
    aimed, usual = bake(path, "aimed.json", elevations="1,6", **QUICK), bake(path, **QUICK)
    low = [measured(each, "model.glb", elevations="1,6")["screen"]["psnr"] for each in (aimed, usual)]
    assert low[0] > low[1] + 0.3


def test_the_score_travels_with_the_asset():
    atlas = bake(WELL, screen_size=32, min_screen_psnr=5, **SMALL)
    found, carried = measured(atlas), atlas.manifest["measured"]
    assert carried["screen"]["psnr"] == found["screen"]["psnr"]
    assert (carried["bytes"], carried["switchPixels"]) == (found["bytes"], found["switchPixels"])
    assert export(atlas, target="godot4").manifest["measured"] == carried
    assert "measured" not in bake(WELL, "plain.json", **SMALL).manifest

    jobs = job_list([{"model": str(WELL), "output": "b.json", "screen-size": 32, "min-screen-psnr": 5}])
    for status in ("baked", "skipped"):
        (job,) = report("batch", jobs)["jobs"]
        assert (job["status"], job["screen"]["psnr"], job["bytes"]) == (status, found["screen"]["psnr"], found["bytes"])
    ours, theirs = pty.openpty()
    subprocess.run(command("batch", jobs), stderr=theirs, check=True)
    assert f"b.json: {found['screen']['psnr']:.2f} dB on screen" in os.read(ours, 4096).decode()


@pytest.mark.native
def test_a_group_is_optimised_together():
    models = {"tall": plain(box(half=(1, 3, 1))), "wide": plain(letter_f(), scale=[2, 1, 1])}
    jobs = [
        {"model": str(model.save(f"{name}.glb")), "output": f"{name}.json", "group": "a"}
        for name, model in models.items()
    ]
    choices = {"grid": None, "tile": None, "optimize": True, "screen-size": 32}

    def batch(texels=40000, **options):
        outcome = report("batch", job_list(jobs, **choices, **{"max-texels": texels}), **options)
        return outcome["baked"], [Atlas(f"{name}.json").manifest for name in models if Path(f"{name}.json").exists()]

    assert batch(shard="1/2")[0] == 1
    count, (tall, wide) = batch()
    assert count == 1
    assert tall["atlas"] == wide["atlas"]
    assert tall["atlas"]["fit"] == "tight"
    assert [view["size"] for view in tall["views"]] == [view["size"] for view in wide["views"]]
    assert bake("wide.glb", "again/wide.json", settings="wide.json").same_maps(Atlas("wide.json"))
    assert batch()[0] == 0
    assert batch(force=True) == (2, [tall, wide])
    for name, manifest in zip(models, (tall, wide)):
        assert manifest["measured"]["screen"]["psnr"] > on_screen(f"{name}.glb", tile=16, min_iou=0)
    assert np.prod(batch(10000)[1][0]["atlas"]["size"]) <= 10000

    jobs[1]["max-texels"] = 20000
    assert "differs from the rest of its group" in run("batch", job_list(jobs, **choices), expect=2).stderr


@pytest.mark.native
def test_an_optimised_bake_scores_as_its_export_does():
    atlas = bake(WELL, **QUICK)
    assert measured(export(atlas, target="threejs"))["screen"]["psnr"] == atlas.manifest["measured"]["screen"]["psnr"]


def test_a_candidate_whose_views_all_miss_a_flat_model_is_passed_over():
    path = plain(card(up=(0, 0, -1)))
    assert bake(path, optimize=True, max_texels=9000, screen_size=16, elevations="3,3").maps["diffuse"][..., 3].any()


def test_a_short_search_prints_nothing():
    done = run("bake", WELL, "-o", "a.json", optimize=True, max_texels=300, screen_size=32)
    assert done.stdout + done.stderr == ""
