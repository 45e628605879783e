"""Exports of real models, opened by other people's programs. Prints the tables of docs/export.md."""

import numpy as np
import pytest

from support.atlas import srgb_encode
from support.browser import in_browser
from support.exported import export
from support.tool import REFERENCE_MODELS, WELL, bake, report

pytestmark = pytest.mark.full
PACKINGS = {"`bc`": {}, "`bc`, `--pack-depth`": {"pack_depth": True}, "`astc`": {"codec": "astc"}}


@pytest.mark.parametrize("name", ["pine", "broadleaf"])
@pytest.mark.parametrize("codec", ["bc", "astc"])
def test_foliage_keeps_its_area(name, codec):
    atlas = bake(REFERENCE_MODELS[name], maps="diffuse")
    truth = np.mean(atlas.maps["diffuse"][..., 3] / 255)
    levels = export(atlas, codec=codec, alpha="test").tiles("diffuse")
    ratios = [np.mean(tiles[..., 3] >= 0.5) / truth for tiles in levels[:4]]
    print(name, codec, np.round(ratios, 4))
    assert ratios == pytest.approx([1] * 4, abs=0.05)


@pytest.mark.slow
def test_what_compression_costs_and_the_card_saves():
    lost, degrees, savings = {row: [] for row in PACKINGS}, {row: [] for row in PACKINGS}, []
    for model in REFERENCE_MODELS.values():
        atlas = bake(model)
        whole = report("check", atlas.path, model)
        for row, options in PACKINGS.items():
            exported = export(atlas, soft_alpha=True, levels=1, **options)
            found = report("check", exported.as_bake(), model)
            lost[row].append(whole["psnr"] - found["psnr"])
            degrees[row].append(found["normalDegrees"] - whole["normalDegrees"])
        savings.append(exported.manifest["card"]["saving"])
    for row in PACKINGS:
        print(f"| {row} | " + " | ".join(f"{a:.2f} dB, {b:.1f}°" for a, b in zip(lost[row], degrees[row])) + " |")
    print("| Card | " + " | ".join(f"{saving:.0%}" for saving in savings) + " |")
    assert np.max(list(lost.values())) < 1
    assert np.max(list(degrees.values())) < 3
    assert min(savings) > 0


def test_threejs_samples_the_same_texels_from_every_ktx2_format():
    atlas = bake(WELL, grid=3, tile="50x64", maps="diffuse,normal,depth,emissive")
    exports = [export(atlas, codec, codec=codec) for codec in ("bc", "astc", "none")]
    files = [(each, name, f"{each.file(name)}.bin") for each in exports for name in each.manifest["maps"]]
    jobs = [{"file": {"read": each.file(name)}, "output": {"write": output}} for each, name, output in files]
    in_browser("tests/engines/page/read-ktx2.mjs", "readLevels", jobs)
    for each, name, output in files:
        sampled = np.fromfile(output, np.float32).reshape(-1, 4)
        if each.manifest["maps"][name]["colorSpace"] == "srgb":
            sampled[:, :3] = srgb_encode(sampled[:, :3])
        expected = np.concatenate([level.reshape(np.prod(level.shape[:2]), -1) for level in each.levels(name)])
        assert np.abs(sampled[:, : expected.shape[1]] - expected).max() < 0.02, output
