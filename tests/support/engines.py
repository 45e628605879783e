"""The same shots in every engine. Each function returns a picture for each shot: sRGB times coverage, and coverage."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support.atlas import srgb_decode, srgb_encode
from support.browser import in_browser
from support.reference import picture_of
from support.tool import ROOT

GODOT_RENDERERS = ("forward_plus", "mobile", "gl_compatibility")
# With fewer workers, the Mobile renderer can deadlock as it loads meshes (godotengine/godot#123060).
GODOT_PROJECT = "config_version=5\n[threading]\nworker_pool/max_threads=8\n"


def direction_at(azimuth, elevation):
    azimuth, elevation = np.radians([azimuth, elevation])
    return np.array([np.sin(azimuth) * np.cos(elevation), np.sin(elevation), np.cos(azimuth) * np.cos(elevation)])


class Staging:
    """One yawed and scaled instance, away from the origin. Angles are in the model's own space."""

    YAW, SCALE, POSITION = 70, 2, np.array([5.0, 0, 3])

    def __init__(self, frame, /, **placement):
        cosine, sine = np.cos(np.radians(self.YAW)), np.sin(np.radians(self.YAW))
        self.turn = np.array([[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]])
        self.center = self.POSITION + self.SCALE * self.turn @ frame["center"]
        self.radius = self.SCALE * frame["radius"]
        self.placement = {
            "position": list(self.POSITION),
            "yaw": np.radians(self.YAW),
            "scale": self.SCALE,
            **placement,
        }

    def shot(self, view, sun=None, distance=4, aim=(0, 0), **changes):
        """`aim` moves the camera to the right and forwards. It, `distance` and `fade` are in radii."""
        direction = self.turn @ direction_at(*view)
        right = np.cross([0, 1, 0], direction) / np.hypot(direction[0], direction[2])
        target = self.center + self.radius * (aim[0] * right - aim[1] * direction)
        elsewhere = {**self.placement, "position": list(self.POSITION + [0, 50 * self.radius, 0]), "yaw": 0}
        fade = changes.pop("fade", None)
        return {
            **{"size": 128, "samples": 4, "width": 2 * self.radius, "fov": None, "shadows": False, "wall": False},
            "eye": list(target + distance * self.radius * direction),
            "target": list(target),
            "ambient": 0.3 if sun else 1,
            "sunlight": 0.9 if sun else 0,
            "sun": list(self.turn @ direction_at(*(sun or view))),
            "placements": [elsewhere, self.placement] if changes.get("batched") else [self.placement],
            "batched": False,
            "fade": fade and [self.radius * end for end in fade],
            **changes,
        }


def on_both_backgrounds(shots):
    listed = [{**shot, "background": shade} for shot in shots.values() for shade in (0, 1)]
    return [{**shot, "file": f"shot{index}.png"} for index, shot in enumerate(listed)]


def pictures_of(names, images, in_srgb=False):
    """From linear images on black and on white. `in_srgb` is for an engine that averages its samples after encoding."""
    pictures = {}
    for name, black, white in zip(names, images[::2], images[1::2]):
        black, white = (srgb_encode(each) if in_srgb else each for each in (black, white))
        picture = np.dstack([black, np.clip(1 - (white - black).mean(axis=-1), 0, 1)])
        pictures[name] = picture if in_srgb else picture_of(picture)
    return pictures


def read_pngs(folder, listed):
    return [srgb_decode(np.array(Image.open(Path(folder) / shot["file"]).convert("RGB")) / 255) for shot in listed]


def save_sheet(rows, path, side=128):
    """Pictures over a sky, for people to look at."""

    def cell(picture):
        shown = np.uint8(255 * np.clip(picture[..., :3] + (1 - picture[..., 3:]) * [0.75, 0.84, 0.91], 0, 1))
        return np.array(Image.fromarray(shown).resize((side, side), Image.NEAREST))

    Image.fromarray(np.vstack([np.hstack([cell(picture) for picture in row]) for row in rows])).save(path)


def in_threejs(manifest, shots, package="three", back_end="classic", hidden=None, seen=None):
    listed = [{**shot, "file": {"write": shot["file"] + ".bin"}} for shot in on_both_backgrounds(shots)]
    files = {"module": {"read": Path(manifest).parent / "impostor.js"}, "manifest": {"read": manifest}}
    argument = {**files, "shots": listed, "backEnd": back_end, "hidden": hidden}
    build = f"{package}/{'module' if back_end == 'classic' else 'webgpu'}"
    result = in_browser("tests/engines/page/shots.mjs", "drawShots", argument, build)
    if seen is not None:
        seen.update(result)
    images = [np.fromfile(shot["file"]["write"], np.float16).reshape(shot["size"], -1, 4) for shot in listed]
    return pictures_of(shots, [image[:: 1 if back_end == "webgpu" else -1, :, :3].astype(float) for image in images])


def without_errors(*command, timeout=900):
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, env={**os.environ, "NO_COLOR": "1"})
    output = done.stdout + done.stderr
    assert done.returncode == 0 and not re.search(r"\bERROR\b|^warning|leaked", output, re.M), re.sub(
        r"(?m)^.*\x1b.*\n", "", output
    )[:3000]
    return output


def run_godot(project, script, renderer):
    shutil.copytree(ROOT / "tests/engines/godot4", project, dirs_exist_ok=True)
    if not Path(project, ".godot").exists():
        without_errors(ROOT / "scripts/godot", project, "--headless", "--import")
    output = without_errors(ROOT / "scripts/godot", project, "--rendering-method", renderer, "-s", script, timeout=400)
    assert dict(zip(GODOT_RENDERERS, ("Forward+", "Forward Mobile", "Compatibility")))[renderer] in output
    return output


def in_godot(manifest, shots, renderer, script="shots.gd"):
    """The export's folder must be a subfolder, as users have it."""
    manifest, listed = Path(manifest), on_both_backgrounds(shots)
    project = manifest.parents[1]
    job = {"scene": f"{manifest.parent.name}/{manifest.stem}.tscn", "shots": listed}
    (project / "job.json").write_text(json.dumps(job))
    (project / "project.godot").write_text(GODOT_PROJECT)
    run_godot(project, script, renderer)
    return pictures_of(shots, read_pngs(project, listed), renderer == "gl_compatibility")


def bevy_crate(version):
    crate = Path("crate")
    shutil.copytree(ROOT / "samples/bevy", crate, dirs_exist_ok=True)
    shutil.copytree(ROOT / "tests/engines/bevy", crate / "examples", dirs_exist_ok=True)
    text = (crate / "Cargo.toml").read_text()
    (crate / "Cargo.toml").write_text(re.sub(r'(bevy\]\nversion = ").*"', rf'\g<1>{version}"', text))
    return crate


def check_with_clippy(crate, *targets):
    """Each example compiles only with the exports that it names."""
    without_errors(ROOT / "scripts/bevy", crate, "clippy", "--quiet", *targets, "--", "-D", "warnings", timeout=3000)


def without_sheen(images, listed):
    """Bevy has any material reflect 4% of the ambient light, which `render` leaves out."""
    coverages = [1 - (white - black) for black, white in zip(images[::2], images[1::2]) for _ in range(2)]
    return [image - 0.04 * shot["ambient"] * coverage for image, shot, coverage in zip(images, listed, coverages)]


def in_bevy(crate, shots, example="shots"):
    """For `shots` the crate must hold an export named `subject` and a pack named `level`, and for `level` one named
    `forest`. For `effects` it holds `single`, `pack` and `level`."""
    listed = on_both_backgrounds(shots)
    (crate / "job.json").write_text(json.dumps({"shots": listed}))
    without_errors(ROOT / "scripts/bevy", crate, "run", "--quiet", "--example", example, timeout=3000)
    return pictures_of(shots, without_sheen(read_pngs(crate, listed), listed))
