import json

import numpy as np
import pytest
from PIL import Image

from support import features
from support.atlas import premultiplied, psnr
from support.shapes import letter_f, plain, sphere
from support.tool import LAYOUTS, ROOT, SMALL, TREE, WELL, bake, refused, report, run, snapshot

MEDIUM = {"grid": 8, "tile": 48}
RATCHET = json.loads((ROOT / "tests/quality_ratchet.json").read_text())


def check(model=WELL, **options):
    return report("check", "out/atlas.json", model, **{"screen_size": 48, **options})


def test_psnr_and_iou_follow_their_definitions():
    bake(plain(sphere(96)), grid=3, tile=16)
    found = check("model.glb", directions=3)
    x, y = np.mgrid[: 48 * 8, : 48 * 8] + 0.5 - 24 * 8
    disc = (np.hypot(x, y) < 24 * 8).reshape(48, 8, 48, 8).mean(axis=(1, 3))
    truth = np.tile(disc[..., None], (3, 1, 1, 4))
    drawn = []
    for view in found["directions"]:
        run("render", "out/atlas.json", "-o", "a.png", azimuth=view["azimuth"], elevation=view["elevation"], size=48)
        drawn.append(premultiplied(Image.open("a.png")))
    assert found["psnr"] == pytest.approx(psnr(np.array(drawn), truth), abs=0.05)
    assert found["iou"] == pytest.approx(np.minimum(drawn, truth).sum() / np.maximum(drawn, truth).sum(), abs=0.001)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_directions_are_spread_and_were_not_baked(layout):
    atlas = bake(plain(), layout=layout, tile=8, **({"elevation": 25} if layout == "ring" else {}))
    views = check("model.glb", screen_size=8)["directions"]
    elevations = np.array([view["elevation"] for view in views])
    assert len(views) >= 16
    assert np.diff(sorted(view["azimuth"] for view in views)).max() < 30
    if layout == "ring":
        assert elevations == pytest.approx(25)
    else:
        assert np.sin(np.radians(elevations)).mean() == pytest.approx(np.sin(np.radians(60)) / 2)
        assert elevations.max() < 60
    assert all(
        abs(view["azimuth"] - tile.view["azimuth"]) + abs(view["elevation"] - tile.view["elevation"]) > 0.01
        for view in views
        for tile in atlas.tiles
    )


def test_better_modes_measure_better_and_pop_less():
    bake(WELL, **MEDIUM)
    found = [check(mode=mode) for mode in ("nearest", "blend", "parallax", "march")]
    assert [each["psnr"] for each in found] == sorted(each["psnr"] for each in found)
    assert found[0]["popping"] > 0.05 > 0.02 > found[3]["popping"]
    assert found[3]["depthPixels"] < found[1]["depthPixels"] / 3
    assert found[3]["worst"] == min(found[3]["directions"], key=lambda view: view["psnr"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda tiles: tiles[:, :, :, ::-1],
        lambda tiles: np.roll(tiles, 2, axis=1),
        lambda tiles: (tiles * [0.6, 0.6, 0.6, 1]).astype(np.uint8),
    ],
    ids=["mirrored", "shifted", "darkened"],
)
def test_a_spoiled_atlas_fails_the_gate(spoil):
    atlas = bake(plain(letter_f()), **MEDIUM)
    gate = check("model.glb")["psnr"] - 1
    check("model.glb", min_psnr=gate)
    Image.fromarray(spoil(atlas.maps["diffuse"].reshape(8, 48, 8, 48, 4)).reshape(384, 384, 4)).save(
        "out/atlas.diffuse.png"
    )
    failed = check("model.glb", min_psnr=gate, expect=6)
    assert failed["psnr"] < gate - 2
    assert failed["error"]["code"] == "gate-failed"


def test_text_sheet_and_texels_used():
    atlas = bake(WELL, **MEDIUM)
    text = run("check", "out/atlas.json", WELL, sheet="sheet.png", screen_size=48, mode="march").stdout
    assert all(
        word in text for word in ("PSNR", "IoU", "normal error", "depth error", "worst view", "popping", "texels used")
    )
    assert check()["texelsUsed"] == (atlas.maps["diffuse"][..., 3] > 0).mean()
    mesh, impostor, error = np.split(np.array(Image.open("sheet.png"))[:, :144, :3].astype(int), 3, axis=1)
    assert mesh.shape == (192, 48, 3)
    assert 0 < np.abs(mesh - impostor).mean() < 5
    assert 0 < error.mean() < mesh.mean()


def test_the_sheet_repeats_no_view_and_is_a_png():
    bake(WELL, **SMALL)
    run("check", "out/atlas.json", WELL, sheet="sheet.png", screen_size=16, directions=2)
    worst, *others = np.split(np.array(Image.open("sheet.png")), 4)
    assert not any(np.array_equal(worst, other) for other in others)
    assert ".png" in run("check", "out/atlas.json", WELL, sheet="sheet.jpg", expect=2).stderr


def test_remedies_for_swapped_arguments_and_for_another_screen_size():
    bake(WELL, optimize=True, screen_size=16, **SMALL)
    assert "name first the .json" in run("check", WELL, "out/atlas.json", expect=3).stderr
    assert "--screen-size 16" in run("check", "out/atlas.json", WELL, min_psnr=60, expect=6).stderr


def test_another_model_is_noticed():
    bake(WELL, **SMALL)
    assert check()["sameModel"]
    assert not check()["warnings"]
    other = check(TREE)
    assert not other["sameModel"]
    assert other["warnings"][0]["code"] == "model-differs"
    check(TREE, strict=True, expect=3)


def test_the_models_options_are_repeated_from_the_manifest():
    model = features.animated(
        features.with_variants().add(letter_f(), name="F"), 1, "translation", "LINEAR", [(0, 0, 0), (4, 0, 0)]
    )
    bake(model, variant="winter", animation="move", time=1.5, up="z", double_sided=True, **MEDIUM)
    assert check("model.glb", mode="march")["iou"] > 0.85
    bake(model, node="F", node_space="own", animation="move", time=1.5, **MEDIUM)
    assert check("model.glb", mode="march")["iou"] > 0.85


def test_gates_on_bake_measure_as_check_does_and_write_nothing_on_failure():
    baked = report("bake", WELL, "-o", "out/atlas.json", min_psnr=10, screen_size=48, **MEDIUM)
    assert (baked["psnr"], baked["iou"]) == (check()["psnr"], check()["iou"])
    before = snapshot("out")
    run("bake", WELL, "-o", "out/atlas.json", min_iou=0.99, expect=6, **SMALL)
    check(min_iou=0.99, expect=6)
    assert snapshot("out") == before
    refused(WELL, "usage", "--mode applies only", mode="blend", expect=2)


@pytest.mark.native
@pytest.mark.parametrize("entry", RATCHET, ids=lambda entry: f"{entry['model']} {entry['flags']}")
def test_quality_ratchet(entry):
    """The committed figures may only improve. When they do, commit the new ones."""
    model = ROOT / "samples" / entry["model"]
    run("bake", model, "-o", "out/atlas.json", *entry["flags"].split())
    found = check(model, screen_size=entry["screenSize"])
    assert entry["screen"] <= found["screen"]["psnr"] < entry["screen"] + 0.1
    assert entry["psnr"] <= found["psnr"] < entry["psnr"] + 0.1
    assert found["iou"] >= entry["iou"]
    assert found["normalDegrees"] <= entry["normalDegrees"]
    assert found["depthPixels"] <= entry["depthPixels"]
