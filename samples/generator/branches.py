"""The tree's wood: a trunk that forks until one branch reaches each clump of leaves."""

import numpy as np

from mesh import Mesh, merge, polygon, skin, tube_rings
from vectors import Y_AXIS, Floats, Random, across, floats, length, mix, round_corners, unit

TRUNK_PATH = floats([[0.0, 0.0, 0.0], [0.0, 0.12, 0.0], [0.0, 0.34, 0.0], [0.02, 0.65, 0.0],
                     [0.12, 1.1, 0.06], [0.1, 1.55, 0.09], [0.0, 2.0, 0.02]])
TRUNK_SIDES = 30
TWIG_RADIUS = 0.038
TIP_RADIUS = 0.006
PIPE_EXPONENT = 0.52  # At 0.5, the branches of a fork would have exactly their parent's cross-section.
ROOT_ANGLES = floats([0.2, 1.47, 2.51, 3.98, 5.24])
ROOT_REACHES = floats([1.5, 1.0, 1.35, 1.6, 1.1])  # In trunk radii.


def _joint(position: Floats, tip_count: int) -> Floats:
    """A point on a branch, as (x, y, z, radius)."""
    return np.append(position, TWIG_RADIUS * tip_count**PIPE_EXPONENT)


def _split(random: Random, position: Floats, tips: Floats) -> tuple[Floats, Floats]:
    """Divides the tips between a side branch, aimed at the most outlying one, and the leader."""
    directions = unit(tips - position)
    outlier = directions[np.argmin(directions @ directions.mean(axis=0))]
    order = np.argsort(-directions @ outlier, kind="stable")
    count = max(1, round(len(tips) * random.uniform(0.2, 0.3 if len(tips) > 20 else 0.45)))
    return tips[order[:count]], tips[order[count:]]


def _grow(random: Random, joints: list[Floats], tips: Floats) -> list[Floats]:
    """Extends a branch to the tips. Returns its joints, then those of all its side branches."""
    side_branches = []
    while len(tips) > 1:
        fork = joints[-1][:3]
        side_tips, tips = _split(random, fork, tips)
        # A side branch starts inside its parent and bends out of it.
        root = _joint(mix(fork, joints[-2][:3], 0.75), len(side_tips))
        side_branches += _grow(random, [root, _next_joint(random, fork, side_tips)], side_tips)
        joints = [*joints, _next_joint(random, fork, tips)]
    return [round_corners(floats([*joints, np.append(tips[0], TIP_RADIUS)])), *side_branches]


def _next_joint(random: Random, position: Floats, tips: Floats) -> Floats:
    step = (tips.mean(axis=0) - position) * (0.2 + 0.32 / np.sqrt(len(tips)))
    bend = across(random.normal(size=3) + 0.5 * Y_AXIS, unit(step)) * length(step) * 0.24
    return _joint(position + step + bend, len(tips))


def _trunk_mesh(joints: Floats) -> Mesh:
    angles = np.arange(TRUNK_SIDES) * 2 * np.pi / TRUNK_SIDES
    roots = np.exp(14 * (np.cos(angles[:, None] - ROOT_ANGLES) - 1)) @ ROOT_REACHES
    heights = joints[:, 1:2]
    flare = 1 + (0.3 + roots) * np.exp(-heights / 0.28) + (0.12 + 0.16 * roots) * np.exp(-heights / 1.3)
    rings = tube_rings(joints[:, :3], joints[:, 3:] * flare, TRUNK_SIDES)
    # The roots make the base concave, so it is closed with a fan from the centre.
    base = [polygon(floats([joints[0, :3], rings[0, side], rings[0, side - 1]]))
            for side in range(TRUNK_SIDES)]
    return merge([skin(rings, 2, 0.7), *base])


def _branch_mesh(joints: Floats) -> Mesh:
    sides = int(np.clip(3 + 45 * joints[0, 3], 5, 11))
    return skin(tube_rings(joints[:, :3], joints[:, 3], sides), 1, 0.8)


def wood_meshes(random: Random, tips: Floats) -> tuple[Mesh, Mesh]:
    """The trunk, and all the other branches."""
    trunk, *branches = _grow(random, [_joint(point, len(tips)) for point in TRUNK_PATH], tips)
    return _trunk_mesh(trunk), merge([_branch_mesh(joints) for joints in branches])
