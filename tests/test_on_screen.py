"""What a player sees, in three.js itself. `-s` prints the figures of docs/quality.md."""

import numpy as np
import pytest

from support.exported import export
from support.screen import draw_on_screen, impostor_of, score
from support.tool import CORPUS, REFERENCE_MODELS, ROOT, TREE, bake, report, without_spread

pytestmark = pytest.mark.full
RELEASED_GLUE = ROOT / "tests/frozen/v1/exports/threejs/impostor.js"
OTHER_MODELS = {
    "sanchez": CORPUS / "trees/sanchez_tree.glb",
    "kenney tree": CORPUS / "trees/kenney_tree_detailed_fall.glb",
    "bushes": CORPUS / "props/flower_bushes.glb",
}


def scores_of(model, frame, subjects, shadows=False):
    drawn = draw_on_screen(frame, {"truth": {"truth": {"read": model}}, **subjects}, shadows)
    scores = {name: score(drawn[name], drawn["truth"]) for name in subjects}
    for name, each in scores.items():
        print(f"{model.name}, {name}: {each.psnr:.2f} dB, area {each.area:.1%}, light {each.light:.1%}")
    return scores


def test_every_alpha_mode_draws_as_check_says():
    atlas = bake(TREE, grid=8)
    exports = {alpha: export(atlas, alpha, "threejs", alpha=alpha) for alpha in ("test", "coverage", "dither", "blend")}
    subjects = {alpha: impostor_of(each.path) for alpha, each in exports.items()}
    subjects["one sample"] = impostor_of(exports["coverage"].path, samples=0)
    found = scores_of(TREE, atlas.manifest["frame"], subjects)
    for alpha, each in exports.items():
        predicted = report("check", each.path, TREE, elevations="0,45")["screen"]["psnr"]
        assert found[alpha].psnr == pytest.approx(predicted, abs=1), alpha
    assert found["coverage"].area < 0.04 and found["coverage"].light < 0.08
    assert found["one sample"].psnr > found["test"].psnr - 0.3 and found["one sample"].area < 0.15


def measure(model):
    atlas = bake(model)
    default, blended = export(atlas, "default", "threejs"), export(atlas, "blend", "threejs", alpha="blend")
    predicted = report("check", atlas.path, model, elevations="0,45")["screen"]["psnr"]
    released = export(without_spread(atlas), "released", "threejs", alpha="test")
    subjects = {
        "default": impostor_of(default.path),
        "blend": impostor_of(blended.path),
        "one sample": impostor_of(default.path, samples=0),
        "old pair": impostor_of(released.path, RELEASED_GLUE),
        "old glue": impostor_of(default.path, RELEASED_GLUE),
        "old export": impostor_of(released.path),
        "mesh": {"mesh": {"read": model}},
    }
    found = scores_of(model, atlas.manifest["frame"], subjects)
    print(f"{model.name}, check: {predicted:.2f} dB")
    assert found["default"].psnr == pytest.approx(predicted, abs=1.5)
    assert found["default"].area < 0.04 and found["default"].light < 0.08 and found["one sample"].area < 0.15
    assert min(found["old glue"].psnr, found["old export"].psnr) > found["old pair"].psnr - 1
    return {name: each.psnr for name, each in found.items()}


@pytest.mark.slow
def test_the_reference_models():
    found = [measure(model) for model in REFERENCE_MODELS.values()]
    mean = {name: np.mean([each[name] for each in found]) for name in found[0]}
    print(mean)
    assert mean["default"] >= 25.5 and mean["blend"] >= 28 and mean["one sample"] >= mean["old pair"]


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHER_MODELS)
def test_other_models_gain_alike(name):
    found = measure(OTHER_MODELS[name])
    assert found["default"] > found["old pair"] + 5
