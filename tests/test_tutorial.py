"""Follows docs/tutorial.md word for word, with a pack of a red tree and a green one."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.engines import run_godot
from support.fbx import Fbx
from support.gltf import encoded
from support.shapes import card
from support.tool import PROGRAM, ROOT

pytestmark = [pytest.mark.full, pytest.mark.slow]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)


def test_from_an_fbx_pack_to_a_level():
    pack = Fbx()
    Path("Nature/Art").mkdir(parents=True)
    for place, (name, color) in enumerate({"Maple": (255, 0, 0, 255), "Fir": (0, 255, 0, 255)}.items()):
        Path(f"Nature/Art/{name}.png").write_bytes(encoded(np.full((4, 4, 4), color, np.uint8)))
        material = pack.material(name, {"DiffuseColor": rf"C:\Users\artist\{name}.png"})
        moved = {"Lcl Translation": (50.0 * place, 0.0, 0.0), "Lcl Scaling": (4.0, 4.0, 4.0)}
        pack.node(name, pack.geometry(card()), material, **moved)
    pack.save("Nature/Models/Trees.fbx")
    subprocess.run(["sh", "-ec", "".join(blocks("sh"))], check=True, env={"PATH": f"{PROGRAM.parent}:{os.defpath}"})

    Path("game/project.godot").write_text("config_version=5\n")
    Path("game/level.gd").write_text(*blocks("gdscript"))
    run_godot("game", "tutorial.gd", "mobile")
    red, green = np.array(Image.open("game/level.png"), int)[..., :2].T
    assert (red > green + 60).mean() > 0.005
    assert (green > red + 60).mean() > 0.005
