"""Tiling surface textures. Colours are sRGB, from 0 to 255."""

import numpy as np
from PIL import Image

from vectors import Floats, Random, floats, mix, unit


def to_image(pixels: Floats, step: int = 3) -> Image.Image:
    """Rounds to multiples of `step`, which is hard to see and makes the PNG much smaller."""
    return Image.fromarray(np.clip(np.round(pixels / step) * step, 0, 255).astype(np.uint8))


def tiling_noise(random: Random, size: int, cycles_u: float, cycles_v: float) -> Floats:
    """Smooth noise with a standard deviation of 1 and up to about so many waves across the image."""
    cycles = np.fft.fftfreq(size, 1 / size)
    low_pass = np.exp(-(cycles[None] / cycles_u)**2 - (cycles[:, None] / cycles_v)**2)
    noise = np.fft.ifft2(np.fft.fft2(random.normal(size=(size, size))) * low_pass).real
    return floats((noise - noise.mean()) / noise.std())


def normal_map(heights: Floats) -> Image.Image:
    """Heights are in texels. Green points up the image, as glTF requires."""
    slope_right = (np.roll(heights, -1, axis=1) - np.roll(heights, 1, axis=1)) / 2
    slope_up = (np.roll(heights, 1, axis=0) - np.roll(heights, -1, axis=0)) / 2
    normals = unit(np.dstack([-slope_right, -slope_up, np.ones_like(heights)]))
    return to_image(127.5 + 127.5 * normals, step=8)


def bark_textures(random: Random) -> tuple[Image.Image, Image.Image]:
    """The colour and normal map of bark, with furrows along v."""
    size = 256
    waves = tiling_noise(random, size, 11, 2.4) + 0.2 * tiling_noise(random, size, 20, 14)
    ridges = np.tanh(1.2 * np.abs(waves))  # A furrow runs wherever the waves cross zero.
    heights = ridges + 0.07 * tiling_noise(random, size, 40, 22)
    colours = mix((66, 50, 38), (154, 134, 108), heights)
    lichen = 0.3 * tiling_noise(random, size, 4, 4) * ridges
    return to_image(mix(colours, (146, 152, 116), lichen), step=4), normal_map(3.5 * heights)


def wood_texture(random: Random) -> Image.Image:
    """Weathered timber with its grain along v."""
    grain = 0.16 * tiling_noise(random, 256, 60, 3) + 0.1 * tiling_noise(random, 256, 8, 2)
    return to_image(mix((104, 70, 42), (182, 138, 92), 0.55 + grain))


def stone_texture(random: Random) -> Image.Image:
    """A pale mottle, to be tinted by vertex colours."""
    mottle = 0.15 * tiling_noise(random, 128, 7, 7) + 0.1 * tiling_noise(random, 128, 40, 40)
    return to_image(mix((168, 166, 160), (244, 240, 232), 0.55 + mottle))
