"""zstd in KTX2 files."""

import json
import struct
import subprocess
from pathlib import Path

import pytest

from support.exported import export, ktx2_levels
from support.tool import REFERENCE_MODELS, SMALL, TREE, bake, run, snapshot

SCHEME, FIRST_LEVEL = 44, 80


def textures_in(folder):
    return {name: data for name, data in snapshot(folder).items() if name.endswith(".ktx2")}


def schemes_in(folder):
    return {data[SCHEME] for data in textures_in(folder).values()}


@pytest.mark.parametrize("target, usual, other", [("threejs", 2, "none"), ("bevy", 2, "none"), ("generic", 0, "zstd")])
def test_engines_get_it_unless_asked_and_the_texels_are_the_same(target, usual, other):
    atlas = bake(TREE, **SMALL)
    export(atlas, "usual", target)
    assert export(atlas, "other", target, supercompression=other).manifest["export"]["supercompression"] == other
    assert (schemes_in("usual"), schemes_in("other")) == ({usual}, {2 - usual})
    for name, data in textures_in("usual").items():
        assert ktx2_levels(data) == ktx2_levels(Path("other", name).read_bytes())
    for folder in ("usual", "other"):
        run("render", f"{folder}/atlas.json", "-o", f"{folder}.png", azimuth=20)
    assert Path("usual.png").read_bytes() == Path("other.png").read_bytes()


def test_other_containers_have_none():
    atlas = bake(TREE, **SMALL)
    assert export(atlas, target="threejs", container="png").manifest["export"]["supercompression"] == "none"
    assert "ktx2" in run("export", atlas.path, "-o", "no", container="dds", supercompression="zstd", expect=2).stderr


def with_first_level(data, plain):
    frame = subprocess.run(["zstd"], input=plain, capture_output=True, check=True).stdout
    return data[:FIRST_LEVEL] + struct.pack("<2Q", len(data), len(frame)) + data[FIRST_LEVEL + 16 :] + frame


@pytest.mark.parametrize(
    "spoil, phrase",
    [
        (lambda data: data[:-1], "cut off"),
        (lambda data: data[:SCHEME] + b"\1" + data[SCHEME + 1 :], "scheme 1"),
        (lambda data: data.replace(b"\x28\xb5\x2f\xfd", b"junk"), "zstd data in level 0"),
        (lambda data: with_first_level(data, bytes(16)), "it is shorter"),
        (lambda data: with_first_level(data, bytes(50_000_000)), "zstd data in level 0"),
    ],
    ids=["cut", "scheme", "junk", "short", "long"],
)
def test_bad_data_is_refused(spoil, phrase):
    exported = export(bake(TREE, **SMALL), target="threejs")
    exported.file("diffuse").write_bytes(spoil(exported.file("diffuse").read_bytes()))
    exported.path.write_text(json.dumps({**exported.manifest, "files": []}))
    message = run("render", exported.path, "-o", "a.png", expect=3).stderr
    assert all(part in message for part in ("atlas.diffuse.ktx2", phrase, "[bad-image]")), message


@pytest.mark.full
def test_the_pine_shrinks_to_under_a_third():
    exported = export(bake(REFERENCE_MODELS["pine"]), target="threejs")
    size = sum(map(len, textures_in("export").values()))
    print(f"{size} of {exported.manifest['bytes']} bytes")
    assert size <= 1_875_000
