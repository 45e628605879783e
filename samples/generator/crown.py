"""The tree's foliage: clumps of twig cards, and the shade that they cast."""

from dataclasses import dataclass

import numpy as np

from mesh import QUAD_TRIANGLES, Mesh, merge
from twig_texture import CELLS_PER_SIDE
from vectors import Y_AXIS, Floats, Random, across, floats, length, mix, sphere_points, unit

CROWN_CENTRE = floats([0.1, 5.1, 0])
CROWN_RADII = floats([3.7, 3.6, 3.6])
CLUMP_SHAPE = floats([1, 0.62, 1])
CARDS_PER_SQUARED_RADIUS = 62
CARD_CORNERS = floats([[-0.5, -0.4], [0.5, -0.4], [0.5, 0.6], [-0.5, 0.6]])
CARD_UVS = floats([[0, 1], [1, 1], [1, 0], [0, 0]])
EXTINCTION_PER_METRE = 1.1
COOL_TINT, WARM_TINT, SHADE_TINT = (0.56, 0.76, 0.7), (1.0, 0.98, 0.72), (0.05, 0.1, 0.15)
UNDERSIDE_TINT = (0.42, 0.52, 0.6)


@dataclass(frozen=True)
class Clump:
    centre: Floats
    radius: float


def scatter_clumps(random: Random) -> list[Clump]:
    """A ragged dome of clumps, with a few more inside it to hide the sky."""
    clumps = []
    for count, lowest, reach in ((82, -0.34, (0.78, 1.1)), (12, -0.1, (0.45, 0.6))):
        for direction in sphere_points(count):
            if direction[1] > lowest:
                offset = unit(direction + random.normal(0, 0.08, 3)) * CROWN_RADII * random.uniform(*reach)
                clumps.append(Clump(CROWN_CENTRE + offset, random.uniform(0.62, 1.15)))
    return clumps


def sky_light(points: Floats, clumps: list[Clump]) -> Floats:
    """The share of the sky's light, from 0 to 1, that reaches each point through the clumps."""
    directions = sphere_points(40)[:26]
    rays = directions / CLUMP_SHAPE  # In this space the clumps are spheres.
    depths = np.zeros((len(points), len(directions)))
    for clump in clumps:
        to_centre = (clump.centre - points) / CLUMP_SHAPE
        nearest = to_centre @ unit(rays).T
        half_chord = np.sqrt(np.maximum(clump.radius**2 - length(to_centre)[:, None]**2 + nearest**2, 0))
        depths += (np.maximum(nearest + half_chord, 0) - np.maximum(nearest - half_chord, 0)) / length(rays)
    return floats(np.average(np.exp(-EXTINCTION_PER_METRE * depths), axis=1, weights=0.6 + directions[:, 1]))


def _card(random: Random, clump: Clump, direction: Floats, warmth: float) -> Mesh:
    anchor = clump.centre + direction * CLUMP_SHAPE * clump.radius * random.uniform(0.55, 1.0)
    outward = unit(anchor - CROWN_CENTRE)
    facing = unit(direction + 0.5 * outward + 0.15 * Y_AXIS + random.normal(0, 0.4, 3))
    growth = across(direction + 0.5 * outward - 0.5 * Y_AXIS + random.normal(0, 0.4, 3), facing)
    corners = anchor + random.uniform(0.6, 0.88) * CARD_CORNERS @ floats([np.cross(growth, facing), growth])
    # Normals lean away from the clump's centre so that it shades as one soft mass.
    normals = unit(facing + 0.7 * unit(corners - clump.centre))
    uvs = (CARD_UVS + random.randint(CELLS_PER_SIDE, size=2)) / CELLS_PER_SIDE
    tint = mix(COOL_TINT, WARM_TINT, warmth + random.normal(0, 0.16)) * random.uniform(0.82, 1.0)
    height_in_clump = (corners[:, 1] - clump.centre[1]) / (clump.radius * CLUMP_SHAPE[1])
    colours = tint * mix(UNDERSIDE_TINT, (1, 1, 1), 0.45 + 0.6 * height_in_clump)
    return Mesh(corners, normals, uvs, colours, QUAD_TRIANGLES)


def foliage_mesh(random: Random, clumps: list[Clump]) -> Mesh:
    cards = []
    for clump in clumps:
        warmth = random.uniform(0.15, 0.85)
        for direction in sphere_points(round(CARDS_PER_SQUARED_RADIUS * clump.radius**2)):
            cards.append(_card(random, clump, direction, warmth))
    foliage = merge(cards)
    light = (1.15 * sky_light(foliage.positions, clumps))**1.4
    return foliage.tinted(mix(SHADE_TINT, (1, 1, 1), light))
