import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.atlas import degrees_between
from support.shapes import plain
from support.tool import CORPUS, LAYOUTS, PROGRAM, REFERENCE_MODELS, SMALL, TREE, WELL, bake, refused, report, run

CORPUS_MODELS = [*REFERENCE_MODELS.values(), CORPUS / "trees/sanchez_tree.glb"]


def check_agreement(model, **options):
    cpu = bake(model, "cpu.json", **options)
    for renderer in ("egl", "osmesa"):
        atlas = bake(model, renderer=renderer, **options)
        assert atlas.psnr_against(cpu) >= 35
        covered = cpu.maps["diffuse"][..., 3] == 255
        assert np.median(np.abs(atlas.maps["depth"] - cpu.maps["depth"])[covered]) <= 1
        normals = [each.maps["normal"][covered][:, :3] - 127.5 for each in (atlas, cpu)]
        assert np.median(degrees_between(*normals)) < 0.5


@pytest.mark.parametrize("model", [TREE, WELL], ids=lambda path: path.stem)
def test_opengl_agrees_with_cpu(model):
    check_agreement(model, grid=3, tile=96)


@pytest.mark.full
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("model", CORPUS_MODELS, ids=lambda path: path.stem)
def test_opengl_agrees_with_cpu_on_real_models(model, layout):
    check_agreement(model, layout=layout, **({"views": 5} if layout == "ring" else {"grid": 3}))


def test_doctor_finds_every_renderer():
    found = report("doctor")
    assert [(each["name"], each["available"]) for each in found["renderers"]] == [
        ("cpu", True),
        ("egl", True),
        ("osmesa", True),
    ]
    assert "OpenGL" in run("doctor").stdout
    assert report("bake", TREE, "-o", "a", renderer="auto", **SMALL)["renderer"] == found["auto"]


def test_cpu_bakes_where_opengl_cannot_be_loaded():
    linked = subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout
    assert not any(name in linked for name in ("libEGL", "libGL", "libOSMesa", "libX11"))
    for name in ("libEGL.so.1", "libOSMesa.so.8"):
        Path(name).write_text("not a library")
    broken = {"LD_LIBRARY_PATH": os.getcwd()}
    for renderer, package in (("egl", "libegl1"), ("osmesa", "libosmesa6")):
        refused(plain(), "renderer-unavailable", package, "--renderer cpu", renderer=renderer, env=broken, expect=5)
    assert bake(plain(), renderer="auto", env=broken, **SMALL).manifest["settings"]["renderer"] == "cpu"
    assert [each["available"] for each in report("doctor", env=broken)["renderers"]] == [True, False, False]
