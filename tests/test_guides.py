"""Follows the manual's guides word for word."""

import base64
import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.browser import node
from support.engines import GODOT_PROJECT, run_godot
from support.fbx import Fbx
from support.gltf import encoded
from support.shapes import card
from support.tool import PROGRAM, ROOT, TREE, WELL

pytestmark = [pytest.mark.full, pytest.mark.slow]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def in_shell(*scripts):
    """With the program, and a `python` that has the module."""
    shutil.copytree(ROOT / "python/impostor", ".site/impostor", dirs_exist_ok=True)
    for link, target in {".site/impostor/impostor": PROGRAM, ".site/python": "/usr/bin/python3"}.items():
        Path(link).unlink(missing_ok=True)
        Path(link).symlink_to(target)
    site = Path(".site").resolve()
    path = f"{PROGRAM.parent}:{site}:{os.defpath}"
    done = subprocess.run(
        ["sh", "-ec", "".join(scripts)], env={"PATH": path, "PYTHONPATH": site}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_forest(picture):
    """Leaves are darker and greener than the ground, and the sky is above them."""
    red, green, blue = np.array(picture.convert("RGB"), int).transpose(2, 0, 1)
    assert ((green > 1.25 * red) & (green > blue + 15)).mean() > 0.2
    assert (blue[:10] > green[:10]).all()


def test_one_tree():
    shutil.copy(TREE, "oak.glb")
    assert blocks("one-tree.md", "text")[0] in in_shell(*blocks("one-tree.md", "sh"))
    assert Path("game/trees/oak.lods.tscn").exists() and Path("game/trees/oak.tscn").exists()


def test_a_folder_of_models():
    Path("models/textures").mkdir(parents=True)
    shutil.copy(TREE, "models/maple.glb")
    rock = Fbx()
    rock.node("Rock", rock.geometry(card()))
    for path in ("models/rock.fbx", "trees.fbx"):
        rock.save(path)
    commands = blocks("folder.md", "sh")
    in_shell(*commands[:3])
    Path("jobs.json").write_text(*blocks("folder.md", "json"))
    assert "maple-autumn" in in_shell(*commands[3:])
    assert all(Path(name).exists() for name in ("models.html", "game/impostors/models.tscn", "out/trees.json"))


def test_from_a_folder_to_a_level_in_threejs_and_godot():
    Path("forest").mkdir()
    for model in (TREE, WELL):
        shutil.copy(model, "forest")
    Path("plant.py").write_text(*blocks("tutorial.md", "python"))
    assert "0 measured, 0 baked" in in_shell(*blocks("tutorial.md", "sh")[:3])

    Path("web/node_modules").symlink_to(ROOT / "node_modules")
    before = "let done; window.played = new Promise((resolve) => { done = resolve; });\n"
    after = "requestAnimationFrame(() => done({ picture: renderer.domElement.toDataURL() }));\n"
    Path("web/main.js").write_text(before + blocks("tutorial.md", "js")[0] + after)
    found = node("tests/engines/drive-bundler.mjs", "vite", "web")
    assert found["problems"] == []
    picture = Image.open(io.BytesIO(base64.b64decode(found["picture"].split(",")[1])))
    picture.save("threejs.png")
    check_forest(picture)

    Path("game/project.godot").write_text(*blocks("tutorial.md", "ini"))
    Path("game/main.tscn").write_text(*blocks("tutorial.md", "tscn"))
    run_godot("game", "main_scene.gd", "forward_plus")
    check_forest(Image.open("game/main.png"))


def test_from_a_scene_to_a_level_with_a_felled_tree():
    """The scene has red trees, green ones, and a blue one to fell."""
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
    scene.save("Nature/Valley.fbx")
    in_shell(blocks("tutorial.md", "sh")[3])

    Path("game/project.godot").write_text(GODOT_PROJECT)
    Path("game/level.gd").write_text(blocks("levels.md", "gdscript")[0].replace("town", "Valley"))
    run_godot("game", "tutorial.gd", "mobile")
    red, green, blue = np.array(Image.open("game/level.png"), int)[..., :3].T
    assert (red > green + 60).mean() > 0.002
    assert (green > red + 60).mean() > 0.002
    assert not (blue > red + green + 60).any()
