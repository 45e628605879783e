"""The Python module, and each way to install it but the archives' wheels, which test_ports.py tries."""

import importlib
import inspect
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.levels import QUICK
from support.shapes import plain
from support.tool import PROGRAM, ROOT, SMALL, TREE, WELL, bake, report, run, snapshot, validate
from support.wheels import check_environment, environment_with


@pytest.fixture
def impostor(monkeypatch):
    """The checkout's module, round this build's program."""
    monkeypatch.syspath_prepend(ROOT / "python")
    monkeypatch.setattr(importlib.import_module("impostor._run"), "PROGRAM", PROGRAM)
    return sys.modules["impostor"]


def test_the_functions_are_fresh_and_cover_every_command(impostor):
    assert (ROOT / "python/impostor/_commands.py").read_text() == run("--generate", "python").stdout
    listed = run("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    functions = [name for name in impostor.__all__ if inspect.isfunction(getattr(impostor, name))]
    assert functions == sorted(line.split()[0] for line in listed.splitlines())


def test_keywords_of_every_kind_mean_what_the_flags_do(impostor):
    Path("own.json").write_text('{"ao": true}')
    found = impostor.bake(
        TREE,
        Path("module/a.json"),
        settings="own.json",
        ao=False,
        grid=3,
        tile=(32, 48),
        maps=["diffuse", "normal"],
        pivot=(-1, 0.5, 0),
        double_sided=True,
        material=["Leaves:tint=ff0000", "*:cutoff=0.25"],
        scale=1e-3,
        variant=None,
    )
    validate(found, "report")
    flags = "--grid 3 --tile 32x48 --maps diffuse,normal --pivot=-1,0.5,0 --double-sided --scale 0.001".split()
    run("bake", TREE, "-o", "shell/a.json", *flags, "--material=Leaves:tint=ff0000", "--material=*:cutoff=0.25")
    assert snapshot("module") == snapshot("shell")


def test_each_command_returns_its_report(impostor):
    shutil.copy(WELL, "-well.glb")  # Not to be taken for a flag.
    bake(WELL, "a.json", **SMALL)
    assert impostor.check("a.json", WELL)["psnr"] == report("check", "a.json", WELL)["psnr"]
    assert impostor.inspect("-well.glb")["triangles"] == report("inspect", WELL)["triangles"]
    assert impostor.doctor()["renderers"][0]["available"]
    assert impostor.batch(Path().glob("*.glb"), **SMALL)["baked"] == 1
    assert impostor.batch({"jobs": [{"model": WELL, "output": "b"}]}, **SMALL)["baked"] == 1
    assert impostor.batch(impostor.inspect([WELL, TREE], job_list=True), **SMALL)["baked"] == 2
    impostor.render("a.json", "a.png", azimuth=-30)
    impostor.preview("a.json", "a.html")
    impostor.export("a.json", "web", for_="threejs")
    impostor.pack([WELL, TREE], "packed", **SMALL)
    impostor.level(plain().save("scene.glb"), "world", **QUICK)
    assert all(Path(name).exists() for name in ("a.png", "a.html", "web/a.js", "packed/pack.json", "world/scene.json"))


def test_a_failure_holds_the_code_cause_and_remedy(impostor):
    with pytest.raises(impostor.Error) as caught:
        impostor.bake("absent.glb", "a.json")
    error = pickle.loads(pickle.dumps(caught.value))
    wanted = report("bake", "absent.glb", "-o", "a.json", expect=3)["error"]
    assert {"code": error.code, "file": error.file, "message": error.cause, "remedy": error.remedy} == wanted
    assert error.exit == 3 and error.remedy in str(error)
    with pytest.raises(impostor.Error, match="--grid cannot be"):
        impostor.bake(TREE, "a.json", grid="many")
    with pytest.raises(TypeError, match="whole job list"):
        impostor.batch([{"model": TREE, "output": "a"}])
    with pytest.raises(TypeError, match="gird"):
        impostor.bake(TREE, "a.json", gird=4)


def test_a_program_that_is_killed_is_an_error_too(impostor, monkeypatch):
    Path("killed").write_text("#!/bin/sh\nkill -9 $$\n")
    Path("killed").chmod(0o755)
    monkeypatch.setattr(impostor._run, "PROGRAM", Path("killed").resolve())
    with pytest.raises(impostor.Error, match="status -9"):
        impostor.doctor()


@pytest.mark.full
@pytest.mark.native
def test_a_wheel_round_this_build_runs_and_has_types():
    Path("tree/bin").mkdir(parents=True)
    Path("tree/share/doc/impostor/licenses").mkdir(parents=True)
    shutil.copy(PROGRAM, "tree/bin")
    wheel = {
        "IMPOSTOR_WHEEL_TREE": str(Path("tree").resolve()),
        "IMPOSTOR_WHEEL_PLATFORM": "linux_" + os.uname().machine,
    }
    programs = environment_with(ROOT, env={**os.environ, **wheel})
    check_environment(programs)
    Path("use.py").write_text(
        'import impostor\nimpostor.bake("a", "b", grid=8)\nimpostor.bake("a", "b", layout="cube")\n'
    )
    mypy = ["/usr/bin/python3", "-m", "mypy", "--strict", "--python-executable", programs / "python", "use.py"]
    errors = [
        line for line in subprocess.run(mypy, capture_output=True, text=True).stdout.splitlines() if "error:" in line
    ]
    assert len(errors) == 1 and errors[0].startswith("use.py:3")


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("requirement", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["checkout", "git"])
def test_pip_builds_it_from_source(requirement):
    check_environment(environment_with(requirement))
