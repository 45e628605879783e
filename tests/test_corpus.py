"""Every real model bakes, and the Khronos feature tests look as three.js draws them."""

import pytest

from support.reference import compare, draw_with_threejs, job_for
from support.tool import CORPUS, bake, refused, warning_codes

pytestmark = pytest.mark.full
MODELS = sorted(
    str(path.relative_to(CORPUS)) for path in CORPUS.rglob("*") if path.suffix in (".gltf", ".glb", ".obj", ".fbx")
)
REFUSED = {"AnisotropyBarnLamp.gltf": "Basis"}
BEYOND_THREEJS = ("ps1_pines_specgloss", ".fbx", *REFUSED)


def test_the_corpus_is_there():
    assert len(MODELS) > 50, f"set IMPOSTOR_CORPUS; {CORPUS} does not hold the corpus"


@pytest.mark.sweep
@pytest.mark.parametrize("name", MODELS)
def test_every_model_bakes_or_is_refused_by_name(name):
    model = CORPUS / name
    if model.name in REFUSED:
        refused(model, "unsupported-format", REFUSED[model.name])
    else:
        assert bake(model, grid=3, tile=64).maps["diffuse"][..., 3].any()


def test_only_real_faults_get_warnings():
    found = {
        name.split("/")[1]: set(warning_codes(CORPUS / name))
        for name in MODELS
        if not name.endswith((".fbx", *REFUSED))
    }
    assert {name: codes for name, codes in found.items() if codes} == {
        "AlphaBlendModeTest": {"opaque-with-cut-outs"},
        "evolveduk_coconut_palm_meshopt_webp.glb": {"normals-disagree"},  # Simplified, with its old normals.
        "GlamVelvetSofa": {"not-baked"},  # Its sheen.
        "TextureTransformMultiTest": {"not-baked"},  # Its clear coat.
        "mannequiny": {"normals-disagree"},
        "MeshPrimitiveModes": {"primitive-skipped"},
    }


def test_the_castle_is_the_same_in_obj_and_gltf():
    castle = CORPUS / "props/kaykit_castle/building_castle_blue"
    assert (
        bake(castle.with_suffix(".obj"), grid=4).psnr_against(bake(castle.with_suffix(".gltf"), "gltf.json", grid=4))
        > 45
    )


@pytest.mark.parametrize("half", [0, 1])
def test_against_threejs(half):
    cases = [(name, {}) for name in MODELS if not any(part in name for part in BEYOND_THREEJS)]
    cases += [
        ("khronos/GlamVelvetSofa/glTF-Binary/GlamVelvetSofa.glb", {"variant": "Pale Pink"}),
        ("khronos/MultipleScenes/glTF/MultipleScenes.gltf", {"scene": 0}),
        ("khronos/Fox/glTF-Binary/Fox.glb", {"animation": "Run", "time": 0.3}),
        ("khronos/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb", {"animation": "Square", "time": 1.5}),
    ]
    cases = cases[half::2]
    atlases = [
        bake(
            CORPUS / name,
            f"{index}.json",
            layout="ring",
            views=5,
            elevation=20,
            no_top=True,
            fit="tight",
            samples=64,
            tile=96,
            maps="diffuse,normal,depth",  # Under auto, an unlit part's colour is in the emissive map.
            **choices,
        )
        for index, (name, choices) in enumerate(cases)
    ]
    chosen = [atlas.tiles[:3:2] for atlas in atlases]
    references = draw_with_threejs(
        [
            job_for(CORPUS / name, atlas, tiles, **choices)
            for (name, choices), atlas, tiles in zip(cases, atlases, chosen)
        ]
    )
    wrong = {}
    for (name, choices), tiles, reference in zip(cases, chosen, references):
        found = compare(tiles, reference)
        print(name, choices, found)
        if not (
            abs(found.coverage_ratio - 1) < 0.02
            and found.psnr > 28
            and found.depth_texels < 0.5
            and found.normal_degrees < 4
        ):
            wrong[name] = found
    assert not wrong
