"""Triangle meshes and basic shapes. Front faces are counter-clockwise; lengths are in metres."""

from dataclasses import dataclass, replace
from typing import Sequence

import numpy as np
from numpy.typing import ArrayLike

from vectors import Floats, Ints, across, floats, length, unit

QUAD_TRIANGLES = np.array([[0, 1, 2], [0, 2, 3]])


@dataclass(frozen=True)
class Mesh:
    positions: Floats
    normals: Floats
    uvs: Floats  # (0, 0) is the image's top left corner.
    colours: Floats  # Linear RGB.
    triangles: Ints

    def moved(self, offset: ArrayLike) -> "Mesh":
        return replace(self, positions=self.positions + floats(offset))

    def rotated(self, matrix: Floats) -> "Mesh":
        return replace(self, positions=self.positions @ matrix.T, normals=self.normals @ matrix.T)

    def tinted(self, colour: ArrayLike) -> "Mesh":
        return replace(self, colours=self.colours * floats(colour))


def merge(meshes: Sequence[Mesh]) -> Mesh:
    first_vertices = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(np.vstack([mesh.positions for mesh in meshes]),
                np.vstack([mesh.normals for mesh in meshes]),
                np.vstack([mesh.uvs for mesh in meshes]),
                np.vstack([mesh.colours for mesh in meshes]),
                np.vstack([mesh.triangles + first for mesh, first in zip(meshes, first_vertices)]))


def tangents(mesh: Mesh) -> Floats:
    """glTF tangents: xyz along +u, and w signed so that the bitangent points up the image."""
    edges = mesh.positions[mesh.triangles[:, 1:]] - mesh.positions[mesh.triangles[:, :1]]
    uv_edges = mesh.uvs[mesh.triangles[:, 1:]] - mesh.uvs[mesh.triangles[:, :1]]
    uv_axes = np.zeros((len(mesh.positions), 2, 3))
    np.add.at(uv_axes, mesh.triangles, unit(floats(np.linalg.solve(uv_edges, edges)))[:, None])
    along_u = floats([across(axis, normal) for axis, normal in zip(uv_axes[:, 0], mesh.normals)])
    follows_v = np.sum(np.cross(mesh.normals, along_u) * uv_axes[:, 1], axis=1) > 0
    return np.column_stack([along_u, np.where(follows_v, -1.0, 1.0)])


def polygon(corners: Floats) -> Mesh:
    """A flat convex face, with one texture repeat per metre and v along its longest edge."""
    edges = np.roll(corners, -1, axis=0) - corners
    normal = unit(np.cross(corners, edges).sum(axis=0))
    grain = unit(edges[np.argmax(length(edges).round(6))])
    uvs = np.column_stack([corners @ np.cross(grain, normal), corners @ grain])
    fan = np.array([[0, index, index + 1] for index in range(1, len(corners) - 1)])
    return Mesh(corners, np.tile(normal, (len(corners), 1)), uvs, np.ones_like(corners), fan)


def loft(rings: Sequence[Floats]) -> Mesh:
    """A closed, flat-shaded solid through convex rings, each counter-clockwise seen from the next."""
    faces = [polygon(rings[0][::-1]), polygon(rings[-1])]
    for low, high in zip(rings, rings[1:]):
        faces += [polygon(floats([low[i - 1], low[i], high[i], high[i - 1]])) for i in range(len(low))]
    return merge(faces)


def beam(start: ArrayLike, end: ArrayLike, width_axis: Floats, width: float, depth: float) -> Mesh:
    direction = unit(floats(end) - floats(start))
    side = across(width_axis, direction)
    half_axes = floats([side * width, np.cross(direction, side) * depth]) / 2
    section = floats([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ half_axes
    return loft([section + floats(start), section + floats(end)])


def tube_rings(path: Floats, radii: Floats, sides: int) -> Floats:
    """Rings around a path, with `radii` for each point, or for each point and side."""
    directions = unit(floats(np.gradient(path, axis=0)))
    angles = np.arange(sides) * 2 * np.pi / sides
    side = np.eye(3)[np.argmin(np.abs(directions[0]))]
    spokes = []
    for direction in directions:
        side = across(side, direction)  # Carried along the path so that the tube does not twist.
        spokes.append(np.outer(np.cos(angles), side) + np.outer(np.sin(angles), np.cross(direction, side)))
    return floats(path[:, None] + floats(spokes) * radii.reshape(len(path), -1, 1))


def skin(rings: Floats, repeats_around: int, repeats_per_metre: float) -> Mesh:
    """A smooth, open-ended surface over rings, with u around them and v along them."""
    count, sides, _ = rings.shape
    normals = unit(np.cross(np.roll(rings, -1, axis=1) - np.roll(rings, 1, axis=1),
                            floats(np.gradient(rings, axis=0))))
    distances = np.append(0, np.cumsum(length(np.diff(rings, axis=0)).mean(axis=1)))
    u, v = np.meshgrid(np.linspace(0, repeats_around, sides + 1), -distances * repeats_per_metre)
    seamed = np.arange(sides + 1) % sides
    grid = np.arange(count * (sides + 1)).reshape(count, sides + 1)
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1).reshape(-1, 4)
    positions = rings[:, seamed].reshape(-1, 3)
    return Mesh(positions, normals[:, seamed].reshape(-1, 3), np.column_stack([u.ravel(), v.ravel()]),
                np.ones_like(positions), quads[:, QUAD_TRIANGLES].reshape(-1, 3))


def rod(path: ArrayLike, radius: float, sides: int) -> Mesh:
    """A smooth tube with closed ends."""
    points = floats(path)
    rings = tube_rings(points, np.full(len(points), radius), sides)
    return merge([skin(rings, 1, 1.0), polygon(rings[0][::-1]), polygon(rings[-1])])
