"""A stand of 400 in three.js, against its meshes. `-s` prints the figures of docs/quality.md, and each test leaves
stand.png to look at."""

import numpy as np
import pytest

from support.browser import in_browser, in_node
from support.exported import export
from support.packs import pack
from support.stand import SIZES, Stand, apart, asset_of, draw_stand, layout_of, save_stands, score_stand, together
from support.tool import CORPUS, SMALL, TREE, WELL, bake, job_list

pytestmark = pytest.mark.full
OTHER_MODELS = {
    "sanchez": CORPUS / "trees/sanchez_tree.glb",
    "kenney": CORPUS / "trees/kenney_tree_detailed_fall.glb",
    "bushes": CORPUS / "props/flower_bushes.glb",
}


def scores_of(stand, subjects):
    drawn = draw_stand(stand.assets, subjects)
    rows = [stand.truth, *drawn.values()]
    save_stands([row[SIZES.index(size)] for size in (32, 4) for row in rows], "stand.png")
    scores = {name: score_stand(pictures, stand.truth) for name, pictures in drawn.items()}
    for name, score in scores.items():
        print(f"{'+'.join(stand.assets)}, {name}: {score}")
    return scores


def check_target(score, decibels):
    assert score.psnr >= decibels
    assert score.by_view.min() >= decibels - 1.5
    assert score.areas == pytest.approx(1, abs=0.05)


def test_pines(pines):
    exports = pines.exports()
    for score in scores_of(pines, {samples: apart(exports, samples=samples) for samples in (4, 0)}).values():
        check_target(score, 27.5)


@pytest.mark.slow
def test_mixed_and_apart(mixed):
    exports, packed = mixed.exports(), pack(mixed.jobs, "pack", "threejs")
    subjects = {("mixed", samples): together(packed.path, samples=samples) for samples in (4, 0)}
    subjects |= {("apart", samples): apart(exports, samples=samples) for samples in (4, 0)}
    for (kind, _), score in scores_of(mixed, subjects).items():
        check_target(score, 28.5 if kind == "mixed" else 26)


@pytest.mark.slow
def test_a_stand_of_other_models_gains_alike():
    stand = Stand(OTHER_MODELS, ".")
    covering = pack(stand.jobs, "coverage", "threejs", alpha="coverage", mode="march")
    subjects = {"default": together(pack(stand.jobs, "pack", "threejs").path), "coverage": together(covering.path)}
    found = scores_of(stand, subjects)
    check_target(found["default"], 26)
    assert found["default"].psnr > found["coverage"].psnr + 4


@pytest.mark.slow
def test_what_the_other_ways_score(pines, mixed):
    for stand in (pines, mixed):
        covering = stand.exports("coverage", alpha="coverage")
        subjects = {"march": apart(stand.exports(), mode="march"), "coverage": apart(covering), "meshes": {"meshes": 1}}
        found = scores_of(stand, subjects)
        assert found["march"].psnr > max(found["coverage"].psnr, found["meshes"].psnr) + 4


def test_dither_adds_up_over_frames_and_a_test_keeps_its_area(pines):
    subjects = {alpha: apart(pines.exports(alpha, alpha=alpha), samples=0, frames=4) for alpha in ("dither", "test")}
    sizes = SIZES[2:]
    drawn = draw_stand(pines.assets, subjects, sizes)
    found = {alpha: score_stand(pictures, pines.truth[2:]) for alpha, pictures in drawn.items()}
    print(f"dither: {found['dither']}; test: {found['test']}")
    assert found["dither"].areas == pytest.approx(1, abs=0.06)
    assert found["dither"].psnr > 17
    assert found["test"].areas == pytest.approx(1, abs=0.1)


def test_the_default_shaders_compile_small():
    """On RDNA2. At 32 px a stand has both the flat shader and the one that writes depth."""
    listing = job_list([{"model": str(TREE), "output": "tree"}, {"model": str(WELL), "output": "well", "grid": 4}])
    packed = pack(listing, "pack", "threejs")
    exports = {"tree": export(bake(TREE, "plain/tree.json", **SMALL), "web", "threejs").path}
    job = {**layout_of(exports), "assets": {"tree": asset_of(TREE, exports["tree"])}, "cards": apart(exports)}
    subjects = {"export": apart(exports), "pack": together(packed.path)}
    shaders = {name: [] for name in ("card", *subjects)}
    for size in (32, 8):
        sized = {**job, "subjects": subjects, "size": size, "samples": 0, "repeats": 0, "views": job["views"][:1]}
        for name, found in in_browser("bench/page/draw-cost.mjs", "priceStand", sized).items():
            shaders[name] += [each for each in found["shaders"] if each not in shaders[name]]
    costs = {
        name: [in_node("bench/compile-shader.mjs", "costOfShader", source, ".") for source in sources]
        for name, sources in shaders.items()
    }
    print(costs)
    (card,) = costs.pop("card")
    for passes in costs.values():
        most = {key: max(cost[key] for cost in passes) for key in card}
        assert card["instructions"] + 100 < most["instructions"] <= card["instructions"] + 500
        assert most["registers"] <= 64
        assert most["varyings"] <= 12
        assert [cost["writesDepth"] for cost in passes].count(False) == 1


@pytest.mark.parametrize("count", [0, 1, 2, 5000])
def test_the_radix_sort_agrees_with_numpy(count):
    keys = np.random.default_rng(count).permutation(count) * 0.37 - 100
    keys[:1] = 1e20  # An instance that is parked out of sight.
    assert in_node("tests/engines/sort-keys.mjs", "placesInOrder", list(keys)) == list(np.argsort(keys))
