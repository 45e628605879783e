"""A roofed stone well, about 2.7 m tall. The crank is on +X; the bucket stands on the rim towards +Z."""

import numpy as np

from glb import Material, Node
from mesh import Mesh, beam, loft, merge, rod
from textures import stone_texture, wood_texture
from vectors import X_AXIS, Y_AXIS, Floats, Random, floats, length, mix, rotation, round_corners

SEED = 3
INNER_RADIUS, OUTER_RADIUS = 0.54, 0.76
COURSE_COUNT, COURSE_HEIGHT = 4, 0.185
RIM_HEIGHT = 0.85
POST_X = 0.86
AXLE_HEIGHT = 1.42
RIDGE_HEIGHT = 2.6
ROOF_PITCH = np.radians(36)
ROOF_HALF_LENGTH, SLOPE_LENGTH = 1.1, 1.05
BUCKET_POSITION = (-0.3, RIM_HEIGHT, 0.61)
BUCKET_HEIGHT, HANDLE_RISE = 0.27, 0.15

IRON = Material("Iron", colour=(0.09, 0.09, 0.1), roughness=0.55, metallic=0.6)
ROPE = Material("Rope", colour=(0.56, 0.42, 0.22))
CLAY = Material("Clay", roughness=0.75)
WATER = Material("Water", colour=(0.02, 0.08, 0.11), roughness=0.1)


def _sector(start: float, end: float, inner: float, outer: float, height: float) -> Floats:
    """The outline of one block of a ring, counter-clockwise seen from above."""
    corners = ((start, inner), (start, outer), ((start + end) / 2, outer), (end, outer), (end, inner))
    return floats([[radius * np.sin(angle), height, radius * np.cos(angle)] for angle, radius in corners])


def _block(start: float, end: float, inner: float, outer: float, bottom: float, top: float) -> Mesh:
    bevel = 0.022
    levels = ((bottom, bevel), (bottom + bevel, 0), (top - bevel, 0), (top, bevel))
    return loft([_sector(start + inset / 2, end - inset / 2, inner + inset, outer - inset, height)
                 for height, inset in levels])


def _stone_tint(random: Random) -> Floats:
    return mix((0.5, 0.54, 0.58), (0.72, 0.62, 0.48), random.uniform()) * random.uniform(0.6, 1.0)


def _stone_course(random: Random, count: int, phase: float, bottom: float, top: float, outer: float) -> Mesh:
    joints = (np.arange(count) + phase + random.uniform(-0.15, 0.15, count)) * 2 * np.pi / count
    return merge([_block(start + 0.008, end - 0.008, INNER_RADIUS, outer + random.uniform(-0.012, 0.02),
                         bottom, top).tinted(_stone_tint(random))
                  for start, end in zip(joints, np.append(joints[1:], joints[0] + 2 * np.pi))])


def _ring(inner: float, outer: float, bottom: float, top: float) -> Mesh:
    angles = np.linspace(0, 2 * np.pi, 13)
    return merge([loft([_sector(start, end, inner, outer, height) for height in (bottom, top)])
                  for start, end in zip(angles, angles[1:])])


def _masonry(random: Random) -> Mesh:
    parts = [_stone_course(random, 11, row / 2, row * COURSE_HEIGHT, (row + 1) * COURSE_HEIGHT, OUTER_RADIUS)
             for row in range(COURSE_COUNT)]
    coping = _stone_course(random, 12, 0.2, COURSE_COUNT * COURSE_HEIGHT, RIM_HEIGHT, OUTER_RADIUS + 0.06)
    mortar = _ring(INNER_RADIUS + 0.03, OUTER_RADIUS - 0.05, 0.005, RIM_HEIGHT - 0.03).tinted(0.14)
    step = _block(0.05, 0.8, OUTER_RADIUS - 0.03, OUTER_RADIUS + 0.4, 0, 0.16).tinted(_stone_tint(random))
    masonry = merge([*parts, coping.tinted(1.25), mortar, step])
    return masonry.tinted(mix((0.55, 0.7, 0.4), (1, 1, 1), masonry.positions[:, 1] / 0.45))


def _on_roof(x: float, down_slope: float, lift: float) -> Floats:
    """A point on the +Z side of the roof, measured from the ridge along and above the slope."""
    return floats(RIDGE_HEIGHT * Y_AXIS + rotation(X_AXIS, ROOF_PITCH) @ floats([x, lift, down_slope]))


def _with_half_turn(parts: list[Mesh]) -> Mesh:
    half = merge(parts)
    return merge([half, half.rotated(rotation(Y_AXIS, np.pi))])


def _frame() -> Mesh:
    tie_height = 2.04
    parts = [beam((POST_X, 0, 0), (POST_X, RIDGE_HEIGHT - 0.08, 0), X_AXIS, 0.13, 0.13),
             beam((POST_X, tie_height, -0.68), (POST_X, tie_height, 0.68), X_AXIS, 0.08, 0.09).tinted(0.8)]
    for side in (-1, 1):
        parts += [beam((POST_X, 1.62, 0), (POST_X, tie_height, side * 0.42), X_AXIS, 0.06, 0.06).tinted(0.7),
                  beam(_on_roof(side * POST_X, 0, -0.07), _on_roof(side * POST_X, SLOPE_LENGTH - 0.03, -0.07),
                       X_AXIS, 0.095, 0.09).tinted(0.75)]
    ridge_ends = [(side * (ROOF_HALF_LENGTH + 0.04), RIDGE_HEIGHT - 0.09, 0) for side in (-1, 1)]
    return merge([_with_half_turn(parts), beam(ridge_ends[0], ridge_ends[1], Y_AXIS, 0.12, 0.09)])


def _roof_boards(random: Random) -> Mesh:
    places, spacing = np.linspace(0.07, SLOPE_LENGTH - 0.09, 6, retstep=True)
    reach = ROOF_HALF_LENGTH - 0.02
    downhill = _on_roof(0, 1, 0) - _on_roof(0, 0, 0)
    return _with_half_turn([
        beam(_on_roof(-reach, place, -0.015), _on_roof(reach, place, -0.015), downhill,
             float(spacing) - 0.006, 0.025).tinted(random.uniform(0.45, 0.7)) for place in places])


def _clay_tint(random: Random) -> Floats:
    return mix((0.3, 0.065, 0.035), (0.54, 0.17, 0.07), random.uniform())


def _tile_slope(random: Random) -> Mesh:
    rows, columns = 6, 10
    exposure = SLOPE_LENGTH / rows
    tiles = []
    for row in range(rows):
        staggered = np.clip((np.arange(columns + 1 + row % 2) - row % 2 / 2) / columns, 0, 1)
        edges = (2 * staggered - 1) * ROOF_HALF_LENGTH
        for left, right in zip(edges, edges[1:]):
            x, top = (left + right) / 2, max(row - 0.25, 0) * exposure
            foot = _on_roof(x, (row + 1) * exposure + random.uniform(0, 0.025), random.uniform(0.04, 0.052))
            tile = beam(_on_roof(x, top, 0.008), foot, X_AXIS, right - left - 0.01, 0.022)
            # Darker where it slips under the row above, so that the rows show without lighting.
            tuck = length(tile.positions[:, 1:] - foot[1:]) / (1.25 * exposure)
            shade = mix((1, 1, 1), (0.4, 0.4, 0.4), tuck)
            tiles.append(tile.tinted(_clay_tint(random) * shade))
    return merge(tiles)


def _roof_tiles(random: Random) -> Mesh:
    edges = np.linspace(-ROOF_HALF_LENGTH - 0.01, ROOF_HALF_LENGTH + 0.01, 9)
    ridge = [rod([(left, RIDGE_HEIGHT + 0.02, 0), (right, RIDGE_HEIGHT + 0.032, 0)], 0.062, 8)
             .tinted(_clay_tint(random)) for left, right in zip(edges, edges[1:])]
    return merge([_tile_slope(random), _tile_slope(random).rotated(rotation(Y_AXIS, np.pi)), *ridge])


def _windlass(wood: Material) -> Node:
    arm_x, grip_y, grip_z = POST_X + 0.22, -0.24, 0.2
    ironwork = merge([rod([(-POST_X - 0.1, 0, 0), (arm_x + 0.03, 0, 0)], 0.026, 8),
                      beam((arm_x, -0.15 * grip_y, -0.15 * grip_z), (arm_x, 1.15 * grip_y, 1.15 * grip_z),
                           X_AXIS, 0.03, 0.07)])
    grip = rod([(arm_x, grip_y, grip_z), (arm_x + 0.3, grip_y, grip_z)], 0.033, 8)
    drum = rod([(-0.7, 0, 0), (0.7, 0, 0)], 0.095, 12)
    bands = merge([rod([(x - 0.025, 0, 0), (x + 0.025, 0, 0)], 0.102, 12) for x in (-0.63, 0.63)])
    # The last turn leaves the top of the drum towards the bucket's handle.
    angles = np.linspace(-14 * np.pi, 0, 71)
    coil = np.column_stack([np.linspace(0.08, -0.2, 71), 0.112 * np.cos(angles), 0.112 * np.sin(angles)])
    handle = floats(BUCKET_POSITION) + (BUCKET_HEIGHT + HANDLE_RISE - AXLE_HEIGHT) * Y_AXIS
    sag = [(-0.21, 0.1, 0.1), (-0.24, -0.22, 0.3), (-0.28, -0.22, 0.5)]
    slack = round_corners(round_corners(floats([coil[-1], *sag, handle])))
    rope = rod(np.vstack([coil, slack[1:]]), 0.018, 5)
    rope = rope.tinted(mix((1, 1, 1), (0.4, 0.4, 0.4), rope.normals[:, 0]**2))  # Darker between the turns.
    return Node("Windlass", [(drum, wood), (bands, IRON)], translation=(0, AXLE_HEIGHT, 0), children=[
        Node("Crank", [(ironwork, IRON), (grip, wood)]),
        Node("Rope", [(rope, ROPE)])])


def _bucket(random: Random, wood: Material) -> Node:
    def radius_at(height: float) -> float:
        return 0.125 + 0.15 * height

    def wall_section(start: float, end: float, heights: tuple[float, float], bulge: float) -> Mesh:
        return loft([_sector(start, end, radius_at(y) - 0.018 + 2 * bulge, radius_at(y) + bulge, y)
                     for y in heights])

    angles = np.linspace(0, 2 * np.pi, 11)
    spans = list(zip(angles, angles[1:]))
    staves = [wall_section(start, end, (0, BUCKET_HEIGHT), 0).tinted(random.uniform(0.7, 1))
              for start, end in spans]
    bottom = rod([(0, 0.01, 0), (0, 0.03, 0)], radius_at(0) - 0.005, 10).tinted(0.5)
    hoops = [wall_section(start, end, (y, y + 0.028), 0.006) for start, end in spans for y in (0.04, 0.19)]
    reach = radius_at(BUCKET_HEIGHT) + 0.004
    handle = rod([(reach * np.cos(angle), BUCKET_HEIGHT - 0.04 + (HANDLE_RISE + 0.04) * np.sin(angle), 0)
                  for angle in np.linspace(0, np.pi, 11)], 0.01, 5)
    return Node("Bucket", [(merge([*staves, bottom]), wood), (merge([*hoops, handle]), IRON)],
                translation=BUCKET_POSITION)


def build_well() -> Node:
    random = Random(SEED)
    stone = Material("Stone", stone_texture(random))
    wood = Material("Wood", wood_texture(random), roughness=0.8)
    water = rod([(0, 0.01, 0), (0, 0.4, 0)], INNER_RADIUS + 0.06, 16)
    return Node("Well", children=[
        Node("Wall", [(_masonry(random), stone)], [Node("Water", [(water, WATER)]), _bucket(random, wood)]),
        Node("Frame", [(_frame(), wood)], [
            Node("Roof", [(_roof_boards(random), wood), (_roof_tiles(random), CLAY)]),
            _windlass(wood)])])
