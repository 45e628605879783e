"""Below the stated limits, memory and time grow no faster than the job."""

import resource
import subprocess

import numpy as np
import pytest

from support.features import meshopt
from support.gltf import Gltf, encoded
from support.shapes import FRONT, card, plain
from support.tool import TREE, bake, command, refused, report, run


def within(gibibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (gibibytes << 30, gibibytes << 30))


@pytest.mark.native
def test_materials_that_differ_in_their_cutoff_share_their_texture():
    ramp = np.full((4096, 4096, 4), 255, np.uint8)
    ramp[..., 3] = np.arange(4096) // 16
    model = Gltf()
    texture = model.texture(encoded(ramp, compress_level=1))
    cutoffs = (np.arange(80) + 0.5) / 80
    for index, cutoff in enumerate(cutoffs):
        strip = card((0, index - 39.5, 0), (40, 0, 0), (0, 0.5, 0))
        model.add(strip, model.material(texture=texture, alphaMode="MASK", alphaCutoff=cutoff))
    tile = bake(model, **{**FRONT, "tile": 80}, fit="tight", padding=0, jobs=2, preexec_fn=within(2)).front
    assert np.abs(tile.coverage.mean(axis=1)[::-1] - (1 - cutoffs)).max() < 0.01
    assert (tile.diffuse[..., :3] == 255).all()


def test_too_many_nodes_are_refused():
    model = plain()
    model.json["nodes"] += [{}] * 4_000_000
    refused(model, "over-limit", "nodes", "4000000")


@pytest.mark.slow
def test_a_million_nodes_are_baked():
    model = plain(card(right=(0.5, 0, 0), up=(0, 0.5, 0)))
    model.json["nodes"] = [{"mesh": 0, "translation": [index % 1000, index // 1000, 0]} for index in range(10**6)]
    model.json["scenes"][0]["nodes"] = list(range(10**6))
    assert bake(model, **FRONT, fit="tight").front.area == pytest.approx(10**6, rel=0.01)


def test_meshopt_data_has_one_limit():
    """The fallback buffer only describes the decoded data, so it costs nothing until a view of it is read."""
    model = meshopt()
    model.json["buffers"] = [{"byteLength": 3 * 10**9, "extensions": {"EXT_meshopt_compression": {"fallback": True}}}]
    for view in model.json["bufferViews"]:
        if "extensions" in view:
            view.update(buffer=1, byteOffset=view["byteOffset"] + 2**31)
    assert report("inspect", model.save("large.glb"))["triangles"] == 2
    model.json["buffers"][0]["byteLength"] = 4 * 10**9 + 1
    refused(model, "over-limit", "4000000000")


def peak_bytes(*words, **options):
    timed = ["/usr/bin/time", "--format=%M", *command(*words, **options, jobs=2)]
    return 1024 * int(subprocess.run(timed, check=True, capture_output=True).stderr.splitlines()[-1])


@pytest.mark.slow
def test_a_large_atlas_is_exported_and_previewed_a_map_at_a_time():
    run("bake", TREE, "-o", "a.json", grid=64, samples=1)
    all_maps = 12 * 8192**2  # What its four maps take together.
    assert peak_bytes("export", "a.json", "-o", "web", "--for", "threejs") < all_maps
    assert peak_bytes("preview", "a.json", "-o", "a.html") < 1.4 * all_maps  # Its page alone is 320 MB.


@pytest.mark.slow
def test_texels_are_fitted_in_bounded_memory():
    assert peak_bytes("bake", TREE, "-o", "a.json", optimize=True) < 300e6
