"""Under real Make, Ninja and CMake."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from support.gltf import encoded, model_of
from support.shapes import QUADRANTS, card
from support.tool import PROGRAM, ROOT, SMALL, refused, run

pytestmark = pytest.mark.native


def tool(*words, expect=0, **options):
    done = subprocess.run(
        list(map(str, words)),
        capture_output=True,
        text=True,
        env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
        **options,
    )
    assert (done.returncode == 0) == (expect == 0), done.stdout + done.stderr
    return done.stdout + done.stderr


def touch(path):
    time.sleep(0.02)  # File times move in steps of a clock tick.
    os.utime(path)


def bakes_in(output):
    return output.count("impostor bake") + output.count("Baking")


def write_build_file(kind, target):
    if kind == "make":
        target = target.replace("$", "$$").replace(" ", "\\ ").replace("#", "\\#").replace(":", "\\:")
        Path("Makefile").write_text(
            f"{target}:\n\timpostor bake model.gltf -o '$@' --depfile a.d --grid 2 --tile 8\n-include a.d\n"
        )
    else:
        target = target.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")
        Path("build.ninja").write_text(
            "rule bake\n  command = impostor bake model.gltf -o $out --depfile a.d --grid 2 --tile 8\n"
            f"  depfile = a.d\nbuild {target}: bake\n"
        )


@pytest.mark.parametrize("kind", ["make", "ninja"])
@pytest.mark.parametrize(
    "name", ["plain", "two words", "no#1", "$cost", "a:b", "é (1), ~+@!{x}", "back\\slash", "a #$: b"]
)
def test_rebuilds_follow_the_textures(kind, name):
    texture = Path(f"{name}.png")
    texture.write_bytes(encoded(QUADRANTS))
    model_of(card(), image=texture.name).save("model.gltf")
    write_build_file(kind, f"out/{name}.json")
    assert [bakes_in(tool(kind)) for _ in range(2)] == [1, 0]
    touch(texture)
    assert [bakes_in(tool(kind)) for _ in range(2)] == [1, 0]
    texture.unlink()
    assert "[file-unreadable]" in tool(kind, expect=1)
    time.sleep(0.02)
    model_of(card()).save("model.gltf")
    assert [bakes_in(tool(kind)) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("letter", "=;[]*?'&^|\t")
def test_a_name_that_no_depfile_can_hold_is_refused(letter):
    Path(f"a{letter}b.png").write_bytes(encoded(QUADRANTS))
    refused(
        model_of(card(), image=f"a{letter}b.png"), "depfile-name", "b.png", depfile="refused/a.d", expect=4, **SMALL
    )


def test_the_depfile_lists_every_file_read():
    Path("m.obj").write_text("mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
    Path("m.mtl").write_text("newmtl a\nmap_Kd t.png\n")
    Path("t.png").write_bytes(encoded(QUADRANTS))
    Path("s.json").write_text('{"frame-from": "f.json"}')
    run("bake", "m.obj", "-o", "f", **SMALL)
    run("bake", "m.obj", "-o", "./out/a", settings="s.json", depfile="deps/a.d")
    assert Path("deps/a.d").read_text().split("\n\n")[0].replace("\\\n", "").split() == [
        "./out/a.json:",
        "m.obj",
        "m.mtl",
        "t.png",
        "f.json",
        "s.json",
    ]


@pytest.fixture
def samples():
    return Path(shutil.copytree(ROOT / "samples", "samples", ignore=shutil.ignore_patterns("out", "generator")))


@pytest.mark.parametrize("kind", ["make", "ninja"])
def test_the_samples(samples, kind):
    assert [bakes_in(tool(kind, cwd=samples / kind)) for _ in range(2)] == [2, 0]
    manifest = samples / kind / "out/tree.json"
    written = manifest.stat().st_mtime_ns
    touch(samples / "settings.json")
    assert [bakes_in(tool(kind, cwd=samples / kind)) for _ in range(2)] == [2, 0]
    assert (manifest.stat().st_mtime_ns == written) == (kind == "ninja")


def test_the_sample_job_list(samples):
    run("batch", samples / "jobs.json")
    assert len(list(Path("out/batch").iterdir())) == 11  # The well has metal and water, and so an orm map.


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_the_installed_cmake_package(samples, generator):
    tool("cmake", "--install", PROGRAM.parent, "--prefix", "a prefix")
    tool(
        "cmake",
        "-S",
        samples / "cmake",
        "-B",
        "build",
        "-G",
        generator,
        f"-DCMAKE_PREFIX_PATH={Path('a prefix').resolve()}",
    )
    assert [bakes_in(tool("cmake", "--build", "build")) for _ in range(2)] == [2, 0]
    touch(samples / "settings.json")
    assert [bakes_in(tool("cmake", "--build", "build")) for _ in range(2)] == [1, 0]
    assert Path("build/out/well.diffuse.png").exists()
