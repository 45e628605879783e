"""Pictures from tests/engines/page/game-stage.mjs."""

import numpy as np
from PIL import Image

from support.browser import in_browser

SIZE = 192
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def on_stage(module, function, entry, three="three/module", **more):
    """Returns linear, premultiplied pictures by name, and all else that the page found. It leaves them in stage.png."""
    argument = {"entry": {"read": entry}, "usesNodes": "webgpu" in three, "output": {"write": "stage.bin"}, **more}
    facts = in_browser(f"tests/engines/page/{module}", function, argument, three)
    stack = np.fromfile("stage.bin", np.float16).reshape(-1, SIZE, SIZE, 4).astype(float)
    stack = stack if facts["topFirst"] else stack[:, ::-1]
    shown = list((stack[..., :3] + [0.1, 0.15, 0.25] * (1 - stack[..., 3:].clip(0, 1))).clip(0, 1) ** (1 / 2.2))
    shown += [np.zeros_like(shown[0])] * (-len(shown) % 8)
    sheet = np.vstack([np.hstack(shown[start : start + 8]) for start in range(0, len(shown), 8)])
    Image.fromarray((255 * sheet).astype(np.uint8)).save("stage.png")
    return dict(zip(facts["names"], stack)), facts


def area(picture):
    return picture[..., 3].sum()


def brightness(picture):
    return (picture[..., :3] @ LUMINANCE).sum() / area(picture)


def middle(weights):
    """As x and y, in pixels from the top left."""
    return np.array([(weights * place).sum() / weights.sum() for place in np.indices(weights.shape)[::-1]])


def overlap(first, second):
    return np.minimum(first, second).sum() / np.maximum(first, second).sum()
