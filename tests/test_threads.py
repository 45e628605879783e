"""ThreadSanitizer finds no race. `scripts/test --slow` makes its build."""

import subprocess

import pytest

from support.tool import ROOT, TREE, WELL, job_list

pytestmark = pytest.mark.slow


def run_watched(*words):
    # ThreadSanitizer's memory layout clashes with the widest address randomisation.
    line = ["setarch", "--addr-no-randomize", ROOT / "build-threads/impostor", *words, "--jobs=4", "--quiet"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_bake_and_its_check():
    run_watched("bake", TREE, "-o", "a.json", "--optimize", "--max-texels=20000", "--screen-size=32")
    run_watched("check", "a.json", TREE, "--screen-size=32")


def test_a_batch_with_a_group_and_exports():
    jobs = [{"model": str(model), "output": f"out/{index}"} for index, model in enumerate([TREE, WELL] * 3)]
    jobs[0]["group"] = jobs[1]["group"] = "both"
    run_watched("batch", job_list(jobs, exports=[{"output": "web", "for": "threejs"}]))
