"""The three.js module, in Chromium."""

import numpy as np
import pytest
from PIL import Image

from support.browser import in_browser
from support.exported import export
from support.tool import TREE, WELL, bake

pytestmark = pytest.mark.full


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


@pytest.mark.parametrize("model, packing", [(TREE, {}), (WELL, {"container": "png"})], ids=["tree", "well"])
def test_swapping_the_mesh_for_its_impostor(model, packing):
    exported = export(bake(model, maps="diffuse,normal,depth,orm"), target="threejs", name="a #1 é", **packing)
    files = {"module": "export/impostor.js", "manifest": exported.path, "model": model}
    argument = {key: {"read": path} for key, path in files.items()}
    names = in_browser("tests/engines/page/swap.mjs", "drawPairs", {**argument, "output": {"write": "pairs.bin"}})
    pairs = dict(zip(names, np.fromfile("pairs.bin", np.uint8).reshape(-1, 2, 256, 256, 4)[:, :, ::-1]))
    Image.fromarray(np.hstack([np.vstack(pair) for pair in pairs.values()])).save("pairs.png")
    covered = {name: pair[..., 3] > 127 for name, pair in pairs.items()}

    def ratio(masks):
        return masks[1].sum() / masks[0].sum()

    def brightness(name):
        return [picture[..., :3].sum() / picture[..., 3].sum() for picture in pairs[name]]

    lowest = [np.nonzero(mask)[0].max() for mask in covered["lit"]]
    across = [np.nonzero(mask[min(lowest) - 3 :])[1].mean() for mask in covered["lit"]]
    above = (pairs["cut"][..., 2] < 250) & covered["cut"]
    shade = {
        name: (np.ptp(pairs[name][..., :3], axis=-1) == 0) & (pairs[name][..., 0] < 100) for name in ("shadow", "lamp")
    }
    print(f"foot {lowest} {across}, area {ratio(covered['lit']):.3f}")
    print(f"cut {ratio(above):.3f} {overlap(*above):.3f}, shadows {[overlap(*masks) for masks in shade.values()]}")
    assert abs(lowest[1] - lowest[0]) <= 1
    assert abs(across[1] - across[0]) <= 1
    assert ratio(covered["lit"]) == pytest.approx(1, abs=0.05)
    assert overlap(*covered["lit"]) > 0.85
    assert brightness("lit")[1] == pytest.approx(brightness("lit")[0], rel=0.08)
    assert brightness("self-shadowed")[1] == pytest.approx(brightness("self-shadowed")[0], rel=0.15)
    assert brightness("self-shadowed")[1] < 0.95 * brightness("lit")[1]
    for masks in (above, covered["clipped"]):
        assert masks[0].sum() < 0.8 * covered["lit"][0].sum()
        assert overlap(*masks) > 0.8
    assert all(masks[0].sum() > 1000 and overlap(*masks) > 0.8 for masks in shade.values())
    assert 0 < covered["edge"][0].sum() < 0.4 * covered["lit"][0].sum()
    assert overlap(*covered["edge"]) > 0.75
    assert not covered["near"][1].any()
    assert not covered["far"][0].any()
    assert not np.logical_and(*covered["fading"]).any()
    assert 0.5 < ratio(covered["fading"]) < 2
    assert overlap(np.logical_or(*covered["fading"]), covered["near"][0]) > 0.85


@pytest.mark.parametrize("uses_nodes", [False, True], ids=["webgl", "webgpu"])
def test_blended_instances_live_in_a_scene(uses_nodes):
    """The surroundings are magenta, so green tells where the well shows. At 16 px its card has one flat depth."""
    exported = export(bake(WELL, grid=8, maps="diffuse,normal,depth"), target="threejs")
    around = ("nothing", "uphill", "downhill", "wall in front", "wall behind", "buried")
    around += ("water behind",) if uses_nodes else ("glass in front", "water behind")
    shots = {(each, pixels): {"surroundings": each, "pixels": pixels} for each in around for pixels in (96, 16)}
    changes = ("move", "count", "layer")
    shots |= {each: {"surroundings": "water behind", "pixels": 96, "change": each} for each in changes}
    files = {"module": "export/impostor.js", "manifest": exported.path, "model": WELL}
    argument = {"shots": list(shots.values()), "usesNodes": uses_nodes, "output": {"write": "scenes.bin"}}
    argument |= {key: {"read": path} for key, path in files.items()}
    in_browser(
        "tests/engines/page/in-a-scene.mjs", "drawInScenes", argument, "three/webgpu" if uses_nodes else "three/module"
    )
    pairs = np.fromfile("scenes.bin", np.float16).reshape(len(shots), 2, 192, 192, 4).astype(float)
    Image.fromarray(np.uint8(255 * np.hstack([np.vstack(pair) for pair in pairs[..., :3].clip(0, 1) ** 0.45]))).save(
        "scenes.png"
    )
    green = dict(zip(shots, pairs[..., 1]))

    def share(name, pixels):
        """Of what shows with nothing round it: the mesh's, and the impostor's."""
        return green[name, pixels].sum(axis=(1, 2)) / green["nothing", pixels].sum(axis=(1, 2))

    for name in around[1:-1]:
        for pixels, leeway in ((96, 0.04), (16, 0.2 if name == "buried" else 0.1)):
            mesh, ours = share(name, pixels)
            assert ours == pytest.approx(mesh, abs=leeway), (name, pixels)
    assert 0.2 < share("buried", 96)[0] < 0.8
    assert 0.2 < share("wall in front", 96)[0] < 0.8
    assert 0.7 < share("water behind", 96)[1] < 1  # Its depth keeps the water off all but its edges.

    def middle(picture):
        return picture.sum(axis=0) @ np.arange(192) / picture.sum()

    assert middle(green["move"][1]) - middle(green["water behind", 96][1]) == pytest.approx(24, abs=1.5)
    for name in ("count", "layer"):  # Neither colour nor depth is left.
        assert (pairs[list(shots).index(name), 1, ..., :3] == [1, 0, 1]).all(), name
