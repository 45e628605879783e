"""The preview page, driven in Chromium."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr, srgb_decode
from support.engines import pictures_of
from support.exported import export
from support.gltf import model_of
from support.levels import QUICK, forest_of, level
from support.packs import mixed_jobs, pack
from support.preview import canvas, drive, figure, page_of
from support.shapes import box, card, letter_f, plain
from support.tool import REFERENCE_MODELS, SMALL, TREE, WELL, bake, job_list, report, run

FULL = pytest.mark.full
HOSTILE = '<img src=x onerror=alert(1)><!--<script>@@script@@"&amp;.glb'
ORANGE = [255, 153, 0, 255]


def picture(on_black, on_white, name="real0"):
    return pictures_of(["it"], [srgb_decode(canvas(step, name)[..., :3] / 255) for step in (on_black, on_white)])["it"]


def rendered(manifest, size, **options):
    run("render", manifest, "-o", "a.png", azimuth=30, elevation=15, size=size, **options)
    return premultiplied(np.array(Image.open("a.png")))


BACKDROPS = [["black", "choose", "backdrop", "black"], ["white", "choose", "backdrop", "white"]]


@FULL
@pytest.mark.parametrize("options", [None, {"codec": "astc", "alpha": "test", "pack_depth": True}], ids=str)
def test_it_draws_what_ships_at_its_real_sizes(options):
    atlas = bake(TREE, grid=6, tile=64)
    exported = export(atlas, target="threejs", **options or {})
    page_of((exported if options else atlas).path)
    seen = drive(*BACKDROPS, ["far", "set", "Distance", "1"], address="look=diffuse")
    size = exported.manifest["runtime"]["switchPixels"]
    for step in range(4):
        agreement = psnr(picture("black", "white", f"real{step}"), rendered(exported.path, size >> step))
        assert agreement > (23 if step < 3 and not options else 18), step
    assert len(np.unique(np.round(8 * picture("black", "white")[..., 3]))) == (2 if options else 9)

    real, magnified = canvas("opened"), canvas("opened", "magnifier")
    zoom = len(magnified) // size
    top, left = ((side - zoom * size) // 2 for side in magnified.shape[:2])
    assert (magnified[top:, left:][: zoom * size, : zoom * size] == real.repeat(zoom, 0).repeat(zoom, 1)).all()

    figures = seen["opened"]["figures"]
    switch = exported.manifest["frame"]["radius"] * 1080 / (size * np.tan(np.radians(30)))
    assert figure(figures["Switch"]) == pytest.approx(switch, rel=0.01)
    assert 3 < figure(figures["Taps per pixel"]) < 70
    assert figure(figures["GPU memory"]) == pytest.approx(exported.manifest["bytes"] / 1e6, abs=0.006)
    assert len(canvas("far")) == size // 2
    assert figure(seen["far"]["#distance-value"]) == pytest.approx(2 * switch, rel=0.01)


@FULL
def test_the_stand_adds_up_as_it_ships():
    """Twenty rows of cards that each cover 30% hide the backdrop when blended, and not by alpha to coverage."""
    atlas = bake(model_of(box(), (1, 1, 1, 0.3), alphaMode="BLEND"), grid=4, tile=32)
    middles = {}
    for alpha in ("blend", "coverage"):
        page_of(export(atlas, alpha, alpha=alpha).path)
        drive(*BACKDROPS, ["small", "choose", "stand", "4"], address="elevation=4&azimuth=10")
        assert canvas("black", "stand").shape == (96, 192, 4)
        assert canvas("small", "stand").shape == (24, 48, 4)
        middles[alpha] = picture("black", "white", "stand")[46:50, 64:128, 3].mean()
    assert middles["blend"] > 0.95
    assert middles["coverage"] == pytest.approx(0.25, abs=0.1)


@FULL
@pytest.mark.parametrize(
    "model",
    [TREE, *(pytest.param(path, marks=pytest.mark.slow) for path in (WELL, *REFERENCE_MODELS.values()))],
    ids=lambda path: path.stem,
)
def test_the_mesh_is_beside_it_and_scores_as_check_says(model):
    atlas = bake(model)
    page_of(atlas.path, model=model)
    assert Path("page.html").stat().st_size < 20e6
    screen = report("check", atlas.path, model)["screen"]
    seen = drive(
        ["shot", "screenshot", "page.png"],
        ["worst", "click", "#worst"],
        ["difference", "choose", "compare", "difference"],
        ["flicker", "choose", "compare", "flicker"],
        ["mesh", "wait", "Mesh, 128 px"],
        address="size=128",
    )
    found = seen["worst"]
    print(f"{model.stem}: {Path('page.html').stat().st_size} bytes, {found['figures']}")
    assert figure(found["figures"]["On screen"]) == pytest.approx(screen["psnr"], abs=0.01)
    assert float(found["address"]["azimuth"]) == pytest.approx(screen["worst"]["azimuth"], abs=0.01)
    assert figure(found["figures"]["This picture"]) == pytest.approx(screen["worst"]["psnr"], abs=0.5)
    impostor, mesh = (canvas("worst", name)[..., :3].astype(int) for name in ("real0", "real1"))
    heat = canvas("difference")[..., :3].sum(axis=-1)
    assert np.corrcoef(heat.ravel(), np.abs(impostor - mesh).sum(axis=-1).ravel())[0, 1] > 0.7
    assert (canvas("opened", "plot") != canvas("worst", "plot")).any()


@FULL
def test_mouse_and_keys_orbit_and_a_link_shows_the_same():
    page_of(bake(plain(letter_f()).save(HOSTILE), layout="oct", grid=9, tile=64).path)
    seen = drive(
        ["dragged", "drag", "#magnifier", 50, 182.5],
        ["key", "press", "#magnifier", "ArrowRight"],
        ["over", "press", "#magnifier", "ArrowDown"],
        ["zoomed", "press", "#magnifier", "-"],
        ["sun", "set", "Sun azimuth", "225"],
        ["again", "reload"],
        ["lost", "loseContext"],
        ["restored", "restoreContext"],
    )
    assert seen["opened"]["title"] == seen["opened"]["#title"] == HOSTILE
    assert [seen[step]["#status"] for step in ("dragged", "key", "over")] == [
        f"Azimuth {azimuth}°, elevation {elevation}°" for azimuth, elevation in ((10, 88), (5, 88), (5, 90))
    ]
    before, after = (canvas(step).astype(int) for step in ("key", "over"))
    assert np.abs(before - after).mean() < 0.5 * np.abs(before - after[::-1, ::-1]).mean()
    assert "at 3×" in seen["zoomed"]["#magnified-labels"]
    assert "225°" in seen["sun"]["outputs"]
    assert (canvas("sun") != canvas("zoomed")).any()
    assert (canvas("again", "magnifier") == canvas("sun", "magnifier")).all()
    assert "GPU" in seen["lost"]["#problem"]
    assert seen["restored"]["#problem"] == ""


@FULL
def test_the_atlas_can_be_read_and_a_tile_looked_from():
    atlas = bake(WELL, layout="ring", views=8, tile=64, maps="diffuse,normal,depth,orm")
    page_of(atlas.path)
    seen = drive(
        ["tile", "clickAt", "#atlas", 150, 0],
        ["shot", "screenshot", "page.png"],
        ["normal", "choose", "map", "normal"],
        ["coarse", "choose", "mip", "3"],
        ["zoomed", "press", "#atlas", "+"],
        ["panned", "drag", "#atlas", 0, 320],
        ["entered", "press", "#atlas", "Enter"],
    )
    assert seen["tile"]["#status"] == "Azimuth 225°, elevation 0°"
    assert seen["tile"]["#in-use"] == "In use: view 5, 100%."
    rows, columns = np.nonzero((canvas("tile", "atlas") == ORANGE).all(axis=-1))
    assert np.array([columns.mean(), rows.mean()]) / len(canvas("tile", "atlas")) == pytest.approx(
        [5 / 6, 0.5], abs=0.02
    )
    steps = [(np.diff(canvas(step, "atlas")[..., 0], axis=1) != 0).mean() for step in ("normal", "coarse", "zoomed")]
    assert steps[0] > 2 * steps[1] > 2.6 * steps[2]
    assert seen["entered"]["#status"] == "Azimuth 45°, elevation 0°"


@FULL
def test_touch_on_a_phone():
    page_of(bake(WELL, grid=6, tile=64).path, model=WELL)
    seen = drive(
        ["shot", "screenshot", "page.png"],
        ["turned", "touch", "#magnifier", [[0, 0], [50, 0]]],
        ["pinched", "touch", "#magnifier", [[-30, 0], [-30, 0]], [[30, 0], [90, 0]]],
        device="phone",
    )
    assert not seen["opened"]["overflows"]
    assert seen["opened"]["smallestControl"] >= 44
    assert seen["turned"]["#status"] == seen["pinched"]["#status"] == "Azimuth 10°, elevation 15°"
    before, after = (int(re.search(r"(\d+)×", seen[step]["#magnified-labels"])[1]) for step in ("turned", "pinched"))
    assert after == 2 * before


@FULL
@pytest.mark.parametrize("kind", ["pack", pytest.param("batch", marks=pytest.mark.slow)])
def test_an_overview_sorts_and_opens_each_asset(kind):
    packed = pack(mixed_jobs(Path()), target="threejs")
    page_of(packed.path if kind == "pack" else "level.json")
    seen = drive(
        ["shot", "screenshot", "page.png"],
        ["sorted", "click", "th.name button"],
        ["reversed", "click", "th.name button"],
        ["well", "click", "text=well"],
        *BACKDROPS,
        ["back", "back"],
        ["lamp", "click", "text=lamp"],
    )
    assert seen["opened"]["rows"] == list(packed.rows) or kind == "batch"
    assert seen["sorted"]["rows"] == sorted(packed.rows) == seen["reversed"]["rows"][::-1] == seen["back"]["rows"][::-1]
    assert figure(seen["well"]["figures"]["On screen"]) == pytest.approx(
        packed.rows["well"]["screen"]["psnr"], abs=0.01
    )
    ours = picture("black", "white")[..., 3]
    assert np.abs(ours - rendered(packed.path, len(ours), asset="well")[..., 3]).mean() < 0.03
    assert seen["lamp"]["#title"] == "lamp"
    assert "emissive" in seen["lamp"]["figures"]["By map"]


@FULL
def test_it_flies_over_a_level():
    page_of(level(forest_of({"tree": TREE}, 100, 9), **QUICK).path)
    seen = drive(
        ["stopped", "click", "#fly"],
        ["still", "look"],
        ["shot", "screenshot", "page.png"],
        ["flown", "click", "#fly"],
        ["whole", "click", "#whole-level"],
        ["tree", "click", "#rows td.name"],
    )
    assert (canvas("flown", "flight") != canvas("stopped", "flight")).any()
    assert (canvas("still", "flight") == canvas("stopped", "flight")).all()
    for step in ("still", "whole"):
        instances, cards = map(int, re.findall(r"\d+", seen[step]["#flight-status"].replace(",", "")))
        assert instances == 10_000
        assert 1000 < cards <= (8000 if step == "still" else instances)
        red, green, blue, _ = canvas(step, "flight").astype(int).T
        assert (green > np.maximum(red, blue) + 15).mean() > 0.01
    assert seen["tree"]["#title"] == "tree"


@FULL
def test_it_shows_the_warnings_of_the_bake_and_says_when_a_texture_is_broken():
    model = model_of(card(), image=np.full((4, 4, 4), 255, np.uint8), alphaMode="BLEND", name="<b>leaf</b>")
    warning = report("bake", model.save("leaf.glb"), "-o", "a.json", **SMALL)["warnings"][0]
    page_of("a.json")
    assert warning["message"] in drive()["opened"]["#warnings"]
    assert "<b>" in warning["message"]
    Path("page.html").write_text(Path("page.html").read_text().replace('normal.png":"iVBOR', 'normal.png":"AAAAA'))
    assert "atlas.normal.png could not be loaded" in drive()["opened"]["#problem"]


def test_a_manifest_records_warnings_without_the_paths_of_this_machine():
    Path("maps").mkdir()
    Image.new("RGB", (4, 4)).save("maps/Bark.png")
    model = model_of(card(), image="maps/bark.png").save(Path("model.glb").resolve())
    atlas = bake(model, **SMALL)
    assert [each["code"] for each in export(atlas).manifest["warnings"]] == ["path-repaired"]
    assert str(Path.cwd()) not in atlas.path.read_text()


def test_what_cannot_be_shown_is_refused():
    atlas = bake(plain(), **SMALL)
    assert ".html" in run("preview", atlas.path, "-o", "out/atlas.json", expect=2).stderr
    assert "--model" in run("preview", atlas.path, "-o", "a.html", screen_size=32, expect=2).stderr
    jobs = job_list([{"model": "model.glb", "output": "absent"}])
    assert "impostor batch" in run("preview", jobs, "-o", "a.html", expect=3).stderr
    assert "job list" in run("preview", jobs, "-o", "a.html", model="model.glb", expect=2).stderr
