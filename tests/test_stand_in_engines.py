"""A stand in Godot 4 and Bevy, against the true area and three.js's picture. Each test leaves stand.png to look at."""

import numpy as np
import pytest
from PIL import Image

from support.atlas import psnr
from support.engines import GODOT_RENDERERS, bevy_crate, in_bevy, in_godot, in_threejs
from support.exported import export
from support.packs import pack
from support.stand import stand_shots

pytestmark = pytest.mark.full
SIZES = (32, 8, 2)


def save_rows(rows):
    def cell(picture):
        shown = np.uint8(255 * np.clip(picture[..., :3] + (1 - picture[..., 3:]) * [0.75, 0.84, 0.91], 0, 1))
        return np.array(Image.fromarray(shown).resize((384, 384), Image.NEAREST))[128:256]

    Image.fromarray(np.hstack([np.vstack([cell(each) for each in row.values()]) for row in rows])).save("stand.png")


def check_area(pictures, stand):
    areas = {shot: round(picture[..., 3].sum() / stand.true_area(shot[0]), 3) for shot, picture in pictures.items()}
    print(f"area by size and samples: {areas}")
    assert list(areas.values()) == pytest.approx([1] * len(areas), abs=0.08)


def check_against_threejs(pictures, stand, shots, others):
    expected = in_threejs(pack(stand.matte_jobs(), "web", "threejs").path, shots)
    save_rows([expected, pictures, others])
    scores = {shot: round(psnr(pictures[shot], expected[shot]), 1) for shot in shots}
    print(f"dB by size and samples: {scores}")
    assert min(scores.values()) >= 24


@pytest.mark.parametrize(
    "renderer", [GODOT_RENDERERS[0], *(pytest.param(each, marks=pytest.mark.slow) for each in GODOT_RENDERERS[1:])]
)
def test_pines_in_a_plain_multimesh_of_godot(pines, renderer):
    exported = export(pines.bakes["pine"], "project/trees", "godot4")
    for script in exported.path.parent.glob("*.gd"):
        script.unlink()
    exported.path.with_suffix(".tscn").unlink()
    pictures = in_godot(exported.path, stand_shots(pines.assets, SIZES, False, mesh="trees/pine.mesh.tres"), renderer)
    save_rows([pictures])
    check_area(pictures, pines)


@pytest.mark.slow
@pytest.mark.parametrize("renderer", GODOT_RENDERERS)
def test_the_mixed_stand_in_godot(mixed, renderer):
    packed, shots = pack(mixed.matte_jobs(), "project/level", "godot4"), stand_shots(mixed.assets, SIZES, True)
    batched = in_godot(packed.path, shots, renderer)
    nodes = in_godot(packed.path, stand_shots(mixed.assets, SIZES, True, batched=False), renderer)
    check_against_threejs(nodes, mixed, shots, batched)
    check_against_threejs(batched, mixed, shots, nodes)


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0.19", "0.20"])
def test_stands_in_bevy(pines, mixed, version):
    crate = bevy_crate(version)
    pack(mixed.matte_jobs(), crate / "assets/impostors", "bevy")

    def draw_pines(alpha, keeps=lambda shot: True, **changes):
        export(pines.bakes["pine"], crate / "assets/impostors", "bevy", name="subject", alpha=alpha)
        shots = stand_shots(pines.assets, SIZES, False, **changes)
        return in_bevy(crate, {key: shot for key, shot in shots.items() if keeps(shot)})

    blended = draw_pines("blend")
    check_area(blended, pines)
    shots = stand_shots(mixed.assets, SIZES, True)
    check_against_threejs(in_bevy(crate, shots), mixed, shots, blended)
    # Batches that the GPU has culled come out of order in some frames and not in others.
    repeats = {turn: {**shots[8, 1], "direct": turn == 0} for turn in range(8)}
    direct, *indirect = in_bevy(crate, repeats).values()
    assert min(psnr(picture, direct) for picture in indirect) >= 45  # Such a frame scores about 30.
    for alpha, pipeline in (("blend", "deferred"), ("dither", "deferred"), ("dither", "temporal")):
        check_area(draw_pines(alpha, lambda shot: shot["samples"] == 1, **{pipeline: True}), pines)
