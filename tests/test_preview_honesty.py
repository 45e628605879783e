"""The preview page says what it shows, and its controls do what they seem to."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from support.exported import export
from support.gltf import model_of
from support.preview import canvas, drive, figure, page_of
from support.shapes import card, letter_f, plain
from support.tool import SMALL, TREE, WELL, bake, job_list, report

pytestmark = pytest.mark.full
PHONE_HEIGHT = 844


def bytes_in(text):
    return [float(number) * {"k": 1e3, "M": 1e6}[unit] for number, unit in re.findall(r"([\d.]+) ([kM])B", text)]


@pytest.fixture(scope="module")
def pack_of_thirty(tmp_path_factory):
    """All share their normals and depth, and the last has a warning."""
    folder = tmp_path_factory.mktemp("thirty")
    plain(card()).save(folder / "card.glb")
    model_of(card(), image=np.full((4, 4, 4), 255, np.uint8), alphaMode="BLEND").save(folder / "odd.glb")
    jobs = [{"model": "card.glb", "output": f"a{n:02}", "material": f"*:tint={8 * n:02x}80ff"} for n in range(29)]
    jobs.append({"model": "odd.glb", "output": "odd", "grid": 5})
    listed = job_list(jobs, folder / "jobs.json", **{"screen-size": 16})
    report("pack", listed, "-o", folder / "pack")
    return folder / "pack/jobs.json"


def test_under_the_tree_it_says_why_nothing_moves_and_stays_upright():
    page_of(bake(plain(letter_f()), **SMALL).path)
    seen = drive(
        ["under", "drag", "#magnifier", 0, -150],
        ["past", "drag", "#magnifier", 0, -300],
        ["reset", "click", "#reset"],
    )
    assert seen["opened"]["#beyond-views"] == seen["reset"]["#beyond-views"] == ""
    assert (
        "no views from below 0°" in seen["under"]["#beyond-views"] and "--layout oct" in seen["past"]["#beyond-views"]
    )
    assert seen["past"]["#status"] == "Azimuth 30°, elevation -89°"
    under, past = (canvas(step).astype(int) for step in ("under", "past"))
    assert np.abs(past - under).mean() < 0.5 * np.abs(past - under[::-1, ::-1]).mean()
    assert (canvas("reset", "magnifier") == canvas("opened", "magnifier")).all()


def test_the_memory_of_a_pack_adds_up(pack_of_thirty):
    page_of(pack_of_thirty)
    seen = drive(["asset", "click", "text=a07"])
    manifest = json.loads(pack_of_thirty.read_text())
    assert bytes_in(seen["opened"]["#total"]) == pytest.approx([manifest["bytes"]], abs=5e3)
    assert sum(bytes_in(seen["opened"]["#total-parts"])) == pytest.approx(manifest["bytes"], abs=1e4)
    figures = seen["asset"]["figures"]
    assert sum(bytes_in(figures["By map"])) == pytest.approx(*bytes_in(figures["GPU memory"]), abs=300)
    assert bytes_in(figures["Share of the pack"]) == pytest.approx([manifest["assets"][7]["bytes"]], abs=60)


def test_scores_say_what_they_are_of_and_the_picture_s_follows_the_controls():
    exported = export(bake(TREE, grid=6, tile=64), alpha="coverage")
    page_of(exported.path, model=TREE)
    screen = report("check", exported.path, TREE)["screen"]
    seen = drive(
        ["nearest", "choose", "mode", "nearest"],
        ["single", "click", "[name=multisampling]"],
        ["difference", "choose", "compare", "difference"],
    )
    figures = seen["opened"]["figures"]
    assert "the mean over 128, 64, 32, 16 px" in figures["On screen"]
    assert figures["By size"] == ", ".join(f"{each['psnr']:.1f} dB at {each['size']} px" for each in screen["sizes"])
    assert seen["single"]["figures"]["Measured in"].startswith("parallax mode, with 4× multisampling")
    pictures = [seen[step]["figures"]["This picture"] for step in ("opened", "nearest", "single")]
    assert figure(pictures[0]) > figure(pictures[1]) > figure(pictures[2])
    assert "in nearest mode, without multisampling" in pictures[2]
    assert "25 dB or more is good" in seen["opened"]["#score-key"]
    assert seen["opened"]["#difference-key"] == "" and "Red is" in seen["difference"]["#difference-key"]


def test_an_asset_opens_at_its_top_with_its_own_figures_and_the_list_keeps_its_place(pack_of_thirty):
    page_of(pack_of_thirty)
    seen = drive(
        ["first", "click", "text=odd"],
        ["listed", "click", "#back"],
        ["scrolled", "scrollTo", "text=a19"],
        ["watching", "watchFigures"],
        ["twentieth", "click", "text=a19"],
        ["back", "back"],
        address="sort=name",
    )
    assert seen["twentieth"]["scroll"] == 0 < seen["scrolled"]["scroll"] == seen["back"]["scroll"]
    assert seen["back"]["focus"] == "a19"
    assert seen["first"]["figures"] != seen["twentieth"]["figures"]
    assert seen["back"]["watched"] == ["a19: " + "".join(map("".join, seen["twentieth"]["figures"].items()))]


def test_the_distance_slider_stays_under_the_pointer_and_the_magnifier_pans():
    page_of(bake(plain(letter_f()), **SMALL).path)
    seen = drive(
        ["near", "set", "Distance", "-2"],
        ["far", "click", "#reset"],
        ["panned", "shiftDrag", "#magnifier", 40, 20],
        ["keyed", "press", "#magnifier", "Shift+ArrowLeft"],
    )
    assert len(canvas("near")) == 4 * len(canvas("opened"))
    assert seen["near"]["places"]["distance"] == seen["opened"]["places"]["distance"]
    before, after = canvas("far", "magnifier"), canvas("panned", "magnifier")
    assert (
        min((after[20 + y :, 40 + x :] != before[: -20 - y, : -40 - x]).mean() for x in (-1, 0) for y in (-1, 0)) == 0
    )
    assert float(seen["keyed"]["address"]["panX"]) < float(seen["panned"]["address"]["panX"])
    assert seen["keyed"]["#status"] == seen["opened"]["#status"]


def test_controls_that_would_do_nothing_are_disabled():
    page_of(bake(WELL, **SMALL).path, model=WELL, screen_size=32)
    seen = drive(["diffuse", "choose", "look", "diffuse"], ["normal", "choose", "look", "normal"])
    assert [seen[step]["disabled"] for step in ("opened", "diffuse", "normal")] == [
        ["multisampling"],
        ["multisampling", "sunAzimuth", "sunElevation"],
        ["compare", "multisampling", "sunAzimuth", "sunElevation"],
    ]
    assert "Compare applies only to lit and diffuse" in seen["normal"]["#idle-controls"]


def test_on_a_phone_the_picture_that_changes_comes_into_view():
    page_of(bake(WELL, **SMALL).path, model=WELL, screen_size=32)
    seen = drive(["worst", "click", "#worst"], ["tile", "touch", "#atlas", [[0, 0], [0, 0]]], device="phone")
    assert len({seen[step]["#status"] for step in ("opened", "worst", "tile")}) == 3
    for step in ("worst", "tile"):
        assert (
            0 <= seen[step]["places"]["magnifier"]["top"] < seen[step]["places"]["magnifier"]["bottom"] <= PHONE_HEIGHT
        )


def test_on_a_phone_the_overview_shows_warnings(pack_of_thirty):
    page_of(pack_of_thirty)
    seen = drive(address="sort=name", device="phone")["opened"]
    assert seen["warningCounts"] == [""] * 29 + ["1"] and not seen["overflows"]


def test_a_page_made_with_the_wrong_model_says_so():
    page_of(bake(WELL, **SMALL).path, model=TREE, screen_size=32)
    seen = drive()["opened"]
    assert '"tree.glb" is not the model that was baked' in seen["#other-model"]
    assert seen["#warnings-title"] == "Warnings" and "[model-differs]" in seen["#warnings"]
    assert str(TREE.parent) not in Path("page.html").read_text()


def test_what_cannot_be_had_is_not_passed_over(pack_of_thirty):
    page_of(pack_of_thirty)
    seen = drive(
        ["asset", "click", "text=a03"],
        ["wide", "set", "Vertical field of view", "170"],
        ["usual", "set", "Vertical field of view", "70"],
        address="asset=<b>oak&lines=many",
    )
    assert 'no asset "<b>oak"' in seen["opened"]["#notice"] and "must be a number" in seen["opened"]["#notice"]
    assert seen["wide"]["#notice"] == "The field of view goes from 5 to 150, so 150 is used for 170."
    assert seen["asset"]["#notice"] == seen["usual"]["#notice"] == ""
    assert 'no look "emissive"' in drive(address="asset=a03&look=emissive")["opened"]["#notice"]
