"""What users' programs rely on: flags, defaults, JSON keys and shader entry points. Run it to freeze a release's."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from support.tool import ROOT, report, run

ENTRY_POINTS = "Eye|CardPoint|Draw|Sample|Dither|ChooseViews"


def options_of(command):
    """Each flag's default, and its words if it is a choice."""
    entries = re.findall(r"^  (-.*?)(?:  +|\n +)(?:.*?)(?: \[(.*)\])?$", run(command, "--help").stdout, re.M)
    return {
        flag: {"default": default, "words": sorted(spec.split()[-1].split("|")) if "|" in spec else []}
        for spec, default in entries
        for flag in re.findall(r"(?<!\S)--?[a-z][a-z-]*", spec)
    }


def key_paths(value, path=""):
    """Such as ".outputs[].hash: str"."""
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in key_paths(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path + "[]")}
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def documents(frozen):
    """One of each kind of report and manifest."""
    shutil.copytree(frozen, "given")
    model, atlas = "given/model.obj", "new/a.json"
    Path("list.json").write_text(
        json.dumps({"jobs": [{"model": model, "output": "new/b", "grid": 2, "exports": [{"output": "web"}]}]})
    )
    small = {"grid": 3, "tile": 16, "screen_size": 16, "maps": "diffuse,normal,depth,orm,emissive"}
    return {
        "bake": report("bake", model, "-o", atlas, optimize=True, min_psnr=1, **small),
        "batch": report("batch", "list.json"),
        "inspect": report("inspect", ROOT / "samples/well.glb"),
        "render": report("render", atlas, "-o", "a.png"),
        "check": report("check", atlas, model, screen_size=16),
        "export": report("export", atlas, "-o", "generic", alpha="test"),
        "preview": report("preview", atlas, "-o", "a.html"),
        "doctor": report("doctor"),
        "failure": report("bake", "missing.glb", "-o", atlas, expect=3),
        "manifest": json.loads(Path(atlas).read_text()),
        "export manifest": json.loads(Path("generic/a.json").read_text()),
    }


def entry_points(root=ROOT):
    found = {}
    for path in (root / "shaders/runtime").glob("impostor.*"):
        heads = re.findall(rf"^(\w+ impostor(?:{ENTRY_POINTS})\([^{{]*)\{{", path.read_text(), re.M)
        found[path.suffix[1:]] = sorted(" ".join(head.split()) for head in heads)
    return found


if __name__ == "__main__":  # Takes the release's checkout, and IMPOSTOR must be its program.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        keys = {kind: sorted(key_paths(each)) for kind, each in documents(ROOT / "tests/frozen/v1").items()}
    options = {command: options_of(command) for command in re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.M)}
    print(json.dumps({"options": options, "keys": keys, "entryPoints": entry_points(Path(sys.argv[1]))}, indent=1))
