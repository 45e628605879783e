import numpy as np
import pytest

from support.shapes import box, letter_f, plain
from support.tool import LAYOUTS, WELL, bake, refused, report, snapshot, validate

QUICK = {"optimize": True, "screen_size": 32, "max_texels": 192 * 192}


def measured(atlas, model=WELL, **options):
    return report("check", atlas.path, model, screen_size=32, **options)


@pytest.mark.native
def test_choosing_and_fitting_each_gain_at_the_same_memory():
    usual = measured(bake(WELL, grid=6, tile=32))
    chosen = bake(WELL, "chosen.json", no_fit_texels=True, **QUICK)
    fitted = bake(WELL, **QUICK)
    assert usual["psnr"] + 0.5 < measured(chosen)["psnr"] < measured(fitted)["psnr"] - 0.5
    assert (
        measured(fitted)["normalDegrees"] < usual["normalDegrees"]
        and measured(fitted)["depthPixels"] < usual["depthPixels"]
    )

    validate(fitted.manifest, "manifest")
    assert "fitted" not in chosen.manifest and fitted.manifest["fitted"] == {"mode": "march", "screenSize": 32}
    assert fitted.manifest["optimized"]["tile"] == fitted.manifest["atlas"]["tile"]
    assert np.array_equal(fitted.maps["depth"], chosen.maps["depth"])
    assert np.array_equal(fitted.maps["normal"][..., 3], fitted.maps["diffuse"][..., 3])
    for tile, average in zip(fitted.tiles, chosen.tiles):
        assert tile.view["coverage"] == pytest.approx(average.coverage.mean())
        assert not tile.coverage[average.coverage == 0].any()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_budget_holds_and_tiles_follow_the_shape(layout):
    atlas = bake(
        plain(box(half=(1, 5, 1))), layout=layout, optimize=True, screen_size=48, max_texels=12000, max_size=150
    )
    width, height = atlas.manifest["atlas"]["size"]
    assert width * height <= 12000 and width < height <= 150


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
    assert measured(aimed)["psnr"] > measured(bake(WELL, **QUICK), mode="blend")["psnr"] + 0.5


@pytest.mark.native
def test_min_psnr_finds_a_small_atlas_or_fails():
    texels = []
    for gate in (20, 24):
        atlas = bake(WELL, optimize=True, screen_size=32, min_psnr=gate)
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
