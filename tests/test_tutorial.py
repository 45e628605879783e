"""Follows docs/tutorial.md word for word, with a scene of red trees, green ones, and a blue one to fell."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.engines import GODOT_PROJECT, run_godot
from support.fbx import Fbx
from support.gltf import encoded
from support.shapes import card
from support.tool import PROGRAM, ROOT

pytestmark = [pytest.mark.full, pytest.mark.slow]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)


def test_from_a_scene_to_a_running_level():
    scene = Fbx()
    Path("Nature/Art").mkdir(parents=True)
    kinds = {
        "Maple": ((255, 0, 0, 255), [(-12, -40), (-40, -120), (-90, -300)]),
        "Fir": ((0, 255, 0, 255), [(12, -40), (40, -120), (90, -300)]),
        "Spruce": ((0, 0, 255, 255), [(0, -40)]),
    }
    for name, (color, places) in kinds.items():
        Path(f"Nature/Art/{name}.png").write_bytes(encoded(np.full((4, 4, 4), color, np.uint8)))
        material = scene.material(name, {"DiffuseColor": rf"C:\Users\artist\{name}.png"})
        geometry = scene.geometry(card())
        for number, (x, z) in enumerate(places):
            moved = {"Lcl Translation": (float(x), 0.0, float(z)), "Lcl Scaling": (4.0, 4.0, 4.0)}
            scene.node(f"{name}.{number:03}", geometry, material, **moved)
    scene.save("Nature/Models/Valley.fbx")
    assert len(blocks("sh")) == 3
    subprocess.run(["sh", "-ec", "".join(blocks("sh"))], check=True, env={"PATH": f"{PROGRAM.parent}:{os.defpath}"})

    Path("game/project.godot").write_text(GODOT_PROJECT)
    Path("game/level.gd").write_text(*blocks("gdscript"))
    run_godot("game", "tutorial.gd", "mobile")
    red, green, blue = np.array(Image.open("game/level.png"), int)[..., :3].T
    assert (red > green + 60).mean() > 0.002
    assert (green > red + 60).mean() > 0.002
    assert not (blue > red + green + 60).any()
