"""An export's own module in Vite, in webpack and in neither, and the npm package from its tarball."""

import base64
import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.browser import node
from support.exported import export
from support.levels import forest_of
from support.tool import REFERENCE_MODELS, ROOT, SMALL, TREE, WELL, bake, report, run

FULL, SLOW = pytest.mark.full, pytest.mark.slow
PACKAGE = ROOT / "runtimes/threejs/package"
NAME = "Wald é (1)"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    listing = forest_of({"tree": TREE, "well": WELL, "twin": TREE}, 12, 9, folder)
    jobs = json.loads(Path(listing).read_text())
    jobs["defaults"] = {"grid": 6, "tile": 48, "fit": "tight", "screen-size": 48, "no-fit-texels": True, "samples": 4}
    Path(listing).write_text(json.dumps(jobs))
    report("level", listing, "-o", folder / "world", "--for", "threejs", name=NAME)
    return folder / "world"


def game(loader):
    Path("game/node_modules/@types").mkdir(parents=True)
    for package in ("three", "@types/three"):
        Path("game/node_modules", package).symlink_to(ROOT / "node_modules" / package)
    shutil.copy(ROOT / "tests/engines/page/bundled-game.js", "game/main.js")
    shutil.copy(ROOT / "samples/forest/page/snow.js", "game")
    Path("game/package.json").write_text('{"type": "module"}')
    Path("game/load.js").write_text(loader)


def play(bundler):
    return node("tests/engines/drive-bundler.mjs", bundler, "game")


def check_played(found):
    assert found.get("error") is None and found["problems"] == []
    files = {name: base64.b64decode(url.split(",")[1]) for name, url in found["pictures"].items()}
    pictures = {name: np.array(Image.open(io.BytesIO(file)).convert("RGB")) for name, file in files.items()}
    Image.fromarray(np.hstack(list(pictures.values()))).save("game.png")

    def apart(first, second):
        return abs(pictures[first].astype(float) - pictures[second]).mean()

    assert 0 < found["meshCount"] < found["instanceCount"] / 2
    assert (pictures["calm"][..., 1] > 40).mean() > 0.2 and pictures["felled"][..., 1].max() < 10
    assert apart("calm", "blown") > 2
    assert pictures["snowy"][..., 0].mean() > 1.5 * pictures["blown"][..., 0].mean()
    assert apart("blown", "shaken") < 0.5 and apart("shaken", "cloned") < 0.01
    assert all(hit["isRight"] for hit in found["hits"]) and {hit["isMesh"] for hit in found["hits"]} == {True, False}
    shared = [url for url in found["requests"] if url.startswith("http") and url.endswith((".png", ".bin"))]
    assert len(shared) == len(set(shared)) > 1


@FULL
@pytest.mark.parametrize("bundler", ["vite", pytest.param("webpack", marks=SLOW), pytest.param("none", marks=SLOW)])
def test_a_level_s_module_carries_its_files(world, bundler):
    game(f"export {{ default }} from {json.dumps(f'./world/{NAME}.js')};")
    shutil.copytree(world, "game/world")
    check_played(play(bundler))


@FULL
@SLOW
def test_the_package_from_its_tarball(world):
    game(
        "import { loadLevel } from 'impostor-three';\n"
        f"export default (renderer) => loadLevel(encodeURIComponent({json.dumps(NAME + '.json')}), renderer);"
    )
    shutil.copytree(world, "game/public", ignore=shutil.ignore_patterns("*.js", "*.ts"))
    packed = subprocess.run(["npm", "pack", "--json", PACKAGE], capture_output=True, check=True)
    (tarball,) = json.loads(packed.stdout)
    assert run("--version").stdout.split()[1] == tarball["version"]
    shutil.unpack_archive(tarball["filename"], "unpacked", "gztar")
    shutil.move("unpacked/package", "game/node_modules/impostor-three")
    check_played(play("vite"))

    shutil.copytree(world, "game/world")
    Path("game/typed.ts").write_text(
        "import { Scene, WebGLRenderer } from 'three';\nimport { loadImpostor } from 'impostor-three';\n"
        f"import load from {json.dumps(f'./world/{NAME}.js')};\n"
        "const level = await load(new WebGLRenderer());\nlevel.setWind({ x: 1, z: 0 });\n"
        "new Scene().add(level, (await loadImpostor('oak.json', new WebGLRenderer())).createInstances(9));\n"
        "// @ts-expect-error\nlevel.impostor.setMode('best');\n"
    )
    flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2023 --ignoreConfig".split()
    checked = subprocess.run([ROOT / "node_modules/.bin/tsc", *flags, "game/typed.ts"], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


@FULL
def test_the_pine_s_default_export_is_a_small_download():
    export(bake(REFERENCE_MODELS["pine"]), target="threejs")
    assert sum(path.stat().st_size for path in Path("export").iterdir()) <= 2_100_000


def test_the_module_names_each_file_and_leaves_a_user_s_own_alone():
    atlas = bake(TREE, **SMALL)
    exported = export(atlas, target="threejs", name='a"#%', near_mesh=TREE)
    text = Path('export/a"#%.js').read_text()
    assert 'new URL("./a\\"%23%25.json", import.meta.url)' in text
    fetched = [entry["name"] for entry in exported.manifest["files"] if not entry["name"].endswith((".js", ".ts"))]
    assert [name for name in fetched if json.dumps(name) not in text] == ['a"#%.card.glb']

    for mine in ("oak.js", "impostor.d.ts"):
        Path("mine").mkdir(exist_ok=True)
        Path("mine", mine).write_text("export const mine = 1;")
        assert mine in run("export", atlas.path, "-o", "mine", "--for", "threejs", name="oak", expect=2).stderr
        assert Path("mine", mine).read_text() == "export const mine = 1;"
        Path("mine", mine).unlink()

    export(atlas, "same", "threejs", name="Impostor")
    assert Path("same/Impostor.entry.js").exists() and not Path("same/Impostor.js").exists()
