"""Impostors behave as three.js's own meshes and materials do. The near mesh, being one, is the reference."""

import numpy as np
import pytest

from support.exported import export
from support.game import area, brightness, middle, on_stage, overlap
from support.gltf import model_of
from support.packs import pack
from support.shapes import box
from support.tool import TREE, WELL, bake, job_list

pytestmark = pytest.mark.full
SLOW = pytest.mark.slow
RENDERERS = ["three/module", "three/webgpu"]


def entry_of(model, **options):
    return export(bake(model, grid=8), target="threejs", near_mesh=model, **options).path.with_suffix(".js")


def pack_of(**jobs):
    listing = job_list([{"output": f"{name}.json", "grid": 6, "tile": 64, **job} for name, job in jobs.items()])
    return pack(listing, target="threejs", near_meshes=True).path.with_suffix(".js")


def difference(first, second):
    """Over blocks of 8 pixels, as a share of the first picture's sum."""
    first, second = (picture[..., :3].reshape(24, 8, 24, 8, 3).mean((1, 3)) for picture in (first, second))
    return abs(first - second).sum() / first.sum()


@pytest.mark.parametrize(
    "three", ["three/module", *[pytest.param(f"three-r{old}/module", marks=SLOW) for old in (170, 180)]]
)
def test_clones_patches_passes_and_cascades(three):
    pictures, facts = on_stage("in-a-game.mjs", "drawAsAGame", entry_of(TREE), three)
    names = [name.removesuffix(" mesh") for name in pictures if name.endswith(" mesh")]
    pairs = {name: (pictures[f"{name} mesh"], pictures[f"{name} card"]) for name in names}
    print({name: round(difference(*pair), 3) for name, pair in pairs.items()}, facts["varyings"])
    for name, (mesh, card) in pairs.items():
        assert difference(mesh, card) < (0.6 if name in facts["passes"] else 0.25), name  # Those sharpen edges.
    assert area(pictures["faded clone"]) == 0
    assert 12 <= facts["varyings"] <= 15

    plain = pairs["plain"][1]
    assert np.array_equal(pictures["beside its clone"], plain)
    assert difference(plain, pictures["cloned instances"]) < 0.01
    assert np.array_equal(pictures["red clone"][..., 3], plain[..., 3])
    assert pictures["red clone"][..., 1].sum() < 0.3 * plain[..., 1].sum()
    for side in (0, 1):
        assert difference(pairs["shadow"][side], pairs["cloned shadow"][side]) < 0.005
        assert difference(pairs["shadow"][side], pairs["after cascades"][side]) < 0.005
        assert difference(pairs["shadow"][side], pairs["cascades"][side]) < 0.03
        assert brightness(pairs["whitened"][side]) > 2 * brightness(plain)
        assert middle(pairs["bent"][side][..., 3])[0] > middle(plain[..., 3])[0] + 10
    for name in ("normals", "depth", "matte"):
        assert area(pairs[name][1]) == pytest.approx(area(plain), rel=0.08)
    assert difference(plain, pairs["outline"][1]) > 0.5


@pytest.mark.parametrize("three", RENDERERS)
def test_near_meshes_that_share_materials(three):
    entry = pack_of(small={"model": str(TREE), "scale": 0.5}, large={"model": str(TREE)})
    pictures, _ = on_stage("near-and-shared.mjs", "drawShared", entry, three)
    large = pictures["large alone"][..., 3]
    assert area(pictures["both near"]) > 1.04 * large.sum()
    assert np.array_equal(pictures["small has switched"][..., 3], large)
    if "webgpu" in three:
        return
    assert np.array_equal(pictures["bystander"][..., 3], large)
    assert overlap(pictures["batch near"][..., 3], large) > 0.95
    assert area(pictures["batch far"]) == 0
    usual, own, faded = (
        (pictures[name][0, 0, 0] - pictures[name][:130, :, 0]).clip(0)
        for name in ("usual caster", "own caster", "own caster, faded")
    )
    assert middle(own)[0] > middle(usual)[0] + 15
    assert faded.sum() < 0.05 * own.sum()


@pytest.mark.parametrize(
    "kind",
    ["packed", *[pytest.param(each, marks=SLOW) for each in ("oct", "azel", "ring", "none", "png")]],
)
def test_rays_hit_the_model_and_not_its_card(kind):
    more = {"views": [(0, 10), (90, 20), (215, 15)]}
    if kind == "packed":
        entry = pack_of(tree={"model": str(TREE)}, well={"model": str(WELL), "grid": 8, "tile": 128})
        more["asset"] = "well"
    elif kind in ("none", "png"):
        entry = entry_of(WELL, **({"codec": "none", "pack_depth": True} if kind == "none" else {"container": "png"}))
    else:
        entry = export(bake(WELL, layout=kind), target="threejs", near_mesh=WELL).path.with_suffix(".js")
    mesh, card = np.array(on_stage("near-and-shared.mjs", "castRays", entry, **more)[1]["rays"], float).T
    hits = ~np.isnan(mesh), ~np.isnan(card)
    print(kind, overlap(*hits), np.nanmedian(abs(mesh - card)))
    if kind == "png":  # Its texels cannot be read, so rays hit the model's box.
        assert hits[1][hits[0]].all() and hits[1].mean() < 0.8
        return
    assert hits[0].sum() > 200 and overlap(*hits) > 0.7
    assert np.nanmedian(abs(mesh - card)) < 0.05


@pytest.mark.parametrize("three", RENDERERS)
def test_glow_dims_and_the_last_mesh_frees_the_textures(three):
    lamp = model_of({"POSITION": box()["POSITION"], "indices": box()["indices"]}, emissiveFactor=[1, 0.5, 0])
    lamp.save("lamp.glb")
    pictures, facts = on_stage("near-and-shared.mjs", "dimAndDispose", entry_of("lamp.glb"), three)
    assert brightness(pictures["glowing"]) == pytest.approx(0.57, abs=0.03)
    assert area(pictures["dimmed"]) > 1000 and brightness(pictures["dimmed"]) == 0
    before, drawn, one_gone, gone_twice, all_gone = facts["textures"]
    assert drawn == one_gone == gone_twice >= all_gone + 4
    assert all_gone <= before + 1  # three.js keeps a table for its lighting.
    assert facts["afterAll"] <= before + 1
    assert np.array_equal(pictures["drawn again"], pictures["glowing"])


def test_slips_are_named():
    pictures, facts = on_stage("near-and-shared.mjs", "makeSlips", entry_of(WELL))
    assert [phrase for phrase, message in facts["messages"].items() if phrase not in (message or "")] == []
    assert min(map(area, pictures.values())) > 1000
