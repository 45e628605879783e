"""Tiles of real models against three.js drawing the same views from the manifest's own vectors."""

import numpy as np
import pytest

from support.reference import compare, draw_with_threejs, job_for
from support.tool import CORPUS, LAYOUTS, REFERENCE_MODELS, TREE, bake

pytestmark = pytest.mark.full
MODELS = {**REFERENCE_MODELS, "sanchez": CORPUS / "trees/sanchez_tree.glb", "sample": TREE}


@pytest.mark.parametrize(
    "name", [name if name in ("pine", "castle") else pytest.param(name, marks=pytest.mark.slow) for name in MODELS]
)
def test_tiles_match(name):
    atlases = [bake(MODELS[name], layout + ".json", layout=layout) for layout in LAYOUTS]
    chosen = [
        [atlas.tiles[int(share * (len(atlas.tiles) - 1))] for share in (0.1, 0.33, 0.54, 0.8, 1)] for atlas in atlases
    ]
    references = draw_with_threejs([job_for(MODELS[name], atlas, tiles) for atlas, tiles in zip(atlases, chosen)])
    for layout, tiles, reference in zip(LAYOUTS, chosen, references):
        found = compare(tiles, reference)
        print(name, layout, found)
        assert found.coverage_ratio == pytest.approx(1, abs=0.02)
        assert found.psnr >= 24
        assert found.depth_texels <= 1
        assert found.normal_degrees <= (1 if name in ("castle", "truck") else 25)

    # The comparison can fail, whichever side is at fault.
    tiles, reference = chosen[0], references[0]
    assert compare(tiles, reference[:, :, ::-1]).psnr < 24
    assert compare(tiles, reference * [1, 1, 1, 1, -1, 1, -1, 1]).normal_degrees > 25
    atlases[0].maps["diffuse"] = np.roll(atlases[0].maps["diffuse"], 2, axis=1)
    assert compare(tiles, reference).psnr < 24
