"""The foliage atlas: a grid of leafy twigs, each growing from the bottom centre of its cell."""

import numpy as np
from PIL import Image, ImageDraw

from textures import to_image
from vectors import Floats, Random, floats, mix

CELLS_PER_SIDE = 2
CELL_SIZE = 256
SUPERSAMPLING = 4
LEAF_COLOURS = (128, 176, 70), (184, 212, 96)
STEM_COLOUR = (112, 96, 56)


def _heading(angle: float) -> Floats:
    """A direction in the cell, clockwise from straight up."""
    return floats([np.sin(angle), np.cos(angle)])


def _pixels(points: Floats) -> list[tuple[float, float]]:
    """From cell coordinates (0 to 1, y up) to supersampled pixels."""
    return [(x * CELL_SIZE * SUPERSAMPLING, (1 - y) * CELL_SIZE * SUPERSAMPLING) for x, y in points]


def _ink(colour: Floats) -> tuple[int, int, int, int]:
    return int(colour[0]), int(colour[1]), int(colour[2]), 255


def _draw_leaf(draw: ImageDraw.ImageDraw, random: Random, base: Floats, angle: float) -> None:
    size = random.uniform(0.17, 0.22)
    forward, sideways = size * _heading(angle), size * _heading(angle + np.pi / 2)
    along = np.linspace(0, 1, 16)
    midrib = base + np.outer(along, forward) + np.outer(random.uniform(-0.15, 0.15) * along**2, sideways)
    blade = np.outer(random.uniform(0.25, 0.32) * np.sin(np.pi * along**0.8), sideways)
    colour = mix(*LEAF_COLOURS, random.uniform())
    for side, shade in ((1, 1.0), (-1, 0.88)):  # The darker half suggests a fold along the midrib.
        draw.polygon(_pixels(np.vstack([midrib + side * blade, midrib[::-1]])), fill=_ink(colour * shade))
        for step in (2, 5, 8):
            vein = floats([midrib[step], midrib[step + 3] + 0.8 * side * blade[step + 3]])
            draw.line(_pixels(vein), fill=_ink(colour * shade * 1.08), width=SUPERSAMPLING)
    draw.line(_pixels(midrib[:-2]), fill=_ink(colour * 1.15), width=SUPERSAMPLING)


def _draw_shoot(draw: ImageDraw.ImageDraw, random: Random, base: Floats, angle: float, reach: float,
                leaf_places: Floats) -> None:
    """`leaf_places` are fractions of the shoot's length; one more leaf grows from the tip."""
    shoot = reach * _heading(angle)
    draw.line(_pixels(floats([base, base + shoot])), fill=STEM_COLOUR, width=3 * SUPERSAMPLING)
    for index, place in enumerate(leaf_places):
        _draw_leaf(draw, random, base + place * shoot, angle + (-1)**index * random.uniform(0.7, 1.05))
    _draw_leaf(draw, random, base + shoot, angle + random.uniform(-0.2, 0.2))


def _twig_cell(random: Random) -> Floats:
    cell = Image.new("RGBA", (CELL_SIZE * SUPERSAMPLING,) * 2)
    draw = ImageDraw.Draw(cell)
    for side in (-1, 1):
        fork = floats([0.5, random.uniform(0.12, 0.26)])
        _draw_shoot(draw, random, fork, side * random.uniform(0.65, 0.8), 0.35, np.linspace(0.25, 0.92, 5))
    _draw_shoot(draw, random, floats([0.5, 0.02]), random.uniform(-0.06, 0.06), 0.73,
                np.linspace(0.6, 0.96, 5))
    return floats(np.asarray(cell.reduce(SUPERSAMPLING)))


def twig_atlas(random: Random) -> Image.Image:
    atlas = np.vstack([np.hstack([_twig_cell(random) for _ in range(CELLS_PER_SIDE)])
                       for _ in range(CELLS_PER_SIDE)])
    # Clear texels are green too, so that filtering gives the leaves no dark fringe.
    clear = atlas[..., 3] == 0
    atlas[clear, :3] = atlas[~clear, :3].mean(axis=0)
    return to_image(atlas, step=5)
