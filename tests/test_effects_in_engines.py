"""Wind and hooks in Godot 4 and Bevy. `-s` prints the figures of docs/effects-engines.md, and tests leave pictures."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from support.atlas import psnr, srgb_decode
from support.engines import Staging, bevy_crate, check_with_clippy, direction_at, in_bevy, in_godot, save_sheet
from support.exported import export
from support.levels import QUICK, forest_of, level, list_of
from support.shapes import letter_f, plain
from support.tool import REFERENCE_MODELS, ROOT, SMALL, TREE, WELL, bake, job_list, report, run

SLOW = pytest.mark.slow
HOOK_FILES = {
    "godot4": ["impostor_hooks.gdshaderinc"],
    "bevy": ["impostor_hooks.wesl", "impostor_hooks.wgsl"],
    "unity-urp": ["ImpostorHooks.hlsl"],
}
KINDS = ("single", "pack", "level")
SIDES = ("mesh", "card")
SIZE = 144
PLACES = {"tree": Staging.POSITION, "rock": Staging.POSITION + [2000, 0, 0]}
GALE = {"wind": [4, 0]}
STORM = {"wind": [2, 1], "custom": [1, 0, 0]}
SUNS = [(40, 40), (100, 40), (200, 40)]
# The area of one sparse, alpha-tested mesh is some percent off by chance. So the two sides are compared on a square
# wall of plants, which faces this way.
CROWD_VIEW, CROWD_PLACE = (0, 20), np.array([-2000.0, 0, 0])


def export_with(command, target):
    if command == "export":
        return export(bake(plain(letter_f()), **SMALL), "world", target).path
    return level(forest_of({"tree": TREE}, 2, 9), "world", target, no_near_meshes=True, **QUICK).path


@pytest.mark.parametrize("command, target", [*(("export", each) for each in HOOK_FILES), ("level", "godot4")])
def test_an_export_keeps_edited_hooks_and_restores_missing_ones(command, target):
    manifest = export_with(command, target)
    assert "ooks" not in manifest.read_text()
    for path in (Path("world", name) for name in HOOK_FILES[target]):
        original = path.read_text()
        assert "impostorSurface(" in original
        path.write_text("// Mine.\n")
        export_with(command, target)
        assert path.read_text() == "// Mine.\n"
        path.unlink()
        export_with(command, target)
        assert path.read_text() == original


@pytest.mark.parametrize("target", ["generic", "threejs", "godot3"])
def test_other_targets_get_no_file_of_hooks(target):
    assert not list(export_with("export", target).parent.glob("*ooks*"))


def placement(position, yaw=Staging.YAW):
    return {"position": list(position), "yaw": np.radians(yaw), "scale": Staging.SCALE}


class World:
    """A plant and the sample well, which stands for a rock: as a single export of the plant, a pack and a level."""

    def __init__(self, folder, plant, crowd_side):
        self.folder, self.crowd_side = folder, crowd_side
        self.models = {"tree": plant, "rock": WELL}
        self.spacing = 2.2 * Staging.SCALE * report("inspect", plant)["bounds"]["radius"]
        steps = self.spacing * (np.indices((crowd_side, crowd_side)).reshape(2, -1).T - (crowd_side - 1) / 2)
        axes = [[1, 0, 0], direction_at(CROWD_VIEW[0], CROWD_VIEW[1] + 90)]
        self.crowd = [placement(CROWD_PLACE + step @ axes, 137 * index) for index, step in enumerate(steps)]
        for name, place in PLACES.items():
            own = [placement(place), *(self.crowd if name == "tree" else [])]
            rows = [",".join(map(str, [*each["position"], np.degrees(each["yaw"]), each["scale"]])) for each in own]
            (folder / f"{name}.csv").write_text("x,y,z,yaw,scale,tint\n" + "".join(f"{row},ffe8d0\n" for row in rows))
        self.listing = list_of(self.models, folder / "world.json")

    def write(self, folder, target, kinds=KINDS):
        options = {"grid": 8, "tile": 96, "fit": "tight", "screen-size": 96, "samples": 4}
        self.level = level(self.listing, folder, target, no_fit_texels=True, **options)
        if target == "godot4" and kinds == ("level",):  # The program for Bevy includes all three.
            return
        baked = self.folder / "bakes/tree.json"
        run("export", baked, "-o", folder, name="single", near_mesh=self.models["tree"], **{"for": target})
        jobs = [{"model": str(model), "output": f"packed/{name}"} for name, model in self.models.items()]
        listing = job_list(jobs, self.folder / "pack.json", **options)
        run("pack", listing, "-o", folder, name="pack", near_meshes=True, timeout=900, **{"for": target})

    def add_hooks(self, target):
        for name in HOOK_FILES[target]:
            shutil.copy(ROOT / "tests/engines/hooks" / name.replace("wesl", "wgsl"), self.level.path.parent / name)

    def shot(self, kind, side, view=(-Staging.YAW, 0), sun=None, asset="tree", **changes):
        """Without a view it looks along -z, so that the picture's x is the world's."""
        frame = self.level.frame_of(asset)
        staging = Staging(frame["frame"])
        staging.center += PLACES[asset] - Staging.POSITION
        # A level shows a mesh up to 1.15 times the distance of the switch, and a card from that distance on.
        pixels = frame["runtime"]["switchPixels"] * (0.85 if side == "card" else 1.02)
        return {
            **staging.shot(view, sun, size=SIZE, width=2 * staging.radius * SIZE / pixels),
            **{"kind": kind, "side": side, "asset": asset, "placements": [placement(PLACES[asset])]},
            **{"wind": [0, 0], "custom": [0, 0, 0], "value": 0, "seconds": 0, "center": list(staging.center)},
            "near": "single.near.glb" if kind == "single" else f"{kind}.{asset}.near.glb",
            **changes,
        }

    def crowd_shot(self, kind, side, sun, **changes):
        """Each sun also sees it shifted by another part of a pixel."""
        shot = self.shot(kind, side, sun=sun, placements=self.crowd, **changes)
        pixel = shot["width"] / SIZE
        size = 2 * round(0.52 * self.crowd_side * self.spacing / pixel)
        target = CROWD_PLACE + [0, shot["center"][1], 0] + pixel * SUNS.index(sun) / len(SUNS)
        eye = target + size * pixel * direction_at(*CROWD_VIEW)
        view = {"size": size, "width": size * pixel, "eye": list(eye), "target": list(target)}
        return {**shot, **view, "sun": list(direction_at(*sun))}

    def shadow_shot(self, kind, side, **changes):
        """Of a wall behind the plant, from between the two."""
        shot = self.shot(kind, side, sun=(-Staging.YAW, 0.5), shadows=True, wall=True, **changes)
        center, width = np.array(shot["center"]), shot["width"]
        return {**shot, "eye": list(center - [0, 0, 0.5 * width]), "target": list(center - [0, 0, width])}


@pytest.fixture(scope="session")
def sample_world(tmp_path_factory):
    return World(tmp_path_factory.mktemp("sample"), TREE, 2)


@pytest.fixture(scope="session")
def pine_world(tmp_path_factory):
    return World(tmp_path_factory.mktemp("pine"), REFERENCE_MODELS["pine"], 5)


def shots_of_wind(world, kinds):
    shots = {}
    for kind, side in ((kind, side) for kind in kinds for side in SIDES):
        for name, weather in (("calm", {}), ("gale", GALE)):
            shots[kind, side, name] = world.shot(kind, side, **weather)
            shots[kind, side, name, "shadow"] = world.shadow_shot(kind, side, **weather)
            if kind != "single":
                shots[kind, side, name, "rock"] = world.shot(kind, side, asset="rock", **weather)
    for side in SIDES:
        shots[kinds[0], side, "later"] = world.shot(kinds[0], side, seconds=1.2, **GALE)
    return shots


def shots_of_hooks(world, kinds):
    shots = {}
    for kind, side in ((kind, side) for kind in kinds for side in SIDES):
        for sun in SUNS:
            shots[kind, side, "fair", sun] = world.crowd_shot(kind, side, sun)
            shots[kind, side, "storm", sun] = world.crowd_shot(kind, side, sun, **STORM)
        shots[kind, side, "green"] = world.shot(kind, side, custom=[0, 2, 1])
        shots[kind, side, "red"] = world.shot(kind, side, custom=[0, 2, 1], value=0.6)
    return shots


def shots_of_materials(world):
    """Each model with its own materials, and with those that stand in for them."""
    return {
        (asset, side): world.shot("pack", side, (140, 25), SUNS[2], asset=asset)
        for asset in PLACES
        for side in ("plain", "mesh")
    }


def save(pictures, name, columns):
    cells = list(pictures.values())
    cells += [np.zeros_like(cells[0])] * (-len(cells) % columns)
    save_sheet([cells[first:][:columns] for first in range(0, len(cells), columns)], f"{name}.png", SIZE)


def middle_of(pictures, shots, key):
    """How far to the right of the picture's middle that of the model or of its shadow is, in the world's units."""
    picture = pictures[key]
    weights = picture[..., 3]
    if shots[key]["wall"]:
        weights = np.maximum(0.95 * np.median(picture[..., 1]) - picture[..., 1], 0)
    assert weights.sum() > 20, key
    return np.average(np.arange(SIZE) + 0.5 - SIZE / 2, weights=weights.sum(axis=0)) * shots[key]["width"] / SIZE


def check_wind(pictures, shots, kinds):
    def shift(kind, side, name, *what):
        ends = [middle_of(pictures, shots, (kind, side, each, *what)) for each in ("calm", name)]
        return ends[1] - ends[0]

    save({key: pictures[key] for key in shots}, "wind", 12)
    pixel = shots[kinds[0], "card", "calm"]["width"] / SIZE
    subjects = [(kind, side, "gale", *what) for kind in kinds for side in SIDES for what in ([], ["shadow"])]
    shifts = np.array([shift(*each) for each in subjects])
    later = np.array([shift(kinds[0], side, "later") for side in SIDES])
    print("pixels that mesh, shadow, card and shadow move:", (shifts / pixel).round(2), (later / pixel).round(2))
    assert shifts.min() > 1.5 * pixel
    # A card leans along a straight line, which at most heights lies outside the mesh's curve.
    assert np.ptp(shifts) < 0.25 * shifts.mean()
    assert np.ptp(later) < 0.25 * later.mean()
    assert np.abs(later - shifts[[0, 2]]).min() > pixel
    for kind, side in ((kind, side) for kind in kinds for side in SIDES if kind != "single"):
        calm, gale = (pictures[kind, side, name, "rock"] for name in ("calm", "gale"))
        assert calm[..., 3].mean() > 0.05
        assert (calm == gale).all(), (kind, side)


def area_and_brightness(pictures, shots, keys):
    """The area is in the world's units, and the brightness is the mean linear luminance of what is covered."""
    area = light = 0
    for key in keys:
        coverage = pictures[key][..., 3:]
        colors = srgb_decode(np.minimum(pictures[key][..., :3] / np.maximum(coverage, 1e-6), 1))
        pixel = shots[key]["width"] / shots[key]["size"]
        area += coverage.sum() * pixel**2
        light += (colors * coverage @ [0.2126, 0.7152, 0.0722]).sum() * pixel**2
    return np.array([area, light / area])


def check_hooks(pictures, shots, kinds):
    rows = [[pictures[kinds[-1], side, name, SUNS[0]] for side in SIDES] for name in ("fair", "storm")]
    save_sheet(rows, "snow.png", len(rows[0][0]))
    save({key: pictures[key] for key in shots if key[2] in ("green", "red")}, "values", 4)
    for kind in kinds:
        fair_mesh, fair_card, storm_mesh, storm_card = (
            area_and_brightness(pictures, shots, [(kind, side, name, sun) for sun in SUNS])
            for name in ("fair", "storm")
            for side in SIDES
        )
        fair, storm = fair_card / fair_mesh, storm_card / storm_mesh
        print(kind, "area and brightness of card over mesh:", fair.round(3), "with wind and snow:", storm.round(3))
        assert np.abs(fair - 1).max() < 0.2, kind
        assert storm_mesh[1] > 1.5 * fair_mesh[1]
        assert (np.abs(storm - 1) <= np.abs(fair - 1) + 0.03).all(), kind

        reddening = []
        for side in SIDES:
            green, red = ((kind, side, name) for name in ("green", "red"))
            moved = middle_of(pictures, shots, red) - middle_of(pictures, shots, green)
            assert moved == pytest.approx(2 * 0.6, abs=0.5 * shots[red]["width"] / SIZE), red
            before, after = (pictures[key][..., 0].sum() / pictures[key][..., 3].sum() for key in (green, red))
            reddening.append(after - before)
        print("red that the foliage of mesh and card gains:", np.round(reddening, 3))
        assert min(reddening) > 0.05
        # Where a card's pixel holds both needles and twigs, it is taken for foliage alone.
        assert reddening[1] == pytest.approx(reddening[0], rel=0.35), kind


def check_materials(pictures):
    scores = [round(psnr(pictures[asset, "mesh"], pictures[asset, "plain"]), 1) for asset in PLACES]
    print("the stand-in materials against the engine's own:", scores)
    assert all(pictures[asset, "plain"][..., 3].mean() > 0.05 for asset in PLACES)
    assert min(scores) > 45


def check_engine(world, target, draw, kinds=KINDS):
    """Wind is drawn with the hooks as an export writes them."""
    shots = shots_of_wind(world, kinds)
    materials = shots_of_materials(world) if "pack" in kinds else {}
    pictures = draw({**materials, **shots})
    if materials:
        check_materials(pictures)
    check_wind(pictures, shots, kinds)
    world.add_hooks(target)
    shots = shots_of_hooks(world, kinds)
    check_hooks(draw(shots), shots, kinds)


@pytest.mark.full
@pytest.mark.parametrize(
    "plant, renderer, kinds",
    [
        ("sample", "mobile", ("level",)),
        pytest.param("sample", "mobile", ("pack", "single"), marks=SLOW),
        # A pack's shots compare our materials with Godot's, and here those are too dark with vertex colours.
        pytest.param("sample", "gl_compatibility", ("single", "level"), marks=SLOW),
        pytest.param("pine", "forward_plus", ("level",), marks=SLOW),
    ],
    ids=lambda each: each if isinstance(each, str) else "-".join(each),
)
def test_godot(request, plant, renderer, kinds):
    world = request.getfixturevalue(f"{plant}_world")
    world.write("project/impostors", "godot4", kinds)
    check_engine(world, "godot4", lambda shots: in_godot(world.level.path, shots, renderer, "effects.gd"), kinds)


@SLOW
@pytest.mark.parametrize("plant, version, kinds", [("pine", "0.19", ("level",)), ("sample", "0.20", KINDS)])
def test_bevy(request, plant, version, kinds):
    world, crate = request.getfixturevalue(f"{plant}_world"), bevy_crate(version)
    world.write(crate / "assets/impostors", "bevy", kinds)
    check_engine(world, "bevy", lambda shots: in_bevy(crate, shots, "effects"), kinds)

    # A prepass that moved the mesh otherwise than the main pass does would leave holes in it.
    passes = ("forward", "prepass", "deferred")
    shot = world.shot("level", "mesh", (140, 25), SUNS[2], samples=1, **STORM)
    shots = {each: {**shot, each: True} for each in passes}
    pictures = in_bevy(crate, shots, "effects")
    scores = [round(psnr(pictures[each], pictures["forward"]), 1) for each in passes[1:]]
    print("with a prepass, and deferred:", scores)
    assert min(scores) > 35
    if kinds == KINDS:
        check_with_clippy(crate, "--example", "effects")
