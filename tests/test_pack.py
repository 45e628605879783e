"""`impostor pack`: many assets in one export, within a budget."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import Atlas, premultiplied, psnr
from support.exported import READERS, export
from support.gltf import model_of
from support.packs import flag, mixed_jobs, pack
from support.shapes import box, letter_f, plain, sphere
from support.tool import TREE, report, run, snapshot

QUICK = {"screen-size": 24, "samples": 4}


def listed(*jobs, **defaults):
    Path("jobs.json").write_text(json.dumps({"defaults": {**QUICK, **defaults}, "jobs": jobs}, default=str))
    return "jobs.json"


def job(name, model, **more):
    return {"model": model if isinstance(model, Path) else model.save(f"{name}.glb"), "output": f"out/{name}", **more}


def three_jobs(**defaults):
    shapes = {"ball": sphere(12), "box": box(), "letter": letter_f()}
    return listed(*(job(name, plain(shape)) for name, shape in shapes.items()), **defaults)


def picture(manifest, size=48, **options):
    run("render", manifest, "-o", "a.png", azimuth=33, elevation=21, size=size, **options)
    return np.array(Image.open("a.png"))


@pytest.mark.parametrize(
    "options",
    [
        {"target": "threejs"},
        {"container": "png"},
        {"target": "godot4", "codec": "astc"},
        {"container": "dds", "levels": 4},
    ],
    ids=str,
)
def test_each_asset_is_drawn_as_its_own_export_is_at_every_size(options):
    packed = pack(mixed_jobs(Path()), **options)
    for name, frame, bake in (
        ("tree", 0, "tree"),
        ("well", 0, "well"),
        ("lamp", 0, "lamp"),
        ("flag", 2, "flag.frame2"),
    ):
        alone = export(Atlas(bake + ".json"), **options)
        for size in (64, 6):
            ours, theirs = picture(packed.path, size, asset=name, frame=frame), picture(alone.path, size)
            assert psnr(premultiplied(ours), premultiplied(theirs)) > 45, (name, size)


def test_parts_lie_apart_on_whole_blocks_and_the_bytes_are_those_of_the_files():
    packed = pack(mixed_jobs(Path()), target="threejs", supercompression="none")
    levels = READERS[".ktx2"](Path("pack/level.diffuse.ktx2").read_bytes())[2]
    taken = np.zeros(levels[0].shape[:2], int)
    for frame in (frame for asset in packed.manifest["assets"] for frame in asset["frames"]):
        x, y, width, height = rect = np.array(frame["maps"]["diffuse"]["rect"])
        taken[y : y + height, x : x + width] += 1
        assert not (rect % (4 << frame["atlas"]["levels"] - 1)).any()
    assert taken.max() == 1
    assert taken.mean() > 0.75
    on_disk = sum(path.stat().st_size for path in Path("pack").glob("*.ktx2"))
    assert packed.report["bytes"] - 4 * len(packed.manifest["runtime"]["table"]["values"]) == pytest.approx(
        on_disk, abs=2500
    )
    scores = [row["screen"]["psnr"] for row in packed.report["assets"]]
    assert scores == sorted(scores)
    assert report("check", packed.path, TREE, asset="tree", screen_size=32)["screen"]["psnr"] == pytest.approx(
        packed.rows["tree"]["screen"]["psnr"], abs=0.02
    )


def test_a_budget_is_kept_and_spent_where_it_shows():
    rock = job("rock", model_of(sphere(32), color=(0.2, 0.2, 0.2, 1)))
    settings = {"screen-size": 32, "mode": "march"}
    quick = pack(listed(job("tree", TREE), rock, **settings), budget="160KiB")
    jobs = listed(job("tree", TREE), rock, optimize=True, **settings)
    small, large = (pack(jobs, target="threejs", budget=budget) for budget in ("40kB", "160KiB"))
    assert 0.8 * 40000 < small.report["bytes"] <= 40000
    assert 0.7 * 163840 < large.report["bytes"] <= 163840
    assert large.rows["tree"]["bytes"] > 1.5 * large.rows["rock"]["bytes"]
    assert large.rows["tree"]["screen"]["psnr"] > small.rows["tree"]["screen"]["psnr"] + 0.5
    assert large.report["measured"] == 0
    # A predicted curve may share the bytes otherwise, where the two ways are close.
    assert 0.7 * 163840 < quick.report["bytes"] <= 163840
    totals = [sum(row["screen"]["psnr"] for row in each.rows.values()) for each in (quick, large)]
    print(totals)
    assert totals[0] / 2 > totals[1] / 2 - 0.6


def test_a_budget_is_quick_unless_a_job_asks_for_the_long_way():
    jobs = listed(job("quick", TREE), job("long", TREE, optimize=True, scale=2), **{"screen-size": 24, "samples": 16})
    rows = pack(jobs, budget="200kB").rows
    quick, long = (json.loads(Path(f"out/{name}.json").read_text()) for name in ("quick", "long"))
    assert quick["settings"]["quick"] and "quick" not in long["settings"]
    assert "measured" in long and "measured" not in quick
    assert quick["fitted"] == long["fitted"]
    assert rows["quick"]["screen"]["psnr"] == pytest.approx(rows["long"]["screen"]["psnr"], abs=1)


def test_weight_and_size_on_screen_buy_a_share():
    def letter(name, scale, **more):
        return job(name, plain(letter_f(), scale=[1, 1, scale]), **more)

    rows = pack(
        listed(letter("plain", 1), letter("heavy", 1.01, weight=20), letter("far", 1.02, **{"screen-size": 8})),
        budget="100kB",
    ).rows
    assert rows["heavy"]["bytes"] > 2 * rows["plain"]["bytes"]
    assert rows["plain"]["bytes"] >= rows["far"]["bytes"]
    assert rows["far"]["screen"]["size"] == 8


def test_a_budget_that_cannot_meet_the_gates_says_what_would():
    jobs = listed(job("letter", plain(letter_f()), **{"min-screen-psnr": 21}), job("box", plain()))
    message = run("pack", jobs, "-o", "pack", "--for", "threejs", budget="5kB", expect=6).stderr
    enough = int(re.search(r"give --budget (\d+)", message)[1])
    assert not list(Path().glob("pack/*"))
    run("pack", jobs, "-o", "pack", "--for", "threejs", budget=enough - 1, expect=6)
    assert pack(jobs, target="threejs", budget=enough).rows["letter"]["screen"]["psnr"] >= 21
    hopeless = listed(job("letter", plain(letter_f()), **{"min-screen-psnr": 60}))
    assert "letter.glb" in run("pack", hopeless, "-o", "pack", budget="1GB", expect=6).stderr


def test_pins_hold_within_a_budget():
    jobs = listed(
        job("a", plain(), grid=4),
        job("b", plain(letter_f()), tile=20, fit="sphere"),
        job("c", plain(sphere(8)), layout="ring", views=5),
    )
    packed = pack(jobs, budget="60kB")
    assert packed.rows["a"]["layout"]["columns"] == 4
    assert packed.rows["c"]["layout"]["count"] == 5
    assert packed.rows["b"]["tile"] == [20, 20]
    assert packed.frame_of("b")["atlas"]["fit"] == "sphere"


@pytest.mark.parametrize("budget", [None, "90kB"])
def test_shards_threads_and_a_second_run_give_the_same_bytes_with_no_more_work(budget):
    jobs = three_jobs(**({} if budget else {"grid": 3, "tile": 16}))
    first = pack(jobs, budget=budget, jobs=1)
    files = {**snapshot("pack"), **snapshot("out")}
    again = pack(jobs, budget=budget)
    assert (first.report["baked"], again.report["baked"], again.report["measured"]) == (3, 0, 0)
    assert again.report["outputs"] == first.report["outputs"]
    assert {**snapshot("pack"), **snapshot("out")} == files

    for folder in ("pack", "out"):
        shutil.rmtree(folder)
    rounds = [
        [report("pack", jobs, "-o", "pack", budget=budget, shard=f"{index}/2") for index in (0, 1)] for _ in range(2)
    ]
    assert [each["measured" if budget else "baked"] for each in rounds[0]] == [2, 1]
    assert not Path("pack").exists()
    last = pack(jobs, budget=budget, jobs=3)
    assert last.report["baked"] == last.report["measured"] == 0
    assert {**snapshot("pack"), **snapshot("out")} == files


def test_changing_one_model_rebakes_only_it_and_those_whose_share_changes():
    jobs = three_jobs()
    before = pack(jobs, budget="90kB").rows
    plain(box(half=(1, 1.01, 1))).save("box.glb")
    after = pack(jobs, budget="90kB")
    assert after.report["measured"] == 1
    for name, row in after.rows.items():
        changed = name == "box" or any(row[key] != before[name][key] for key in ("layout", "tile"))
        assert (row["status"] == "baked") == changed


@pytest.mark.parametrize("budget", [None, "90kB"])
def test_a_bad_asset_is_named_and_the_earlier_pack_stays(budget):
    jobs = three_jobs(**({} if budget else {"grid": 3, "tile": 16}))
    pack(jobs, budget=budget)
    before = snapshot("pack")
    Path("box.glb").write_bytes(b"glTF")
    failed = report("pack", jobs, "-o", "pack", name="level", budget=budget, expect=3)
    assert [each["name"] for each in failed["failures"]] == ["box"]
    assert "box.glb" in failed["error"]["message"]
    assert snapshot("pack") == before


@pytest.mark.parametrize("budget", [None, "90kB"])
def test_seasons_store_their_identical_maps_once(budget):
    seasons = [
        job(name, model_of(letter_f(), color=color))
        for name, color in (("spring", (0.5, 1, 0.5, 1)), ("fall", (1, 0.5, 0, 1)))
    ]
    packed = pack(listed(*seasons, job("box", plain()), **({} if budget else {"grid": 4, "tile": 32})), budget=budget)
    spring, fall, other = (packed.frame_of(name)["maps"] for name in ("spring", "fall", "box"))
    assert all(spring[name]["rect"] == fall[name]["rect"] != other[name]["rect"] for name in ("normal", "depth"))
    assert spring["diffuse"]["rect"] != fall["diffuse"]["rect"]
    assert picture(packed.path, asset="fall")[..., 2].mean() < 0.2 * picture(packed.path, asset="spring")[..., 2].mean()
    assert report("check", packed.path, "fall.glb", asset="fall")["normalDegrees"] < 15


@pytest.mark.parametrize("budget", [None, "200kB"])
def test_a_flipbook_has_even_poses_in_one_frame(budget):
    jobs = listed(job("flag", flag(), animation="move", frames=4, **({} if budget else {"grid": 4, "tile": 32})))
    packed = pack(jobs, budget=budget)
    frames = packed.manifest["assets"][0]["frames"]
    times = [frame["settings"].get("time", 0) for frame in frames]
    assert times == pytest.approx(np.arange(4) / 4 * report("inspect", "flag.glb")["animationSeconds"][0])
    assert all(frame[key] == frames[0][key] for frame in frames for key in ("frame", "pivot", "atlas"))
    assert report("check", packed.path, "flag.glb", frame=2, strict=True, mode="march")["iou"] > 0.7
    assert psnr(*(premultiplied(picture(packed.path, frame=frame)) for frame in (0, 2))) < 10


def test_batch_takes_the_same_list_and_shares_its_bakes():
    jobs = listed(
        job("flag", flag(), animation="move", frames=2, weight=2, elevations="0,30", exports=[{"output": "web"}]),
        grid=3,
        tile=16,
    )
    assert report("batch", jobs)["baked"] == 1
    assert {"flag.json", "flag.frame1.json"} <= snapshot("web").keys()
    assert pack(jobs).report["baked"] == 0


def test_the_depfile_lists_the_list_and_the_models():
    pack(three_jobs(grid=3, tile=16), depfile="pack.d")
    target, inputs = Path("pack.d").read_text().split("\n\n")[0].split(":", 1)
    assert target == "pack/level.json"
    assert {"jobs.json", "ball.glb", "box.glb", "letter.glb"} <= set(inputs.split())


@pytest.mark.parametrize(
    "jobs, words, status, phrase",
    [
        ([], [], 3, "no jobs"),
        ([{"output": "a/oak"}, {"output": "b/oak"}], [], 2, 'both be the asset "oak"'),
        ([{"output": "pack/jobs"}], [], 2, "an output of a job"),
        ([{"output": "a"}], ["-o", "."], 2, "the list"),
        ([{"output": "a", "weight": 0}], [], 2, "weight"),
        ([{"output": "a", "frames": 2}], [], 2, "animation"),
        ([{"output": "a"}], ["--budget", "16 parsecs"], 2, "16MB"),
        ([{"output": "a"}], ["--for", "gltf"], 2, "threejs"),
        ([{"output": "a"}], ["--budget", "100"], 6, "give --budget"),
    ],
)
def test_what_cannot_be_packed_is_refused(jobs, words, status, phrase):
    plain().save("box.glb")
    listed(*({"model": "box.glb", **each} for each in jobs))
    assert phrase in run("pack", "jobs.json", *words, *["-o", "pack"] * ("-o" not in words), expect=status).stderr


@pytest.mark.parametrize("other", ["Box", "box.curve.json"])
def test_names_whose_files_would_collide_are_refused(other):
    jobs = listed(job("box", plain()), {"model": "box.glb", "output": f"out/{other}"})
    assert "asset" in run("pack", jobs, "-o", "pack", budget="30kB", expect=2).stderr


def test_an_asset_must_be_chosen_and_a_damaged_manifest_is_refused():
    packed = pack(three_jobs(grid=3, tile=16))
    assert "--asset" in run("render", packed.path, "-o", "a.png", expect=2).stderr
    assert "--asset letter" in run("render", packed.path, "-o", "a.png", asset="leter", expect=2).stderr
    assert "no frame 1" in run("render", packed.path, "-o", "a.png", asset="box", frame=1, expect=2).stderr
    assert "not a pack" in run("render", "out/box.json", "-o", "a.png", asset="box", expect=2).stderr
    for holder, key, value in (
        (packed.manifest["assets"][1], "slot", 0),
        (packed.manifest["runtime"]["table"], "values", []),
    ):
        whole, holder[key] = holder[key], value
        packed.path.write_text(json.dumps(packed.manifest))
        assert key in run("render", packed.path, "-o", "a.png", asset="box", expect=3).stderr
        holder[key] = whole
    for rect in ([0, 0, 48, 4], [-16, 0, 48, 48], [1, 0, 48, 48], [16 << 20, 0, 48, 48], None):
        packed.frame_of("box")["maps"]["normal"]["rect"] = rect
        packed.path.write_text(json.dumps(packed.manifest))
        assert "rect" in run("render", packed.path, "-o", "a.png", asset="box", expect=3).stderr
