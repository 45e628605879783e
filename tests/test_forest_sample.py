"""The forest that scripts/forest serves, used as a person would."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.browser import node
from support.tool import PROGRAM, ROOT

pytestmark = [pytest.mark.full, pytest.mark.slow]


@pytest.fixture(scope="module")
def forest(tmp_path_factory):
    command = [ROOT / "scripts/forest", "0", tmp_path_factory.mktemp("forest")]
    environment = {**os.environ, "IMPOSTOR": str(PROGRAM)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield re.search(r"http://[^)]+", server.stdout.readline())[0]
        finally:
            server.terminate()


def drive(url, *steps, **circumstances):
    Path("visit.json").write_text(json.dumps({"steps": [["opened", "look"], *steps], **circumstances}))
    return node("tests/engines/drive-forest.mjs", url, "visit.json")


def test_the_million_trees(forest):
    seen = drive(forest, ["shown", "screenshot", "forest.png"], ["felled", "fell", 380, 385])
    assert seen["problems"] == []
    assert all(each.startswith((forest, "blob:" + forest)) for each in seen["requests"])
    assert re.search(r"a forest of 1,000,000 trees.*impostors.*arrow keys", seen["opened"]["text"], re.S)
    assert 20_000 < seen["opened"]["mostInstances"] < 150_000
    assert seen["felled"]["hidden"] == 1
    red, green, blue = np.array(Image.open("forest.png").convert("RGB"))[200:450].reshape(-1, 3).T.astype(int)
    assert (green > blue + 10).mean() > 0.8
    assert green.std() > 15


def test_the_camera_stays_sane_and_keeps_the_shadows_with_it(forest):
    seen = drive(
        forest,
        ["walked", "press", "ArrowUp"],
        ["closer", "press", "+"],
        ["past the horizon", "drag", "left", 500, 10],
        ["right in", "scroll", -30000],
        ["out", "scroll", 30000],
        ["low", "drag", "right", 400, 10],
    )
    places = {name: np.array(step["camera"]) for name, step in seen.items() if "camera" in step}
    assert places["walked"][2] < places["opened"][2] - 2
    assert places["closer"][1] < places["walked"][1] - 2
    assert np.linalg.norm(places["past the horizon"] - places["closer"]) < 300
    assert places["right in"][1] > 2
    assert places["low"][1] < 0.3 * places["out"][1]
    for name in places:
        assert seen[name]["nearestGroundHasShadows"], name


def test_s_brings_snow(forest):
    drive(forest, ["before", "screenshot", "summer.png"], ["snowed", "press", "s"], ["after", "screenshot", "snow.png"])
    summer, winter = (np.array(Image.open(name).convert("RGB"))[300:450] for name in ("summer.png", "snow.png"))
    assert np.percentile(winter[..., 2], 30) > 1.5 * np.percentile(summer[..., 2], 30)


def test_a_phone_gets_its_own_words_and_pixels(forest):
    opened = drive(forest, phone=True)["opened"]
    assert "two fingers" in opened["text"]
    assert "Right-drag" not in opened["text"]
    assert opened["width"] == 2 * 390


@pytest.mark.parametrize(
    "circumstances, phrase",
    [
        ({"missing": "forest.placements.bin"}, "forest.placements.bin: 404"),
        ({"missing": "impostor.js"}, "module"),
        ({"lacksWebgl": True}, "WebGL"),
    ],
)
def test_what_goes_wrong_is_said(forest, circumstances, phrase):
    status = drive(forest, **circumstances)["opened"]["text"].splitlines()[0]
    assert status.startswith("The forest cannot be shown")
    assert phrase in status
