"""The conventions of other projects' runtimes, as docs/export.md tabulates them."""

import numpy as np
import pytest

from support.atlas import degrees_between, srgb_encode, unit
from support.exported import export
from support.gltf import model_of
from support.shapes import plain, sphere
from support.tool import bake, run, snapshot

CENTER = np.array([3, 2, -1])
MIRROR = np.array([-1, 1, 1])


def their_direction(target, layout, a, b):
    """In our axes."""
    if layout == "hemi-oct":
        x, z = ((a + b) / 2, (a - b) / 2) if target == "compat-imp" else ((a - b) / 2, (a + b) / 2)
        direction = [x, 1 - abs(x) - abs(z), z]
    else:
        y = 1 - abs(a) - abs(b)
        direction = [a, y, b] if y >= 0 else [np.copysign(1 - abs(b), a), y, np.copysign(1 - abs(a), b)]
    return unit(direction) * (MIRROR if target == "compat-imp" else 1)


@pytest.mark.parametrize(
    "target, layout, grid",
    [
        ("godot", "hemi-oct", 5),
        ("godot", "oct", 5),
        ("threejs", "hemi-oct", 5),
        ("imp", "hemi-oct", 4),
        ("imp", "oct", 4),
    ],
)
def test_each_texel_shows_the_point_that_their_shader_expects(target, layout, grid):
    """The sphere's colour is its position, so a tile in the wrong place, turned or mirrored shows."""
    target, ball = "compat-" + target, sphere()
    model = model_of({**ball, "COLOR_0": ball["POSITION"] / 2 + 0.5})
    model.json["nodes"][0]["translation"] = CENTER.tolist()
    exported = export(bake(model, layout=layout, grid=grid, tile=48, padding=4), target=target)
    maps = {name: exported.levels(name)[0] for name in exported.manifest["maps"]}
    half_width = 48 / 40
    x, y = np.meshgrid((np.arange(48) - 23.5) / 24 * half_width, (23.5 - np.arange(48)) / 24 * half_width)
    inside, height = np.hypot(x, y) < 0.85, np.sqrt(np.maximum(1 - x * x - y * y, 0))
    for i, j in np.ndindex(grid, grid):
        row = j if target == "compat-godot" else grid - 1 - j
        tile = {name: pixels[48 * row :, 48 * i :][:48, :48] for name, pixels in maps.items()}
        direction = their_direction(target, layout, 2 * i / (grid - 1) - 1, 2 * j / (grid - 1) - 1)
        if target == "compat-imp" and direction[1] == -1:
            continue  # Its shader has no axes at a pole.
        reference = [0, 1, 0] if abs(direction[1]) <= 0.999 else [0, 0, 1] if target == "compat-godot" else [-1, 0, 0]
        right = unit(np.cross(reference, direction))
        in_view = np.stack([x, y, height], -1)
        point = in_view @ [right, np.cross(direction, right), direction]
        color = point / 2 + 0.5 if target == "compat-threejs" else srgb_encode(point / 2 + 0.5)
        normal = {"compat-godot": in_view * MIRROR, "compat-threejs": in_view, "compat-imp": point * MIRROR}[target]
        depth = 1 - tile["depth"][..., 0] if target == "compat-godot" else tile["normal"][..., 3]
        assert np.abs(tile["diffuse"][..., :3] - color)[inside].mean() < 0.005
        assert degrees_between(tile["normal"][..., :3] - 0.5, normal)[inside].max() < 2
        assert np.abs(depth - (0.5 + height / (2 * half_width)))[inside].max() < 0.005
        assert np.mean(tile["diffuse"][..., 3] >= 0.5) == pytest.approx(np.pi / 4 / half_width**2, rel=0.02)
        assert tile["diffuse"][0, 0, :3].any() == (target != "compat-threejs")
        if target == "compat-imp":
            assert np.abs(tile["diffuse"][..., 3] - np.clip(0.5 + (1 - np.hypot(x, y)) * 20 / 8, 0, 1)).max() < 0.1

    parameters = exported.manifest["parameters"]
    if target == "compat-godot":
        found = [parameters["scale"], *parameters["positionOffset"]]
    elif target == "compat-threejs":
        found = [parameters["transform"][0] / 2, *parameters["transform"][12:15]]
    else:
        found = [parameters["_ImposterSize"], *(parameters["_ImposterOffset"] * MIRROR)]
    assert found == pytest.approx([half_width, *CENTER], abs=1e-4)


@pytest.mark.parametrize(
    "target, options, remedy",
    [
        ("godot", {"fit": "tight", "tile": "16x24"}, "--fit sphere --tile 24"),
        ("godot", {"layout": "ring", "tile": 16}, "--layout hemi-oct"),
        ("threejs", {"layout": "oct", "tile": 16}, "--layout hemi-oct"),
        ("threejs", {"maps": "diffuse", "tile": 16}, "--maps diffuse,normal,depth"),
        ("imp", {"grid": 5, "tile": 16}, "--grid 6"),
    ],
)
def test_a_bake_that_does_not_suit_is_refused_with_the_flags_that_would(target, options, remedy):
    atlas = bake(plain(), **options)
    message = run("export", atlas.path, "-o", "export", "--for", "compat-" + target, expect=2).stderr
    assert f"bake it with {remedy} [unsuitable-bake]" in message
    assert not snapshot("export")
