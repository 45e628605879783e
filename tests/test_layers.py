"""The shape of the code that docs/architecture.md describes."""

import re
import subprocess
import sys

from support.tool import ROOT

FOLDERS = re.findall(r"^\| `([a-z]+)` \| ", (ROOT / "docs/architecture.md").read_text(), re.M)


def sources(folder):
    return (ROOT / "src" / folder).rglob("*.*")


def test_a_folder_includes_only_those_above_it():
    assert sorted(FOLDERS) == sorted(path.name for path in (ROOT / "src").iterdir())
    for place, folder in enumerate(FOLDERS):
        for path in sources(folder):
            assert set(re.findall(r'#include "(\w+)/', path.read_text())) <= {*FOLDERS[: place + 1], "embedded"}, path


def test_only_one_folder_calls_the_operating_system():
    calls = r"#include <(unistd|fcntl|dlfcn|windows|sys/\w+)\.h>|\.string\(\)|filesystem::(?!path\b)"
    for folder in FOLDERS:
        for path in sources(folder):
            assert "system" in path.parts[-3:] or not re.search(calls, path.read_text()), path


def test_what_follows_from_the_glsl_core_is_fresh():
    assert subprocess.run([sys.executable, "-B", ROOT / "shaders/generator", "--check"]).returncode == 0
