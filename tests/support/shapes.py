"""Meshes as dictionaries of glTF attributes, with `indices`."""

import numpy as np

from support.gltf import Gltf

# One view from +Z, so that a card in the XY plane fills the tile's middle.
FRONT = {"layout": "ring", "views": 1, "no_top": True, "tile": 64}
RED, GREEN, BLUE, WHITE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 255]
QUADRANTS = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(8, axis=0).repeat(8, axis=1)
FACE_COLORS = {
    (1, 0, 0): (1, 0, 0),
    (-1, 0, 0): (0, 1, 1),
    (0, 1, 0): (0, 1, 0),
    (0, -1, 0): (1, 0, 1),
    (0, 0, 1): (0, 0, 1),
    (0, 0, -1): (1, 1, 0),
}


def card(center=(0, 0, 0), right=(1, 0, 0), up=(0, 1, 0), **attributes):
    """Faces right x up, and shows its texture upright."""
    center, right, up = (np.array(vector, float) for vector in (center, right, up))
    return {
        "POSITION": [center - right - up, center + right - up, center + right + up, center - right + up],
        "TEXCOORD_0": [(0, 1), (1, 1), (1, 0), (0, 0)],
        "indices": [0, 1, 2, 0, 2, 3],
        **attributes,
    }


def merged(shapes):
    result = {name: np.concatenate([shape[name] for shape in shapes]) for name in shapes[0]}
    starts = np.cumsum([0] + [len(shape["POSITION"]) for shape in shapes])
    result["indices"] = np.concatenate([np.array(shape["indices"]) + start for shape, start in zip(shapes, starts)])
    return result


def box(center=(0, 0, 0), half=(1, 1, 1)):
    """Each face has its own colour, and no normals."""
    faces = []
    for normal, color in FACE_COLORS.items():
        right = np.roll(np.abs(normal), 1)
        faces.append(
            card(
                np.add(center, np.multiply(normal, half)),
                right * half,
                np.cross(normal, right) * half,
                COLOR_0=[color] * 4,
            )
        )
    return merged(faces)


# An F with a stub towards +Z has no symmetry at all. Each part is a centre and a half size.
F_PARTS = [
    ((0, 0, 0), (0.2, 1, 0.2)),
    ((0.65, 0.8, 0), (0.45, 0.2, 0.2)),
    ((0.45, 0.1, 0), (0.25, 0.15, 0.2)),
    ((0, -0.8, 0.5), (0.2, 0.2, 0.3)),
]


def letter_f():
    return merged([box(*part) for part in F_PARTS])


def sphere(rings=48):
    polar, around = np.meshgrid(
        np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, 2 * rings + 1), indexing="ij"
    )
    points = np.stack([np.sin(polar) * np.sin(around), np.cos(polar), np.sin(polar) * np.cos(around)], -1).round(7)
    number = np.arange(polar.size).reshape(polar.shape)
    a, b, c, d = number[:-1, :-1], number[1:, :-1], number[1:, 1:], number[:-1, 1:]
    return {
        "POSITION": points.reshape(-1, 3),
        "NORMAL": points.reshape(-1, 3),
        "indices": np.stack([a, b, c, a, c, d], -1).ravel(),
    }


def plain(shape=None, **node):
    return Gltf().add(shape or box(), **node)


def turn(axis, degrees):
    """A glTF quaternion."""
    half = np.radians(degrees) / 2
    return [*(np.array(axis) / np.linalg.norm(axis) * np.sin(half)), np.cos(half)]


def corner_colors(tile, reach=0.5):
    """Of a front card: top left, top right, bottom left, bottom right."""
    return [tile.color_at((x, y, 0)) for y in (reach, -reach) for x in (-reach, reach)]
