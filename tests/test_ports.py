"""The archives, each unpacked and run where it is meant to run, or under its emulator."""

import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import ports
from support.exported import Exported
from support.fbx import Fbx
from support.gltf import encoded, model_of
from support.shapes import QUADRANTS, card
from support.tool import CORPUS, PROGRAM, ROOT, TREE, bake, job_list, run, snapshot
from support.wheels import check_environment, environment_with
from test_determinism import odd_materials

pytestmark = [pytest.mark.slow, pytest.mark.native]

# The suites in which a processor or a library could differ, and those in which a system could. qemu is too slow for
# the latter, and arm64's system is the portable build's.
OF_PROCESSORS = "pinned determinism fbx foreign_files gltf obj png".split()
OF_SYSTEMS = "released batch overwriting selection settings".split()
NOT_FOR_ANY = ["egl", "osmesa", "pinned and astc", "200_assets", "its_report_too and words3"]  # The last needs /proc.
NOT_FOR = {
    "portable": [],
    "arm64": ["every_instruction_set"],  # It has only one.
    # Names that Windows cannot have.
    "windows": ["a:b", "differ_only_in_case", "latin_1", "within_the_root"],
}


def unpacked(target, scratch):
    with open(ROOT / "scripts/package") as turn:  # Other workers make the same archive.
        fcntl.flock(turn, fcntl.LOCK_EX)
        archive = ports.package(target)
        shutil.unpack_archive(archive, scratch)
        tree = scratch / re.sub(r"\.(zip|tar\.gz)$", "", archive.name)
        assert snapshot(tree) == snapshot(ROOT / "dist" / target)
    if target == "windows":
        ports.wine_server(scratch, "wineboot", "--init")
        ports.wine_server(scratch, "sh", "-c", "wineserver --wait; wineserver --persistent && wineboot")
    return ports.Port(target, tree, ports.launcher(target, tree, scratch))


@pytest.fixture(scope="module")
def made():
    found = {}
    yield found
    if "windows" in found:
        ports.wine_server(found["windows"].script.parent, "wineserver", "--kill")


@pytest.fixture(params=ports.TARGETS)
def port(request, made, tmp_path_factory):
    if request.param not in made:
        made[request.param] = unpacked(request.param, tmp_path_factory.mktemp(request.param))
    return made[request.param]


@pytest.fixture
def here(port, request, monkeypatch):
    folder = port.script.parent / re.sub(r"\W", "_", request.node.name)
    folder.mkdir()
    monkeypatch.chdir(folder)
    return port


def only(target):
    return pytest.mark.parametrize("port", [target], indirect=True)


def test_the_archive_holds_every_licence_and_needs_no_library(port):
    licences = port.tree / "share/doc/impostor/licenses"
    for line in (licences / "versions.txt").read_text().splitlines():
        assert (licences / f"{line.split()[0]}.txt").stat().st_size > 500
    (program,) = (port.tree / "bin").iterdir()
    needs = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", subprocess.getoutput(f"objdump -p '{program}'"))
    assert set(needs) == (
        {"KERNEL32.dll", "SHELL32.dll", "USER32.dll", "msvcrt.dll"} if port.target == "windows" else set()
    )


def test_the_pinned_hashes_and_the_other_suites(port):
    suites = OF_PROCESSORS + (OF_SYSTEMS if port.target != "arm64" else [])
    left_out = " or ".join(f"({words})" for words in NOT_FOR_ANY + NOT_FOR[port.target])
    done = subprocess.run(
        [sys.executable, "-B", "-m", "pytest", *(f"tests/test_{name}.py" for name in suites)]
        + [
            "-m",
            "not full and not slow",
            "-k",
            f"not ({left_out})",
            "--basetemp",
            port.script.parent / "suites",
            "--tb=short",
        ],
        cwd=ROOT,
        env={**os.environ, "IMPOSTOR": str(port.script)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-20000:]


def test_doctor_says_what_is_missing(here):
    found = json.loads(here.run("doctor", "--json"))
    assert [each["available"] for each in found["renderers"]] == [True, False, False]
    assert "OpenGL driver" in found["renderers"][1]["detail"]
    assert ("neon" if here.target == "arm64" else "ssse3") in found["instructionSets"]
    assert found["jobs"] >= 1


def everything(program, folder):
    """Every command, on every kind of model. Returns the reports that hold figures."""
    models = [
        CORPUS / "props/kaykit_castle/building_castle_blue.fbx",
        CORPUS / "trees/evolveduk_coconut_palm_webp.glb",
        TREE,
    ]
    jobs = [{"model": str(model), "output": f"{folder}/{index}"} for index, model in enumerate(models)]
    jobs = job_list(jobs, f"{folder}.json", **{"screen-size": 16})
    program(
        "pack", jobs, "-o", f"{folder}/pack", "--name", "level", "--for", "godot4", "--budget", "80kB", "--near-meshes"
    )
    program("export", f"{folder}/1.json", "-o", f"{folder}/crossed", "--for", "gltf")
    program(
        "render", f"{folder}/0.json", "-o", f"{folder}/lit.png", "--azimuth", "33", "--elevation", "21", "--map", "lit"
    )
    program("preview", f"{folder}/2.json", "-o", f"{folder}/page.html", "--model", TREE)
    return json.loads(program("check", f"{folder}/0.json", models[0], "--json"))["screen"], snapshot(folder)


def test_every_command_gives_the_same_bytes(here):
    assert everything(here.run, "theirs") == everything(lambda *words: run(*words).stdout, "ours")


def test_every_branch_of_the_kernels_gives_the_same_bytes(here):
    words = ["bake", odd_materials(), "--layout=azel", "--grid=3", "--tile=70"]
    here.run(*words, "-o", "theirs/a")
    run(*words, "-o", "ours/a")
    assert snapshot("theirs") == snapshot("ours")


def test_astc_is_as_good_though_its_encoder_may_be_another_version(here):
    baked = bake(TREE, grid=3, tile=48)
    for folder, options in {"plain": ["--codec", "none"], "ours": ["--codec", "astc"]}.items():
        run("export", baked.path, "-o", folder, *options)
    here.run("export", baked.path, "-o", "theirs", "--codec", "astc")
    plain, ours, theirs = (Exported(f"{each}/atlas.json").levels("diffuse")[0] for each in ("plain", "ours", "theirs"))
    assert 0 < ((theirs - plain) ** 2).mean() < 1.1 * ((ours - plain) ** 2).mean()


def textured(path):
    model_of(card(), image="écorce ❤.png").save(path)
    Path(path).with_name("écorce ❤.png").write_bytes(encoded(QUADRANTS))
    return path


@only("windows")
@pytest.mark.parametrize("depth", [1, 12], ids=["short", "long"])
def test_windows_paths(here, depth):
    folder = Path(*["Mes modèles 木 (final)"] * depth)
    textured(folder / "m.gltf")
    Fbx().add(card()).save(str(folder / "дерево.fbx"))
    spelled = "Z:" + str(folder.resolve()).replace("/", "\\")
    here.run("bake", spelled + r"\m.gltf", "-o", spelled + r"\sortie é\à.json", "--grid=3", "--tile=32")
    here.run("export", spelled + r"\sortie é\à.json", "-o", spelled + r"\sortie é\jeu", "--for", "godot4")
    run("bake", folder / "m.gltf", "-o", "ours/à.json", grid=3, tile=32)
    run("export", "ours/à.json", "-o", "ours/jeu", "--for", "godot4")
    assert snapshot(folder / "sortie é") == snapshot("ours")

    jobs = [{"model": "дерево.fbx", "output": r"lot\un"}, {"model": spelled + r"\m.gltf", "output": "lot/deux"}]
    job_list(jobs, folder / "jobs.json")
    reports = [json.loads(here.run("batch", spelled + r"\jobs.json", "--json")) for _ in range(2)]
    assert [each["baked"] for each in reports] == [2, 0]
    assert "\\" not in json.dumps(reports, ensure_ascii=False)
    assert (folder / "lot/un.json").exists()


@only("windows")
def test_windows_knows_one_file_by_any_case_and_keeps_devices_out(here):
    textured("a/m.gltf")
    jobs = job_list([{"model": "a/m.gltf", "output": name} for name in ("Oak", "oak")])
    assert "both write" in here.run("batch", jobs, expect=2)
    assert "[output-is-input]" in here.run("bake", "a/m.gltf", "-o", "x", "--depfile", r"A\M.GLTF", expect=2)
    assert "device" in here.run("bake", "a/m.gltf", "-o", "x", "--depfile", "NUL", expect=4)


@only("windows")
def test_ninja_reads_a_windows_depfile(here):
    spelled = "Z:" + str(Path(textured("two words/m.gltf")).resolve()).replace("/", "\\")
    rule = f"command = {here.script} bake '{spelled}' -o 'out\\a.json' --depfile a.d --grid 2 --tile 8"
    Path("build.ninja").write_text(f"rule bake\n  {rule}\n  depfile = a.d\n  deps = gcc\nbuild out/a.json: bake\n")
    listed = subprocess.getoutput("ninja && ninja -t deps")
    assert f"    Z:{Path.cwd()}/two words/écorce ❤.png" in listed.splitlines(), listed


def test_racing_bakes_leave_one_whole_set(here):
    racers = [
        subprocess.Popen([here.script, "bake", TREE, "-o", "out/a", "--grid=2", f"--tile={tile}"])
        for tile in (16, 20, 24, 28)
    ]
    assert [racer.wait() for racer in racers] == [0] * 4
    subprocess.run([PROGRAM, "check", "out/a.json", TREE, "--strict"], check=True)
    assert not list(Path("out").glob(".*"))


def test_the_wheel_holds_the_same_program(port):
    platform = {"portable": "manylinux2014_x86_64", "arm64": "manylinux2014_aarch64", "windows": "win_amd64"}[
        port.target
    ]
    version = run("--version").stdout.split()[1]
    (wheel,) = (ROOT / "dist").glob(f"impostor-{version}-py3-none-{platform}*.whl")
    (program,) = (port.tree / "bin").iterdir()
    if port.target == "portable":
        check_environment(environment_with(wheel))
    pip = ["/usr/bin/python3", "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--platform", platform]
    subprocess.run([*pip, "--target", "site", wheel], check=True)
    assert {Path("site", folder, program.name).read_bytes() for folder in ("bin", "impostor")} == {program.read_bytes()}
    assert "impostor/licenses/versions.txt" in zipfile.ZipFile(wheel).namelist()
