"""Puts the program into the wheel. It is built from source, unless scripts/package has built it already."""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build_program(source: Path, folder: Path) -> Path:
    try:
        subprocess.run(["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release"], check=True)
    except (OSError, subprocess.CalledProcessError):
        listed = re.findall(r"build_packages=\((.*?)\)", (source / "scripts/lib/packages.sh").read_text(), re.S)
        raise SystemExit(
            "impostor: error: a tool or a library that the build needs is missing. Install a wheel, or on Debian 12 "
            f"run this and try again:\n\n    sudo apt-get install {' '.join(listed[0].split())} make\n"
        ) from None
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    subprocess.run(["cmake", "--build", folder, "--target", "impostor", "--parallel", jobs], check=True)
    return folder / "impostor"


class ProgramHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise SystemExit("impostor: error: the module holds a compiled program, so install it without -e")
        self.scratch = Path(tempfile.mkdtemp())
        if tree := os.environ.get("IMPOSTOR_WHEEL_TREE"):
            (program,) = Path(tree, "bin").iterdir()
            platform = os.environ["IMPOSTOR_WHEEL_PLATFORM"]
            build_data["force_include"][f"{tree}/share/doc/impostor/licenses"] = "impostor/licenses"
        else:
            program = build_program(Path(self.root), self.scratch)
            platform = re.sub(r"\W", "_", sysconfig.get_platform())
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        # One copy is for the shell, which so need not start Python. The module cannot tell where pip puts that one.
        build_data["shared_scripts"][str(program)] = program.name
        build_data["force_include"][str(program)] = f"impostor/{program.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch)
