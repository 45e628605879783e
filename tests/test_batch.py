import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.atlas import Atlas
from support.gltf import encoded, model_of
from support.shapes import QUADRANTS, box, card, plain
from support.tool import PROGRAM, ROOT, SMALL, bake, job_list, report, run, snapshot, validate

BROKEN = (17, 100, 199)


def statuses(path="jobs.json", **options):
    return [job["status"] for job in report("batch", path, **options)["jobs"]]


@pytest.fixture
def farm():
    """200 assets, three of them broken, and a folder of their single bakes."""
    jobs = []
    for index in range(200):
        path = model_of(box(half=(1, 1 + index / 50, 1)), (1, index / 200, 0, 1)).save(f"farm/models/{index}.glb")
        jobs.append(
            {
                "model": f"models/{index}.glb",
                "output": f"out/{index}.json",
                **({"layout": "oct"} if index % 7 == 0 else {}),
            }
        )
        if index in BROKEN:
            path.write_bytes(path.read_bytes()[:100])
        else:
            run("bake", path, "-o", f"single/{index}.json", layout=jobs[-1].get("layout"), **SMALL)
    return job_list(jobs, "farm/jobs.json")


@pytest.mark.native
def test_a_farm_of_200_assets(farm):
    validate(json.loads(Path(farm).read_text()), "jobs")
    summary = run("batch", farm, expect=3).stderr.splitlines()
    assert len(summary) == 4
    assert "197 baked, 0 up to date, 3 failed" in summary[-1]
    assert "[batch-failed]" in summary[-1]
    assert all(f"models/{index}.glb" in summary[-1] for index in BROKEN)
    assert snapshot("farm/out") == snapshot("single")
    again = report("batch", farm, expect=3)
    assert (again["baked"], again["skipped"], again["failed"]) == (0, 197, 3)

    shutil.rmtree("farm/out")
    shards = [
        report("batch", farm, shard=f"{index}/3", expect=status, jobs=1 + 2 * index)
        for index, status in enumerate([0, 3, 3])
    ]
    assert [[job["index"] for job in shard["jobs"]] for shard in shards] == [
        list(range(index, 200, 3)) for index in range(3)
    ]
    assert snapshot("farm/out") == snapshot("single")


@pytest.mark.slow
def test_the_farm_on_slurm(farm):
    script = '''sbatch --wait --array=0-3 "$0" farm/jobs.json; echo "broken: $?"
                sbatch --wait --array=0-1 "$0" sound.json; echo "sound: $?"'''
    job_list([{"model": "farm/models/0.glb", "output": "sound/0"}], "sound.json")
    done = subprocess.run(
        [
            *([] if os.geteuid() == 0 else ["sudo", "-E"]),
            "unshare",
            "--net",
            ROOT / "tests/support/one_node_slurm.sh",
            "bash",
            "-c",
            script,
            ROOT / "samples/slurm/bake.sbatch",
        ],
        env={**os.environ, "IMPOSTOR": str(PROGRAM)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert "broken: 3" in done.stdout, done.stdout + done.stderr
    assert "sound: 0" in done.stdout, done.stdout + done.stderr
    assert snapshot("farm/out") == snapshot("single")


def test_only_stale_jobs_run_again():
    Path("bark.png").write_bytes(encoded(QUADRANTS))
    model_of(card(), image="bark.png").save("a.gltf")
    plain().save("b.glb")
    jobs = [{"model": "a.gltf", "output": "out/a"}, {"model": "b.glb", "output": "out/b"}]
    job_list(jobs)
    assert statuses() == ["baked"] * 2
    os.utime("bark.png", (0, 0))
    assert statuses() == ["skipped"] * 2
    assert run("batch", "jobs.json").stderr == ""

    def replace_in_manifest(old, new):
        Path("out/a.json").write_text(Path("out/a.json").read_text().replace(old, new))

    for change in (
        lambda: Path("bark.png").write_bytes(encoded(QUADRANTS[::-1])),
        lambda: os.remove("out/a.depth.png"),
        lambda: shutil.copy("out/b.normal.png", "out/a.normal.png"),
        lambda: Path("out/a.json").write_text("{"),
        lambda: replace_in_manifest('"pivot": [0', '"pivot": [1'),
        lambda: replace_in_manifest("impostor 0", "impostor 9"),
        lambda: job_list([{**jobs[0], "samples": 4}, jobs[1]]),
    ):
        change()
        assert statuses() == ["baked", "skipped"]
    assert statuses(force=True) == ["baked"] * 2


def test_a_texture_named_in_latin_1_is_up_to_date():
    Path(os.fsdecode(b"\xe9corce.png")).write_bytes(encoded(QUADRANTS))
    model_of(card(), image="%E9corce.png").save("a.gltf")
    job_list([{"model": "a.gltf", "output": "out/a"}])
    assert statuses() + statuses() == ["baked", "skipped"]
    validate(Atlas("out/a.json").manifest, "manifest")
    Path(os.fsdecode(b"\xe9corce.png")).write_bytes(encoded(QUADRANTS[::-1]))
    assert statuses() == ["baked"]


def test_a_texture_that_turns_up_under_its_right_name_is_noticed():
    Path("BARK.png").write_bytes(encoded(QUADRANTS))
    model_of(card(), image="bark.png").save("a.gltf")
    job_list([{"model": "a.gltf", "output": "out/a"}])
    assert statuses() + statuses() == ["baked", "skipped"]
    Path("bark.png").write_bytes(encoded(QUADRANTS[::-1]))
    assert statuses() == ["baked"]


@pytest.mark.parametrize(
    "fault", [{"grid": "x"}, {"samples": 5}, {"output": ".."}, {"settings": "bad.json"}, {"exports": [{"for": 1}]}]
)
def test_a_bad_value_names_its_job(fault):
    Path("bad.json").write_text('{"gird": 3}')
    jobs = [{"model": f"{name}.glb", "output": name} for name in ("oak", "elm", "fir")]
    jobs[2].update(fault)
    first = run("batch", job_list(jobs), shard="2/3", expect=2).stderr.splitlines()[0]
    assert "jobs[2]" in first
    assert "fir.glb" in first


def test_the_exit_status_is_that_of_the_first_failed_job():
    plain().save("a.glb")
    jobs = [
        {"model": "a.glb", "output": "ok"},
        {"model": "a.glb", "output": "gate", "min-psnr": 90},
        {"model": "gone.glb", "output": "gone"},
        {"model": "a.glb", "output": "usage", "samples": 5},
    ]
    found = report("batch", job_list(jobs), expect=6)
    assert [job.get("error", {}).get("code") for job in found["jobs"]] == [
        None,
        "gate-failed",
        "file-unreadable",
        "usage",
    ]
    run("batch", job_list(jobs[::-1]), expect=2)


def test_defaults_settings_files_and_overrides():
    plain().save("a.glb")
    Path("shared.json").write_text('{"padding": 1, "grid": 7}')
    job_list(
        [{"model": "a.glb", "output": "grid"}, {"model": "a.glb", "output": "ring", "layout": "ring", "grid": None}],
        settings="shared.json",
    )
    run("batch", "jobs.json")
    assert Atlas("grid.json").manifest["settings"].items() >= {"padding": 1, "grid": 3}.items()
    assert len(Atlas("ring.json").tiles) == 25


@pytest.mark.parametrize(
    "second, phrase",
    [
        ({"model": "a.glb", "output": "./out/../out/a.json"}, "jobs[0] and jobs[1] both write"),
        ({"model": "a.glb", "output": "jobs"}, "also reads"),
        ({"model": "a.glb", "output": "b", "frame-from": "out/a.json"}, '"group"'),
        ({"model": "a.glb"}, "jobs[1].output is missing"),
        ({"model": "a.glb", "ouptut": "b"}, 'did you mean "output"?'),
    ],
)
def test_a_bad_list_bakes_nothing(second, phrase):
    plain().save("a.glb")
    assert phrase in run("batch", job_list([{"model": "a.glb", "output": "out/a"}, second]), expect=2).stderr
    assert not Path("out").exists()


@pytest.mark.parametrize("shard", ["3/3", "1", "-1/2", "0/0"])
def test_bad_shards(shard):
    assert "I/N" in run("batch", job_list([]), shard=shard, expect=2).stderr


@pytest.mark.parametrize("fit", ["sphere", "tight"])
def test_a_group_shares_one_frame_that_holds_every_member(fit):
    plain(box(half=(1, 3, 1))).save("summer.glb")
    plain(box((2, 0, 0), (2, 1, 1))).save("winter.glb")
    job_list(
        [{"model": f"{name}.glb", "output": f"out/{name}", "group": "oak"} for name in ("summer", "winter")], fit=fit
    )
    for shard in ("0/2", "1/2"):
        run("batch", "jobs.json", shard=shard)
    summer, winter = Atlas("out/summer.json"), Atlas("out/winter.json")
    assert summer.manifest["frame"] == {"center": [1.5, 0, 0], "radius": np.sqrt(2.5**2 + 9 + 1)}
    assert all(summer.manifest[key] == winter.manifest[key] for key in ("frame", "views", "pivot"))
    assert bake("winter.glb", "single.json", frame_from="out/summer.json").same_maps(winter)
    assert statuses() == ["skipped"] * 2
    plain(box((2, 0, 0), (3, 1, 1))).save("winter.glb")
    assert statuses() == ["baked"] * 2
    os.remove("winter.glb")
    assert statuses(expect=3) == ["failed"] * 2
