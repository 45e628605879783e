"""What a player sees, in three.js itself. `-s` prints the figures of docs/quality.md."""

import json
from pathlib import Path

import numpy as np
import pytest

from support.exported import export
from support.gltf import model_of
from support.packs import pack
from support.screen import SHOTS, area_ratios, draw_on_screen, impostor_of, light_ratios, score, shaded_areas
from support.shapes import card
from support.tool import CORPUS, REFERENCE_MODELS, TREE, bake, report

pytestmark = pytest.mark.full
OTHER_MODELS = {
    "sanchez": CORPUS / "trees/sanchez_tree.glb",
    "kenney tree": CORPUS / "trees/kenney_tree_detailed_fall.glb",
    "bushes": CORPUS / "props/flower_bushes.glb",
    "bent normals": CORPUS / "../studio/quaternius_bush/glTF/Bush_Common_Flowers.gltf",
}


def scores_of(model, frame, subjects, shadows=False, matte=False):
    drawn = draw_on_screen(frame, {"truth": {"truth": {"read": model}, "matte": matte}, **subjects}, shadows)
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
    assert found["coverage"].area < 0.04
    assert found["coverage"].light < 0.08
    assert found["one sample"].psnr > found["test"].psnr - 0.3
    assert found["one sample"].area < 0.15


def measure(model, is_reference=False):
    atlas = bake(model)
    default = export(atlas, "default", "threejs")
    predicted = report("check", atlas.path, model, elevations="0,45")["screen"]["psnr"]
    matte = export(bake(model, "matte/a.json", maps="diffuse,normal,depth"), "matte/web", "threejs").path
    subjects = {
        "matte": impostor_of(matte),
        "default": impostor_of(default.path),
        "one sample": impostor_of(default.path, samples=0),
        "march": impostor_of(default.path, mode="march"),
        "coverage": impostor_of(export(atlas, "coverage", "threejs", alpha="coverage").path),
        "mesh": {"mesh": {"read": model}},
    }
    if is_reference:
        subjects["optimized"] = impostor_of(
            export(bake(model, "best/a.json", optimize=True), "best/web", "threejs").path
        )
    found = scores_of(model, atlas.manifest["frame"], subjects)
    if is_reference:  # The others have BLEND leaves, which three.js lets cast whole cards.
        found |= scores_of(model, atlas.manifest["frame"], {"shadows": subjects["default"]}, shadows=True)
        assert found["shadows"].light < 0.15
    print(f"{model.name}, check: {predicted:.2f} dB")
    assert found["default"].psnr > found["matte"].psnr - 0.2
    assert max(found["default"].area, found["one sample"].area) < 0.04
    # `check` and the brightness gains take both sides as matte.
    (plain,) = scores_of(model, atlas.manifest["frame"], {"both matte": subjects["matte"]}, matte=True).values()
    assert plain.psnr == pytest.approx(predicted, abs=1 if is_reference else 2)
    assert plain.light < 0.1
    assert found["default"].light < (0.15 if is_reference else 0.35)
    return {name: each.psnr for name, each in found.items()}


@pytest.mark.slow
def test_the_reference_models():
    found = {name: measure(model, is_reference=True) for name, model in REFERENCE_MODELS.items()}
    mean = {name: np.mean([each[name] for each in found.values()]) for name in found["pine"]}
    print(mean)
    for name in ("default", "one sample"):
        assert mean[name] >= 27
        assert found["truck"][name] >= 25
    assert mean["march"] > mean["default"]
    assert mean["optimized"] >= mean["default"] + 0.7
    assert mean["shadows"] >= 26


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHER_MODELS)
def test_other_models_gain_alike(name):
    found = measure(OTHER_MODELS[name])
    assert found["default"] > found["coverage"] + 0.3


@pytest.mark.parametrize(
    "model",
    [TREE] + [pytest.param(path, marks=pytest.mark.slow) for path in REFERENCE_MODELS.values()],
    ids=lambda path: path.stem,
)
def test_from_below_it_is_as_bright_as_its_mesh(model):
    atlas = bake(model, maps="diffuse,normal,depth")  # The gains are fitted to matte light.
    subjects = {
        "truth": {"truth": {"read": model}, "matte": True},
        "ours": impostor_of(export(atlas, target="threejs").path),
    }
    shots = [{**shot, "elevation": -20} for shot in SHOTS[:9]]
    drawn = draw_on_screen(atlas.manifest["frame"], subjects, sizes=[128, 32], shots=shots)
    light = light_ratios(drawn["ours"], drawn["truth"])
    print(f"{model.name}, from below: {light.round(2).tolist()}")
    # From below the truck shows a chassis that no view holds, which no gain can stand for under every sun.
    assert light == pytest.approx(1, abs=0.25 if model == REFERENCE_MODELS["truck"] else 0.15)


@pytest.mark.parametrize(
    "model",
    [TREE] + [pytest.param(REFERENCE_MODELS[name], marks=pytest.mark.slow) for name in ("pine", "broadleaf", "palm")],
    ids=lambda path: path.stem,
)
def test_the_near_mesh_and_its_shadow_match_across_the_swap(model):
    atlas = bake(model)
    frame, far = atlas.manifest["frame"], impostor_of(export(atlas, "web", "threejs", near_mesh=model).path)
    near = {"mesh": {"read": "web/atlas.near.glb"}}
    subjects = {"truth": {"truth": {"read": model}}, "own": {"mesh": {"read": model}}, "near": near}
    drawn = draw_on_screen(frame, subjects, sizes=[128])
    for name in ("own", "near"):
        area, light = area_ratios(drawn[name], drawn["truth"]), light_ratios(drawn[name], drawn["truth"])
        print(f"{model.name}, {name} mesh: area {area.round(2)}, light {light.round(2)}")
    assert area == pytest.approx(1, abs=0.12)
    assert light == pytest.approx(1, abs=0.2)

    shaded = shaded_areas(frame, {"far": far, "near": near, "faded": {**far, **near}}, [512, 128, 40])
    plain, faded = shaded["far"] / shaded["near"], shaded["far"] / shaded["faded"]
    print(f"{model.name}, the impostor's shadow over the near mesh's: {plain.round(2)}; fadeMesh(): {faded.round(2)}")
    assert plain[:2] == pytest.approx(1, abs=0.25)
    assert faded == pytest.approx(1, abs=0.25)


def test_a_translucent_leaf_is_lit_from_behind_by_its_strength():
    image = np.full((8, 8, 4), 255, np.uint8)
    image[0, 0, 3] = 0
    leaf = model_of(card(), (0.5, 0.5, 0.5, 1), image, alphaMode="MASK", doubleSided=True)
    atlas = bake(leaf, maps="diffuse,normal,depth,translucency", grid=6, tile=32)
    path = export(atlas, target="threejs").path
    subjects = {strength: impostor_of(path, translucency=strength) for strength in (0, 0.8)}
    drawn = draw_on_screen(atlas.manifest["frame"], subjects, sizes=[32])
    added = (drawn[0.8][0] - drawn[0][0])[:, 16, 16, 1]
    for shot, found in zip(SHOTS, added):
        seen, lit = np.cos(np.radians([shot["azimuth"], shot["azimuth"] + shot["sun"]]))
        behind = max(-np.sign(seen) * lit * np.cos(np.radians(40)), 0)
        assert abs(seen) < 0.5 or found == pytest.approx(0.5 * 0.9 * 0.8 * behind, abs=0.02)
    assert added.max() > 0.15


@pytest.mark.slow
def test_the_reference_models_in_a_quarter_of_their_bytes():
    def listing(folder, **defaults):
        jobs = [{"model": str(path), "output": f"{folder}/{name}"} for name, path in REFERENCE_MODELS.items()]
        Path(f"{folder}.json").write_text(json.dumps({"defaults": defaults, "jobs": jobs}))
        return f"{folder}.json"

    defaults = {
        name: export(bake(path, f"plain/{name}.json"), "plain/web", "threejs")
        for name, path in REFERENCE_MODELS.items()
    }
    budget = sum(each.manifest["bytes"] for each in defaults.values()) // 4
    shared = pack(listing("shared"), "shared/web", "threejs", budget=budget)
    long = pack(listing("long", optimize=True), "long/web", "threejs", budget=budget)
    even = pack(listing("even", **{"optimize": True, "max-texels": 510_000}), "even/web", "threejs")
    found = []
    for name, path in REFERENCE_MODELS.items():
        subjects = {"default": impostor_of(defaults[name].path)}
        packs = {"shared": shared, "long": long, "even": even}
        subjects |= {key: impostor_of(each.path, asset=name) for key, each in packs.items()}
        found.append([each.psnr for each in scores_of(path, defaults[name].manifest["frame"], subjects).values()])
    print(np.round(found, 1).T.tolist())
    default, quick, ours, split = means = np.mean(found, axis=0)
    print(f"default, pack, long and even: {means.round(2)}; {[each.report['bytes'] for each in packs.values()]}")
    assert all(0.9 * budget < each.report["bytes"] <= budget for each in packs.values())
    assert quick > ours - 0.4
    assert ours > default - 0.7
    assert ours > split
