"""Runs the program as a user would."""

import json
import os
import re
import subprocess
from pathlib import Path

from PIL import Image

from support.atlas import Atlas

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("IMPOSTOR", ROOT / "build/impostor")).resolve()
CORPUS = Path(os.environ.get("IMPOSTOR_CORPUS", ROOT / "../shared/corpus")).resolve()
TREE = ROOT / "samples/tree.glb"
WELL = ROOT / "samples/well.glb"
RENDERERS = ("cpu", "egl", "osmesa")
LAYOUTS = ("hemi-oct", "oct", "azel", "ring")
SMALL = {"grid": 3, "tile": 32}

REFERENCE_MODELS = {
    "pine": CORPUS / "trees/evolveduk_pine.glb",
    "broadleaf": CORPUS / "trees/real_tree1_png.glb",
    "palm": CORPUS / "trees/evolveduk_coconut_palm_webp.glb",
    "castle": CORPUS / "props/kaykit_castle/building_castle_blue.gltf",
    "truck": CORPUS / "props/kenney_truck/vehicle-truck-green.glb",
}


def command(*words, **options):
    """`some_flag=True` is `--some-flag`, and `grid=3` is `--grid 3`."""
    line = [str(PROGRAM), *map(str, words)]
    for key, value in options.items():
        if value is not None:
            line += ["--" + key.replace("_", "-")] + ([] if value is True else [str(value)])
    return line


def run(*words, expect=0, env=None, preexec_fn=None, timeout=300, stdin="", **options):
    """Lines of progress are left out of standard error, since they depend on the machine's speed."""
    done = subprocess.run(
        command(*words, **options),
        input=stdin,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        env={**os.environ, **(env or {})},
        preexec_fn=preexec_fn,
    )
    done.stderr = re.sub(r"^impostor: progress: .*\n", "", done.stderr, flags=re.M)
    assert done.returncode == expect, f"exit {done.returncode}: {done.stderr}"
    return done


def report(*words, **options):
    return json.loads(run(*words, "--json", **options).stdout)


def saved(model):
    return model if isinstance(model, (str, Path)) else model.save("model.glb")


def bake(model, output="out/atlas.json", **options):
    run("bake", saved(model), "-o", output, **options)
    return Atlas(output)


def edited(atlas, name, pixels):
    """The bake with one map replaced, as a user may."""
    Image.fromarray(pixels).save(atlas.path.parent / atlas.manifest["maps"][name]["file"])
    del atlas.manifest["maps"][name]["hash"]
    atlas.path.write_text(json.dumps(atlas.manifest))
    return Atlas(atlas.path)


def without_spread(atlas):
    """As the first release baked it."""
    del atlas.manifest["maps"]["spread"]
    atlas.manifest.pop("brightness", None)
    atlas.path.write_text(json.dumps(atlas.manifest))
    return Atlas(atlas.path)


def refused(model, code, *phrases, expect=3, **options):
    """Checks that a bake fails with this code and one line that holds the phrases, and writes nothing."""
    done = run("bake", saved(model), "-o", "refused/atlas.json", expect=expect, **options)
    errors = [line for line in done.stderr.splitlines() if ": warning: " not in line]
    assert len(errors) == 1, done.stderr
    assert errors[0].endswith(f"[{code}]"), done.stderr
    assert all(phrase in errors[0] for phrase in phrases), errors[0]
    assert not list(Path("refused").glob("*"))
    return errors[0]


def warning_codes(model, **options):
    return [warning["code"] for warning in report("inspect", saved(model), **options)["warnings"]]


def box_of(model, **options):
    bounds = report("inspect", saved(model), **options)["bounds"]
    return [[round(value, 4) for value in bounds[end]] for end in ("min", "max")]


def job_list(jobs, path="jobs.json", **defaults):
    Path(path).write_text(json.dumps({"defaults": {**SMALL, **defaults}, "jobs": jobs}))
    return path


def snapshot(folder):
    """Every file under a folder, hidden ones too, with its bytes."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def validate(document, schema):
    import jsonschema

    store = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").glob("*.json")}
    resolver = jsonschema.RefResolver(schema + ".schema.json", store[schema + ".schema.json"], store=store)
    jsonschema.Draft7Validator(store[schema + ".schema.json"], resolver=resolver).validate(document)
