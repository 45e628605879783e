"""New Python environments, outside the checkout."""

import subprocess
from pathlib import Path

from support.tool import SMALL, TREE, bake, snapshot


def environment_with(requirement, folder="venv", env=None):
    """Returns its folder of programs."""
    subprocess.run(["/usr/bin/python3", "-m", "venv", folder], check=True)
    programs = Path(folder, "bin").resolve()
    subprocess.run([programs / "pip", "install", "--quiet", requirement], check=True, env=env)
    return programs


def check_environment(programs):
    """The program and the module are both there, and bake what this build does."""
    subprocess.run([programs / "impostor", "bake", TREE, "-o", "shell/a", "--grid=3", "--tile=32"], check=True, env={})
    script = f"import impostor; impostor.bake({str(TREE)!r}, 'module/a', grid=3, tile=32)"
    subprocess.run([programs / "python", "-c", script], check=True, env={})
    bake(TREE, "ours/a.json", **SMALL)
    assert snapshot("shell") == snapshot("module") == snapshot("ours")
