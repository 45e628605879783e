"""Each runtime core, executed, against `impostor render` and against shapes whose answer is known."""

import numpy as np
import pytest
from PIL import Image

from support.atlas import degrees_between, premultiplied, psnr, srgb_encode, unit
from support.cores import SIZE, execute, job_for
from support.exported import export
from support.gltf import model_of
from support.shapes import box, plain, sphere
from support.tool import LAYOUTS, TREE, WELL, bake, report

cores = pytest.mark.parametrize("which", ["glsl", "glsl-es", "wgsl", "hlsl"])
MODES = ("nearest", "blend", "parallax", "march")
BILLBOARDS = ("spherical", "screen", "cylindrical", "snapped")
# Anywhere; both poles and beside one; the folds; the horizon; each side of the wrap.
ANGLES = [(37, 24), (0, 90), (0, -90), (130, 88), (90, -35), (180, -35), (270, -20), (222, 0), (359.7, 11), (0.2, 50)]
PLAIN = {"codec": "none", "soft_alpha": True}


def axes_of(direction):
    right = unit(np.cross([0, 1, 0], direction)) if abs(direction[1]) < 1 else np.array([1, 0, 0])
    return np.array([right, np.cross(direction, right), direction])


def block(exported, direction, probe=0, mode="march", billboard="spherical", distance=0, pixel=0, to_world=np.eye(4)):
    """A camera that looks at the frame's centre, from `distance` radii or, if that is 0, orthographically."""
    uniforms, frame = dict(exported.manifest["runtime"]["uniforms"]), exported.manifest["frame"]
    uniforms["impostorStyle"] = [MODES.index(mode), BILLBOARDS.index(billboard), 0, 0]
    rows = axes_of(direction) / frame["radius"]
    rows = np.column_stack([rows, -rows @ frame["center"]])
    w = np.array([0, 0, 0, 1]) - (rows[2] / distance if distance else 0)
    camera = [*(frame["center"] + np.multiply(direction, distance * frame["radius"])), float(distance > 0)]
    matrices = np.ravel([np.array([rows[0], rows[1], w / 2, w]).T, to_world.T])
    return np.concatenate([*uniforms.values(), matrices, camera, [*direction, 0], [probe, pixel, 0, 0]]).tolist()


def measured(picture):
    return np.concatenate([srgb_encode(picture[..., :3]) * picture[..., 3:], picture[..., 3:]], axis=-1)


@pytest.mark.full
@cores
def test_the_cores_match_render_of_a_compressed_export_where_mips_matter(which):
    exported = export(bake(TREE, grid=6), soft_alpha=True)
    for size in (128, 24):
        draws, pictures = [], []
        for azimuth, elevation in ((37, 24), (222, 3), (130, 60)):
            for mode in MODES:
                options = {"azimuth": azimuth, "elevation": elevation, "size": size, "mode": mode}
                direction = report("render", exported.path, "-o", "a.png", **options)["direction"]
                draws.append(
                    block(exported, direction, mode=mode, pixel=2 * exported.manifest["frame"]["radius"] / size)
                )
                pictures.append(premultiplied(np.array(Image.open("a.png"))))
        without_mips = block(exported, direction)
        (drawn,) = execute(which, [job_for(exported, draws + [without_mips], "tree")], size)
        lowest = min(psnr(measured(ours), theirs) for ours, theirs in zip(drawn, pictures))
        print(f"{which} at {size} px: at least {lowest:.1f} dB")
        assert lowest >= 35
    assert psnr(measured(drawn[-1]), pictures[-1]) < 30  # The comparison can fail.


@pytest.mark.full
@pytest.mark.parametrize("layout", [LAYOUTS[0], *(pytest.param(each, marks=pytest.mark.slow) for each in LAYOUTS[1:])])
def test_every_core_matches_render(layout):
    options = {"ring": {"views": 10, "elevation": 10}, "azel": {"grid": 7}}.get(layout, {"grid": 7})
    jobs, references = [], []
    for fit, model, tile in (("sphere", WELL, 48), ("tight", TREE, "37x50")):
        atlas = bake(model, f"out/{fit}.json", layout=layout, fit=fit, tile=tile, samples=4, **options)
        exported = export(atlas, **PLAIN)
        same_texels = exported.as_bake()
        for measured_by_the_export in ("impostorLighting", "impostorUnderside"):
            exported.manifest["runtime"]["uniforms"][measured_by_the_export] = [0] * 4
        exported.manifest["card"]["outline"] = (
            np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 1.01 * atlas.manifest["frame"]["radius"]
        )
        draws, pictures = [], []
        for azimuth, elevation in ANGLES:
            for mode, look in [(mode, "diffuse") for mode in MODES] + [("march", "normal"), ("march", "depth")]:
                angles = {"azimuth": azimuth, "elevation": elevation}
                direction = report("render", same_texels, "-o", "a.png", size=SIZE, mode=mode, map=look, **angles)[
                    "direction"
                ]
                draws.append(block(exported, direction, ["diffuse", "normal", "depth"].index(look), mode))
                pictures.append((f"{fit} {angles} {mode}", look, direction, np.array(Image.open("a.png"))))
        jobs.append(job_for(exported, draws, fit))
        references.append((atlas.manifest["frame"], pictures))

    for which in ("glsl", "glsl-es", "wgsl", "hlsl"):
        lowest = 99
        for drawn, (frame, pictures) in zip(execute(which, jobs), references):
            for picture, (case, look, direction, reference) in zip(drawn, pictures):
                solid = picture[..., 3] > 0.3
                if look == "diffuse":
                    lowest = min(lowest, psnr(measured(picture), premultiplied(reference)))
                    assert lowest >= 35, f"{which} {case}"
                elif look == "normal":
                    assert (
                        degrees_between(picture[..., :3], reference[..., :3] - 127.5)[solid].mean() < 1
                    ), f"{which} {case}"
                else:
                    height = (picture[..., :3] - frame["center"]) @ direction / frame["radius"]
                    assert (
                        np.abs(np.clip(height, -1, 1) - (reference / 65535 * 2 - 1))[solid].mean() < 0.005
                    ), f"{which} {case}"
            assert psnr(measured(drawn[3, :, ::-1]), premultiplied(pictures[3][3])) < 20  # The comparison can fail.
        print(f"{layout}, {which}: at least {lowest:.1f} dB")


@pytest.mark.full
@cores
def test_cards_cameras_and_mips(which):
    center = np.array([2, 1, -3])
    ball = export(
        bake(plain(sphere(), translation=center.tolist()), "ball.json", grid=8, tile=64), pack_depth=True, **PLAIN
    )
    direction, up = unit([0.5, 0.4, 0.6]), np.array([0, 1.0, 0])
    to_world = np.array([[0, 0, -2, 5], [0, 3, 0, 6], [-1, 0, 0, 7], [0, 0, 0, 1.0]])  # It mirrors, unevenly.
    draws = [block(ball, direction, probe, distance=4, to_world=to_world) for probe in (1, 2)]
    draws += [block(ball, direction, 2, billboard=kind, distance=8) for kind in BILLBOARDS[1:]]
    draws += [
        block(ball, up, 2, billboard="cylindrical"),
        block(ball, unit(direction + [0.02, 0, 0]), 2, billboard="snapped"),
    ]

    # Each tile of a ring has one colour of its own, out to its very edge.
    cube = bake(plain(box()), "cube.json", layout="ring", views=4, no_top=True, fit="tight", padding=0, tile=64)
    cube = export(cube, **PLAIN)
    leaf = model_of(sphere(), image=np.uint8(255 * (np.indices((8, 8)).sum(axis=0) % 2)))
    leaf.primitive["attributes"]["TEXCOORD_0"] = leaf.accessor(sphere()["POSITION"][:, :2])
    checked = export(bake(leaf, "checked.json", grid=2, tile=64), **PLAIN)
    mips = [[block(each, [0, 0, 1], pixel=pixel) for pixel in (0, 0.13, 0.5, 50)] for each in (cube, checked)]
    drawn, faces, checks = execute(
        which, [job_for(ball, draws, "a"), job_for(cube, mips[0], "b"), job_for(checked, mips[1], "c")]
    )

    normal, position, screen, cylindrical, snapped, from_above, snapped_again = drawn
    solid = position[..., 3] > 0.99
    on_ball = (position[solid][:, :3] - to_world[:3, 3]) @ np.linalg.inv(to_world[:3, :3]).T - center
    assert solid.mean() > 0.6
    assert np.abs(np.linalg.norm(on_ball, axis=-1) - 1).mean() < 0.02
    assert degrees_between(normal[solid][:, :3], on_ball @ np.linalg.inv(to_world[:3, :3])).mean() < 2
    rows, columns = np.nonzero(solid)
    x, y, z = axes_of(direction) @ on_ball.T
    assert np.abs(np.array([x, -y]) / (1 - z / 4) * SIZE / 2 + (SIZE - 1) / 2 - [columns, rows]).max() < 0.05

    def facing(picture):
        """A card shows the half of the ball that faces its way."""
        return (picture[picture[..., 3] > 0.99][:, :3] - center).mean(axis=0)

    nearest = max((view["direction"] for view in ball.manifest["views"]), key=lambda view: view @ direction)
    assert degrees_between(facing(screen), direction) < 8
    assert degrees_between(facing(cylindrical), direction * [1, 0, 1]) < 8
    assert degrees_between(facing(snapped), nearest) < 8
    assert degrees_between(facing(snapped_again), nearest) < 8
    assert np.isfinite(from_above).all()

    for level in faces:
        assert np.abs(level[level[..., 3] > 0.01][:, :3] - [0, 0, 1]).max() < 0.001
        assert level[..., 3].max() > 0.999
        assert level[..., 3].sum() == pytest.approx(faces[0][..., 3].sum(), rel=0.03)
    contrast = [level[24:40, 24:40, 0].std() for level in checks]
    assert contrast[0] > 0.1
    assert contrast[0] > contrast[1] > contrast[2]
    assert contrast[3] < 0.02
