"""Vector and curve maths. Right-handed, +Y up, angles in radians."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Random = np.random.RandomState  # Unlike Generator, its stream is the same in every numpy version.

X_AXIS, Y_AXIS, Z_AXIS = np.eye(3)


def floats(values: ArrayLike) -> Floats:
    return np.array(values, dtype=np.float64)


def length(vectors: Floats) -> Floats:
    return floats(np.linalg.norm(vectors, axis=-1))


def unit(vectors: Floats) -> Floats:
    return floats(vectors / length(vectors)[..., None])


def across(vector: Floats, unit_axis: Floats) -> Floats:
    """The unit direction of the part of `vector` that is perpendicular to the axis."""
    return unit(vector - unit_axis * np.dot(vector, unit_axis))


def mix(start: ArrayLike, end: ArrayLike, amount: ArrayLike) -> Floats:
    """Blends two vectors or colours; `amount` has one value for each vector of the result."""
    return floats(start) + (floats(end) - floats(start)) * np.clip(floats(amount), 0, 1)[..., None]


def rotation(unit_axis: Floats, angle: float) -> Floats:
    skew = np.cross(np.eye(3), unit_axis)
    return floats(np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew)


def sphere_points(count: int) -> Floats:
    """Evenly spread unit vectors on a Fibonacci spiral, from top to bottom."""
    heights = 1 - (2 * np.arange(count) + 1) / count
    angles = np.arange(count) * np.pi * (3 - np.sqrt(5))
    radii = np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(angles), heights, radii * np.sin(angles)])


def round_corners(points: Floats) -> Floats:
    """One step of Chaikin's corner cutting, keeping both ends."""
    starts, ends = points[:-1], points[1:]
    cuts = np.stack([mix(starts, ends, 0.25), mix(starts, ends, 0.75)], axis=1).reshape(-1, points.shape[1])
    return np.vstack([points[:1], cuts[1:-1], points[-1:]])
