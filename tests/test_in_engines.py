"""The glue, drawn in the engines and held to `render`. Each test leaves sheet.png to look at."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import premultiplied, psnr, srgb_decode
from support.engines import (
    GODOT_RENDERERS,
    Staging,
    bevy_crate,
    check_with_clippy,
    in_bevy,
    in_godot,
    in_threejs,
    run_godot,
    save_sheet,
    without_errors,
)
from support.exported import export
from support.packs import mixed_jobs, pack
from support.tool import PROGRAM, ROOT, TREE, bake, run

pytestmark = pytest.mark.full
SLOW = pytest.mark.slow
VIEW, OTHER_VIEW = (110, 15), (263, 38)
SUN, MIRRORED_SUN = (45, 45), (175, 45)  # The first is that of `render`.
AGREEMENT = 23  # dB. Rounding coverage to four samples alone allows about 27.
NO_BC = "s3tc|rgtc|bptc|compression-bc"


@pytest.fixture(scope="session")
def tree(tmp_path_factory):
    model = os.environ.get("IMPOSTOR_ENGINE_MODEL", TREE)
    return bake(model, tmp_path_factory.mktemp("tree") / "tree.json")


def rendered(exported, view, size=128, **options):
    run("render", exported.path, "-o", "rendered.png", azimuth=view[0], elevation=view[1], size=size, **options)
    return premultiplied(np.array(Image.open("rendered.png")))


def unlit_shots(staging, **changes):
    return {"large": staging.shot(VIEW, **changes), "small": staging.shot(OTHER_VIEW, size=32, **changes)}


def all_shots(exported, **changes):
    staging = Staging(exported.manifest["frame"])
    lit = {"sun": SUN, **changes}
    return {
        **unlit_shots(staging, **changes),
        "perspective": staging.shot(VIEW, distance=40, fov=2 * np.degrees(np.arctan(1 / 40)), **changes),
        "edge": staging.shot(VIEW, aim=(1.25, 0), **changes),
        "one sample": staging.shot(VIEW, samples=1, **changes),
        "lit": staging.shot(VIEW, **lit),
        "mirrored": staging.shot(VIEW, sun=MIRRORED_SUN, **changes),
        "shaded": staging.shot(VIEW, shadows=True, **lit),
        "shaded, one sample": staging.shot(VIEW, shadows=True, samples=1, **lit),
        # The tree is behind the camera, and its shadow falls on a wall.
        "shadow": staging.shot(SUN, aim=(0, 3), distance=1, shadows=True, wall=True, **lit),
        "fading": staging.shot(VIEW, distance=20, fade=(10, 30), **changes),
        "faded": staging.shot(VIEW, distance=20, fade=(25, 30), **changes),
    }


def check_unlit(pictures, exported, area_error=0.03):
    expected = {"large": rendered(exported, VIEW), "small": rendered(exported, OTHER_VIEW, 32)}
    save_sheet([pictures.values()], "sheet.png")
    scores = [psnr(pictures[name], expected[name]) for name in expected]
    print(f"unlit {scores[0]:.1f} and {scores[1]:.1f} dB")
    assert min(scores) >= AGREEMENT
    areas = [pictures[name][..., 3].sum() / expected[name][..., 3].sum() for name in expected]
    assert areas == pytest.approx([1, 1], abs=area_error)
    assert psnr(pictures["large"][:, ::-1], expected["large"]) < AGREEMENT - 5


def check_all(pictures, exported, shading=(0.72, 0.99)):
    check_unlit(pictures, exported)
    unlit, lit = rendered(exported, VIEW), rendered(exported, VIEW, map="lit")
    area = {name: picture[..., 3].sum() / unlit[..., 3].sum() for name, picture in pictures.items()}
    light = {name: picture[..., :3].sum() / max(picture[..., 3].sum(), 1) for name, picture in pictures.items()}
    scores = {name: psnr(pictures[name], lit) for name in ("lit", "mirrored")}
    wall = pictures["shadow"][..., 1]
    shadow, outline = wall < (wall.min() + wall.max()) / 2, rendered(exported, SUN)[..., 3] > 0.5
    overlap = (shadow & outline).sum() / (shadow | outline).sum()
    print(f"{scores}, shadow {overlap:.2f}, shaded {light['shaded'] / light['lit']:.2f}, {area['one sample']:.2f}")

    assert psnr(pictures["perspective"], unlit) > 20
    assert psnr(pictures["edge"][:, :48], unlit[:, 80:]) > AGREEMENT - 1
    assert area["edge"] > 0.03
    assert area["one sample"] == pytest.approx(1, abs=0.12)
    assert scores["lit"] >= AGREEMENT
    assert scores["lit"] > scores["mirrored"] + 1.5
    for name in ("shaded", "shaded, one sample"):
        assert shading[0] < light[name] / light["lit"] < shading[1]
        assert np.corrcoef(*(pictures[each][unlit[..., 3] == 1][:, 1] for each in (name, "lit")))[0, 1] > 0.8
    assert overlap > 0.75
    assert area["fading"] == pytest.approx(0.5, abs=0.08)
    assert area["faded"] < 0.01


@pytest.mark.parametrize(
    "package, back_end, batched",
    [
        ("three", "classic", True),
        ("three-r170", "classic", False),
        pytest.param("three-r180", "classic", True, marks=SLOW),
        ("three", "webgpu", True),
        pytest.param("three", "webgpu", False, marks=SLOW),
        pytest.param("three", "webgl", True, marks=SLOW),
        pytest.param("three-r180", "webgpu", True, marks=SLOW),
        pytest.param("three-r180", "webgl", False, marks=SLOW),
    ],
)
def test_threejs(tree, package, back_end, batched):
    exported = export(tree, target="threejs")
    check_all(in_threejs(exported.path, all_shots(exported, batched=batched), package, back_end), exported)


FORMATS = [
    ({}, NO_BC + "|astc", []),
    ({}, NO_BC, []),
    ({}, "rgtc", ["impostorDiffuse", "impostorNormal"]),
    ({"codec": "astc"}, NO_BC, ["impostorDiffuse", "impostorNormal"]),
    ({"codec": "none"}, NO_BC + "|astc", []),
    ({"container": "png"}, NO_BC + "|astc", []),
]


@pytest.mark.parametrize(
    "package, back_end, options, hidden, compressed",
    [
        *[("three-r180", "classic", *each) for each in FORMATS[1:4:2]],
        ("three", "webgl", *FORMATS[0]),
        *[
            pytest.param(package, back_end, *each, marks=SLOW)
            for package, back_end in [("three", "classic"), ("three-r170", "classic")]
            + [(package, back_end) for package in ("three", "three-r180") for back_end in ("webgpu", "webgl")]
            for each in FORMATS
            if (back_end, each[1]) != ("webgpu", "rgtc")
        ],
    ],
    ids=str,
)
def test_threejs_on_a_phone(tree, package, back_end, options, hidden, compressed):
    exported, seen = export(tree, target="threejs", **options), {}
    shots = unlit_shots(Staging(exported.manifest["frame"]))
    check_unlit(in_threejs(exported.path, shots, package, back_end, hidden, seen), exported)
    assert [name for name in seen["compressed"] if re.search("Diffuse|Normal|Depth", name)] == compressed


def test_threejs_says_what_to_export_when_it_cannot_load_a_format(tree):
    with pytest.raises(AssertionError, match="is ASTC, which this GPU cannot sample; export it with --codec bc"):
        in_threejs(export(tree, target="threejs", codec="astc").path, {}, hidden="astc")


@pytest.mark.parametrize("package, back_end, oldest", [("three-r169", "classic", 170), ("three-r170", "webgl", 180)])
def test_an_older_threejs_is_refused(tree, package, back_end, oldest):
    with pytest.raises(AssertionError, match=f"need three.js r{oldest} or newer"):
        in_threejs(export(tree, target="threejs").path, {}, package, back_end)


@pytest.mark.parametrize(
    "renderer, batched",
    [
        pytest.param(renderer, batched, marks=[] if batched else SLOW)
        for renderer in GODOT_RENDERERS
        for batched in (True, False)
    ],
)
def test_godot_4(tree, renderer, batched):
    exported = export(tree, "project/trees", "godot4", name='a "b" é')
    pictures = in_godot(exported.path, all_shots(exported, batched=batched), renderer)
    # That renderer adds a light with shadows to the picture in sRGB, which brightens any material.
    check_all(pictures, exported, *[(1, 1.6)] * (renderer == "gl_compatibility"))


@SLOW
@pytest.mark.parametrize("renderer", GODOT_RENDERERS)
@pytest.mark.parametrize("options", [{"codec": "astc"}, {"codec": "none"}, {"alpha": "coverage"}], ids=str)
def test_godot_4_in_other_formats(tree, renderer, options):
    exported = export(tree, "project/trees", "godot4", **options)
    pictures = in_godot(exported.path, unlit_shots(Staging(exported.manifest["frame"])), renderer)
    # Godot blends the samples that `coverage` keeps, so the shader can only come near each share.
    check_unlit(pictures, exported, area_error=0.05 if "alpha" in options else 0.03)


@pytest.fixture(scope="session")
def level(tmp_path_factory):
    return mixed_jobs(tmp_path_factory.mktemp("level"))


PACKED = [("tree", 0), ("well", 0), ("flag", 0), ("flag", 2), ("lamp", 0)]


def pack_shots(packed, batched=True):
    """Each has an instance of every asset, and looks at one. The others stand behind the camera."""
    shots = {}
    for asset, frame in PACKED:
        staging = Staging(packed.frame_of(asset)["frame"], asset=asset, frame=frame, tint=[1, 1, 1])
        others = [{**staging.placement, "asset": other, "position": [0, 900, 0]} for other, _ in PACKED]
        shots[asset, frame] = {**staging.shot(VIEW, batched=batched), "placements": [*others, staging.placement]}
        if asset == "tree":
            shots["shadow"] = staging.shot(SUN, SUN, 1, (0, 3), shadows=True, wall=True, batched=batched)
            for name, tint in (("tinted", [1, 0.25, 1]), ("sheen", [0, 0, 0])):
                shots[name] = staging.shot(VIEW, batched=True, placements=[{**staging.placement, "tint": tint}])
    return shots


def check_pack(pictures, packed):
    save_sheet([pictures.values()], "pack.png")
    for asset, frame in PACKED[:-1]:
        least = 21 if asset == "flag" else 25  # An engine's sheen shows most on pure colours.
        assert psnr(pictures[asset, frame], rendered(packed, VIEW, asset=asset, frame=frame)) > least, asset
    assert psnr(pictures["flag", 0], pictures["flag", 2]) < 15
    lamp = pictures["lamp", 0][64, 64]  # Its colour is black, and its glow green.
    assert lamp[1] == pytest.approx(0.735, abs=0.04)
    assert lamp[0] < 0.2

    solid = pictures["tree", 0][..., 3] > 0.98
    tinted, whole, sheen = (
        srgb_decode(pictures[name][solid][:, :2]).sum(axis=0) for name in ("tinted", ("tree", 0), "sheen")
    )
    assert (tinted - sheen) / (whole - sheen) == pytest.approx([1, 0.25], abs=0.03)
    wall, outline = pictures["shadow"][..., 1], rendered(packed, SUN, asset="tree")[..., 3] > 0.5
    shadow = wall < (wall.min() + wall.max()) / 2
    assert (shadow & outline).sum() / (shadow | outline).sum() > 0.8


@pytest.mark.parametrize(
    "package, back_end, batched, options",
    [
        ("three", "classic", True, {}),
        ("three", "webgpu", True, {}),
        pytest.param("three-r180", "classic", True, {"codec": "bc"}, marks=SLOW),
        pytest.param("three-r170", "classic", False, {"container": "png"}, marks=SLOW),
        pytest.param("three-r180", "webgl", True, {"codec": "astc"}, marks=SLOW),
        pytest.param("three-r180", "webgpu", False, {"codec": "none"}, marks=SLOW),
    ],
    ids=str,
)
def test_a_pack_in_threejs(level, package, back_end, batched, options):
    packed, seen = pack(level, "export", "threejs", **options), {}
    shots = pack_shots(packed, batched)
    hidden = NO_BC if options.get("codec") == "bc" else None
    check_pack(in_threejs(packed.path, shots, package, back_end, hidden, seen), packed)
    if not options:
        assert seen["bytes"] == packed.manifest["bytes"]
        assert seen["calls"][::2] == [4 if name == "shadow" else 2 for name in shots]  # The wall takes one.


@pytest.mark.parametrize(
    "renderer, batched",
    [
        ("gl_compatibility", True),
        *(pytest.param(*each, marks=SLOW) for each in (("forward_plus", True), ("mobile", False))),
    ],
)
def test_a_pack_in_godot_4(level, renderer, batched):
    packed = pack(level, "project/level", "godot4")
    check_pack(in_godot(packed.path, pack_shots(packed, batched), renderer), packed)


def sample_project(engine, folder):
    subprocess.run(
        [ROOT / "scripts/sample", engine, Path(folder).resolve()], check=True, env={**os.environ, "IMPOSTOR": PROGRAM}
    )


def check_forest(path):
    red, green, blue = np.array(Image.open(path).convert("RGB"))[220:500].reshape(-1, 3).T.astype(int)
    assert (green > blue + 8).mean() > 0.8
    assert green.std() > 15


@SLOW
@pytest.mark.parametrize("renderer", GODOT_RENDERERS)
def test_the_godot_sample(renderer):
    sample_project("godot", "project")
    meshes = int(re.search(r"meshes: (\d+)", run_godot("project", "sample.gd", renderer))[1])
    assert 10 < meshes < 2000
    check_forest("project/forest.png")


@SLOW
def test_bevy(tree, level):
    """One test, since all its crates share a build."""
    for version in ("0.19", "0.20"):
        crate = bevy_crate(version)
        packed = pack(level, crate / "assets/impostors", "bevy")
        for options in ({"codec": "none"}, {}):
            exported = export(tree, crate / "assets/impostors", "bevy", name="subject", **options)
            check_unlit(in_bevy(crate, unlit_shots(Staging(exported.manifest["frame"]), prepass=True)), exported)
        check_all(in_bevy(crate, all_shots(exported)), exported)
        check_pack(in_bevy(crate, pack_shots(packed)), packed)
        shutil.copy("sheet.png", f"sheet-{version}.png")

    sample_project("bevy", crate)
    without_errors(ROOT / "scripts/bevy", crate, "run", "--quiet", "--locked", timeout=3000)
    check_forest(crate / "forest.png")
    check_with_clippy(crate, "--bins", "--example", "shots", "--example", "level")
