"""What holds for FBX, COLLADA, PLY and STL alike."""

import random
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest

from support.cards import BINARIES, CORNERS, NAMES, TEXTS, file_of
from support.fbx import Fbx
from support.shapes import FRONT, card, plain
from support.tool import CORPUS, SMALL, bake, command, refused, report, warning_codes

SAVED = {
    "plain": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "nul": lambda text: text.encode() + b"\0",
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def within_bounds():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (1, 1))  # Processor time, which a busy machine does not stretch.


@pytest.mark.parametrize(
    "name, saved",
    [(name, saved) for name in [*TEXTS, "a.fbx"] for saved in SAVED] + [(name, None) for name in BINARIES],
)
def test_each_format_however_it_is_saved(name, saved):
    Path(name).write_bytes(SAVED[saved](file_of(name).decode()) if saved else file_of(name))
    atlas = bake(name, strict=True, **FRONT)
    assert atlas.psnr_against(bake(plain(card()), "twin.json", **FRONT)) > 60
    assert atlas.manifest["bounds"]["max"][1] == 1


@pytest.mark.parametrize("name", NAMES)
def test_cut_and_scrambled_files_end_cleanly(name):
    whole, chance = file_of(name), random.Random(name)
    for share in (0.03, 0.3, 0.6, 0.9, 0.95):
        Path(name).write_bytes(whole[: int(share * (len(whole) - 180 * (name == "b.fbx")))])
        assert report("inspect", name, expect=3, timeout=30)["error"]["file"] == name
    for _ in range(8):
        scrambled = bytearray(whole)
        for _ in range(4):
            scrambled[chance.randrange(len(whole))] = chance.randrange(256)
        Path(name).write_bytes(scrambled)
        assert subprocess.run(command("inspect", name), capture_output=True, timeout=30).returncode in (0, 3)


def nested_dae(levels):
    twice = '<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>'
    library = "".join(twice.format(level, level + 1) for level in range(levels)) + f'<node id="n{levels}"/>'
    text = TEXTS["a.dae"].replace("</node>", '<instance_node url="#n0"/></node>')
    return text.replace("<scene>", f"<library_nodes>{library}</library_nodes><scene>").encode()


def fbx_with_a_false_count():
    data = zlib.compress(np.array(card()["POSITION"], float).tobytes())
    return file_of("b.fbx").replace(struct.pack("3I", 12, 1, len(data)), struct.pack("3I", 1 << 31, 1, len(data)))


HOSTILE = {
    "cycle.dae": (
        lambda: TEXTS["a.dae"].replace("</node>", '<instance_node url="#n"/></node>').encode(),
        "bad-hierarchy",
    ),
    "doubling.dae": (lambda: nested_dae(60), "over-limit"),
    "deep.dae": (
        lambda: TEXTS["a.dae"].replace("</node>", "<node>" * 10**5 + "</node>" * (10**5 + 1)).encode(),
        "over-limit",
    ),
    "index.dae": (lambda: TEXTS["a.dae"].replace("0 2 3<", "0 2 4<").encode(), "index-out-of-range"),
    "count.ply": (lambda: TEXTS["a.ply"].replace("vertex 4", "vertex 2000000000").encode(), "file-truncated"),
    "list.ply": (lambda: TEXTS["a.ply"].replace("4 0 1", "2000000000 0 1").encode(), "file-truncated"),
    "count.stl": (
        lambda: BINARIES["b.stl"][:80] + struct.pack("I", 1 << 31) + BINARIES["b.stl"][84:],
        "file-truncated",
    ),
    "count.fbx": (fbx_with_a_false_count, "bad-model"),
    "deep.fbx": (lambda: b"; FBX\n" + b"A: {" * 10**5, "bad-model"),
}


@pytest.mark.native
@pytest.mark.parametrize("name", HOSTILE)
def test_damage_costs_neither_time_nor_memory(name):
    make, code = HOSTILE[name]
    Path(name).write_bytes(make())
    refused(name, code, name, jobs=1, preexec_fn=within_bounds)


FAR = np.array([512_345.678, 5_412_345.678, 312.5])


def far_card(name):
    corners = np.array(CORNERS) / 64 + FAR
    if name.endswith(".fbx"):
        return Path(Fbx().add({**card(), "POSITION": corners}).save(name, binary=name == "b.fbx")).read_bytes()
    text = TEXTS[name].replace('<unit meter="0.5"/><up_axis>Z_UP</up_axis>', "")
    text = text.replace("-2 0 -2 2 0 -2 2 0 2 -2 0 2", " ".join(map(str, corners.ravel())))
    for near, far in zip(CORNERS, corners):
        for start in ("\n", "vertex "):
            text = text.replace(start + "{} {} {}".format(*near), start + "{} {} {}".format(*far))
    return text.encode()


@pytest.mark.parametrize("name", [*TEXTS, "a.fbx", "b.fbx"])
def test_survey_coordinates_keep_their_precision(name):
    Path(name).write_bytes(far_card(name))
    atlas = bake(name, **FRONT)
    assert atlas.manifest["bounds"]["min"] == pytest.approx(FAR - [1 / 64, 1 / 64, 0], abs=1e-6)
    assert atlas.psnr_against(bake(plain(card()), "twin.json", **FRONT)) > 50


def test_an_unused_material_is_no_fault():
    model = Fbx().add(card())
    model.material("spare", {"DiffuseColor": "absent.png"})
    assert warning_codes(model.save()) == []


CASES = CORPUS / "../cases"


@pytest.mark.full
def test_each_case_bakes_as_its_clean_twin():
    scores = {}
    for case in sorted(path.parent for path in CASES.glob("*/saved")):
        clean, saved = ([*(case / side).glob("model.[!m]*")][0] for side in ("clean", "saved"))
        posed = {"animation": 0} if (case / "saved-options.txt").exists() else {}
        ours, twin = bake(saved, **SMALL, **posed), bake(clean, "twin.json", strict=True, **SMALL)
        normals = (ours.maps["normal"].astype(int) - twin.maps["normal"])[twin.maps["normal"][..., 3] > 0]
        scores[case.name] = (ours.psnr_against(twin), np.abs(normals).mean())
    assert len(scores) > 25
    assert {name: score for name, score in scores.items() if score[0] < 50 or score[1] > 0.5} == {}
