"""Levels in three.js, Godot 4 and Bevy. `-s` prints the figures of docs/levels.md, and tests leave pictures."""

from pathlib import Path

import numpy as np
import pytest

from support.atlas import psnr
from support.browser import in_browser
from support.engines import GODOT_RENDERERS, bevy_crate, direction_at, in_bevy, in_godot, in_threejs, save_sheet
from support.gltf import model_of
from support.levels import forest_of, level, list_of
from support.shapes import box, letter_f
from support.stand import SIZES, as_level, draw_stand, save_stands, score_stand
from support.tool import CORPUS, TREE, WELL, report

pytestmark = pytest.mark.full
SLOW = pytest.mark.slow
MODEST = {"grid": 8, "tile": 48, "fit": "tight", "screen_size": 48, "no_fit_texels": True, "samples": 4}


def shot_at(target, width, view=(0, 20), distance=None, size=96, **changes):
    """Orthographic, unless it has a `distance`. It is unlit."""
    eye = np.array(target) + (distance or 4 * width) * direction_at(*view)
    fov = distance and 2 * np.degrees(np.arctan(width / 2 / distance))
    shot = {"size": size, "samples": 1, "width": width, "fov": fov, "eye": list(eye), "target": list(target)}
    return {
        **shot,
        "shadows": False,
        "wall": False,
        "ambient": 1,
        "sunlight": 0,
        "sun": [1, 1, 0],
        "level": True,
        **changes,
    }


@pytest.fixture(scope="session")
def park(tmp_path_factory):
    """A wood of 1,024 trees. Beside it stand an F, and one that is mirrored, stretched and tinted."""
    folder = tmp_path_factory.mktemp("park")
    forest_of({"tree": TREE}, 32, 9, folder)
    Path(folder / "letter.csv").write_text("x,y,z,sx,sy,sz,tint\n1000,0,0,5,5,5,\n1000,0,-300,-7,5,5,ff4000\n")
    shape = {key: values for key, values in letter_f().items() if key != "COLOR_0"}
    return list_of(
        {"tree": TREE, "letter": model_of(shape, pbr={"metallicFactor": 0}).save(folder / "letter.glb")},
        folder / "forest.json",
    )


def park_shots():
    letter, mirrored = (1000, 0, 0), (1000, 0, -300)
    shadow = {"shadows": True, "wall": True, "ambient": 0.3, "sunlight": 0.9, "sun": [0, 0.01, 1]}
    return {
        "wood": shot_at((0, 4, 0), 120, distance=200),
        "thinned": shot_at((0, 4, 0), 600, (30, 40), 6000),
        "thinned, parallel": shot_at((0, 4, 0), 600, (30, 40)),
        "limited": shot_at((0, 4, 0), 120, distance=200, farLimit=150),
        "felled": shot_at(letter, 14, distance=30, fell=letter),
        "felled card": shot_at(letter, 50, distance=100, fell=letter),
        "mesh": shot_at(letter, 14, distance=30),
        "card": shot_at(letter, 50, distance=100),
        "mirrored mesh": shot_at(mirrored, 14),
        "mirrored card": shot_at(mirrored, 50),
        "shadow of a mesh": shot_at((1000, 0, -20), 14, (0, 0), 8, **shadow),
        "shadow of a card": shot_at((1000, 0, -100), 40, (0, 0), 60, **shadow),
    }


def area_of(picture):
    return picture[..., 3].sum()


def check_park(pictures, expected=None):
    save_sheet([list(each.values()) for each in (expected or pictures, pictures)], "sheet.png")
    assert area_of(pictures["felled"]) + area_of(pictures["felled card"]) < 0.01
    assert 0.1 < area_of(pictures["limited"]) / area_of(pictures["wood"]) < 0.7
    assert area_of(pictures["thinned, parallel"]) == pytest.approx(area_of(pictures["thinned"]), rel=0.05)
    for kind in ("", "mirrored "):
        mesh, card = pictures[kind + "mesh"], pictures[kind + "card"]
        assert area_of(card) * (50 / 14) ** 2 == pytest.approx(area_of(mesh), rel=0.1)
        assert np.isin(mesh[..., 3].round(2), [0, 1]).all()  # Only a mesh has such hard edges.
        for picture in (mesh, card):
            red, green, blue, coverage = picture.sum(axis=(0, 1))
            assert [red, green, blue] / coverage == pytest.approx([1, 0.25, 0] if kind else [1, 1, 1], abs=0.15)
    assert area_of(pictures["mirrored mesh"]) == pytest.approx(1.4 * area_of(pictures["mesh"]), rel=0.1)
    for kind in ("mesh", "card"):
        wall = pictures[f"shadow of a {kind}"][..., 1]
        assert (wall < 0.8 * np.median(wall)).sum() > 20, kind
    scores = {name: round(psnr(pictures[name], expected[name]), 1) for name in list(expected or {})[:4]}
    print(scores)
    assert min(scores.values(), default=99) > 22


@pytest.fixture
def in_classic(park):
    return in_threejs(level(park, "web", "threejs", **MODEST).path, park_shots())


def test_threejs(in_classic):
    check_park(in_classic)


def test_a_blended_near_mesh_covers_the_impostors_behind_it():
    """It writes no depth, so only the order of drawing decides. three.js sorts the cards by the level's origin."""
    matte, shape = {"metallicFactor": 0}, {key: values for key, values in box().items() if key != "COLOR_0"}
    models = {
        "near": model_of(shape, (1, 0, 0, 0.7), alphaMode="BLEND", pbr=matte),
        "far": model_of(shape, (0, 0, 1, 1), pbr=matte),
    }
    Path("near.csv").write_text("x,y,z\n0,0,-10\n")
    Path("far.csv").write_text("x,y,z\n0,0,-24\n")
    listing = list_of({name: model.save(f"{name}.glb") for name, model in models.items()}, Path("boxes.json"))
    shots = {"ahead": shot_at((0, 0, -23), 10, (0, 0), 26)}
    red, _, blue, coverage = in_threejs(level(listing, "web", "threejs", **MODEST).path, shots)["ahead"][48, 48]
    assert red > blue > 0.3 and coverage > 0.99


@pytest.mark.parametrize(
    "package, back_end",
    [
        ("three", "webgpu"),
        *(pytest.param(*each, marks=SLOW) for each in [("three", "webgl"), ("three-r170", "classic")]),
    ],
)
def test_other_renderers_of_threejs(in_classic, package, back_end):
    check_park(in_threejs("web/level.json", park_shots(), package, back_end), in_classic)


@pytest.mark.parametrize(
    "renderer", [GODOT_RENDERERS[0], *(pytest.param(each, marks=SLOW) for each in GODOT_RENDERERS[1:])]
)
def test_godot(park, in_classic, renderer):
    check_park(in_godot(level(park, "project/world", "godot4", **MODEST).path, park_shots(), renderer), in_classic)


@SLOW
def test_bevy(park, in_classic):
    for version in ("0.19", "0.20"):
        crate = bevy_crate(version)
        report("level", park, "-o", crate / "assets/impostors", "--for", "bevy", **MODEST)
        check_park(in_bevy(crate, park_shots(), "level"), in_classic)


def thinning_of(model, spacing, views):
    """`spacing` is in radii, and each view has an elevation and the pixels across a tree."""
    radius = report("inspect", model)["bounds"]["radius"]
    made = level(forest_of({"tree": model}, 64, spacing * radius), "world", "threejs", no_near_meshes=True, **MODEST)
    grain = float(made.layers["grain"][0])
    job = {"module": {"read": "world/impostor.js"}, "manifest": {"read": made.path}, "distance": 4000 * radius}
    listed = [{"elevation": elevation, "pixels": size / grain, **more} for elevation, size, more in views]
    return in_browser("tests/engines/page/level.mjs", "measureThinning", {**job, "views": listed})


@pytest.mark.parametrize(
    "model, spacing", [(TREE, 2), pytest.param(TREE, 0.9, marks=SLOW), pytest.param(WELL, 4, marks=SLOW)]
)
def test_far_cells_draw_a_quarter_of_their_cards_and_keep_their_area(model, spacing):
    views = [(elevation, 2, {"isParallel": elevation == 45}) for elevation in (6, 20, 45, 80)]
    *found, farther, sky = thinning_of(model, spacing, [*views, (45, 1, {}), (45, 2, {"looksAway": True})])
    print([round(each["thinned"]["area"] / each["whole"]["area"], 3) for each in [*found, farther]])
    for each in found:
        assert 0 < each["thinned"]["cards"] <= 64 * 64 / 4
        assert each["thinned"]["area"] == pytest.approx(each["whole"]["area"], rel=0.05)
        assert each["thinned"]["light"] == pytest.approx(each["whole"]["light"], rel=0.08)
    assert farther["thinned"]["cards"] == 64 * 64 / 16
    assert sky["thinned"]["cards"] == sky["whole"]["cards"] == 0


def test_nothing_pops_as_a_level_is_thinned():
    """Only the size that the level is told changes, so a pixel changes only by the thinning."""
    listing = forest_of({"tree": TREE}, 48, 11)
    made = level(listing, "world", "threejs", no_near_meshes=True, **MODEST)
    job = {
        "module": {"read": "world/impostor.js"},
        "manifest": {"read": made.path},
        "grain": float(made.layers["grain"][0]),
    }
    changes = np.array(in_browser("tests/engines/page/level.mjs", "measurePopping", job))
    print(changes.round(4))
    assert 0 < changes.max() < 0.06
    assert changes.max() < 2.5 * np.median(changes[changes > 0])


@SLOW
@pytest.mark.parametrize("kind, target", [("pines", 27.5), ("mixed", 28.5)])
def test_the_stands_as_levels(request, kind, target):
    stand = request.getfixturevalue(kind)
    sources = {"scene": stand.as_scene(), "csv": stand.as_csv_files()}
    levels = {name: level(source, name, "threejs", maps="diffuse,normal,depth") for name, source in sources.items()}
    subjects = {
        (name, samples): as_level(made.path, samples=samples) for name, made in levels.items() for samples in (4, 0)
    }
    drawn = draw_stand(stand.assets, {"truth": {"truth": True, "matte": True}, **subjects})
    save_stands([row[SIZES.index(size)] for size in (32, 2) for row in list(drawn.values())[::2]], "stand.png")
    truth = drawn.pop("truth")
    for name, pictures in drawn.items():
        score = score_stand(pictures, truth)
        print(f"{kind}, {name}: {score}")
        assert len(levels[name[0]].counts) == len(stand.assets)
        assert score.psnr >= target - 1
        assert score.by_view.min() >= target - 2.5
        assert score.areas == pytest.approx(1, abs=0.05)


@SLOW
def test_a_town_lies_over_its_meshes():
    source = CORPUS.parent / "studio/godot_town/town_model.gltf"
    made = level(source, "world", "threejs", no_near_meshes=True, no_fit_texels=True)
    ground = [entry["name"] for entry in made.report["leftOut"]]
    assert sorted(ground) == ["GrassMesh", "OuterGroundMesh", "RacetrackMesh", "RoadMesh"]
    assert (made.report["instances"], len(made.counts)) == (16, 12)
    lit = {"ambient": 0.3, "sunlight": 0.9, "size": 512, "samples": 4}
    shots = {view: shot_at((0, 8, -22), 130, view, 200, **lit) for view in [(20, 30), (200, 12), (100, 80)]}
    ours = in_threejs(made.path, shots)
    theirs = in_threejs(
        made.path, {view: {**shot, "source": {"read": source}, "without": ground} for view, shot in shots.items()}
    )
    save_sheet([list(theirs.values()), list(ours.values())], "town.png", 512)
    for view in shots:
        both = np.stack([ours[view][..., 3], theirs[view][..., 3]])
        assert both.min(axis=0).sum() / both.max(axis=0).sum() > 0.9
        assert psnr(ours[view], theirs[view]) > 22
