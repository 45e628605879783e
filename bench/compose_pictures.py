"""The last step of scripts/pictures, run in its working folder: compose_pictures.py PROGRAM FOLDER."""

import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageDraw

BACKDROP = (191, 213, 232, 255)
CAPTION_HEIGHT = 20


def in_a_row(panels: dict[str, Image.Image], gap: int = 8) -> Image.Image:
    """Panels of one size, each under its caption."""
    width, height = next(iter(panels.values())).size
    row = Image.new("RGBA", (len(panels) * (width + gap) - gap, height + CAPTION_HEIGHT), "white")
    for index, (caption, panel) in enumerate(panels.items()):
        left = index * (width + gap)
        row.paste(Image.alpha_composite(Image.new("RGBA", panel.size, BACKDROP), panel), (left, CAPTION_HEIGHT))
        ImageDraw.Draw(row).text((left + 4, 4), caption, "black")
    return row.convert("RGB")


def maps_of_a_small_bake(program: str) -> Image.Image:
    subprocess.run([program, "bake", "oak.glb", "-o", "small.json", "--grid", "4", "--tile", "72"], check=True)
    panels = {name: Image.open(f"small.{name}.png") for name in ("diffuse", "normal", "depth")}
    panels["depth"] = panels["depth"].point(lambda value: value * (1 / 257)).convert("L").convert("RGBA")
    panels["depth"].putalpha(panels["diffuse"].getchannel("A"))
    return in_a_row(panels)


def modes_between_few_views(program: str, model: Path) -> Image.Image:
    subprocess.run([program, "bake", model, "-o", "few.json", "--grid", "6", "--tile", "216"], check=True)
    panels = {}
    for mode in ("nearest", "blend", "parallax", "march"):
        view = ["--azimuth", "33", "--elevation", "14", "--size", "216", "--map", "lit"]
        subprocess.run([program, "render", "few.json", "-o", f"{mode}.png", "--mode", mode, *view], check=True)
        panels[mode] = Image.open(f"{mode}.png").convert("RGBA")
    return in_a_row(panels)


def main(program: str, folder: Path) -> None:
    maps_of_a_small_bake(program).save(folder / "atlas.png", optimize=True)
    modes_between_few_views(program, Path(__file__).parents[1] / "samples/well.glb").save(folder / "modes.png")
    above_the_help, down_to_the_stand = (0, 40, 960, 456), (0, 0, 1280, 1460)
    Image.open("forest.png").convert("RGB").crop(above_the_help).save(folder / "forest.jpg", quality=88)
    Image.open("preview.png").convert("RGB").crop(down_to_the_stand).save(folder / "preview.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
