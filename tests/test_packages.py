"""Installed anywhere, it bakes outside the checkout."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.tool import PROGRAM, ROOT, SMALL, TREE, bake, run, snapshot

pytestmark = pytest.mark.native


def output_of(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True, **options).stdout


def check_installation(prefix):
    shutil.copy(TREE, "tree.glb")
    for renderer in ("cpu", "egl", "osmesa"):
        output_of(
            Path(prefix, "bin/impostor").resolve(),
            "bake",
            "tree.glb",
            "-o",
            "theirs/" + renderer,
            "--grid=3",
            "--tile=32",
            "--renderer",
            renderer,
            env={},
        )
        bake(TREE, f"ours/{renderer}.json", renderer=renderer, **SMALL)
    assert snapshot("theirs") == snapshot("ours")
    for path in (
        "impostor/schemas/manifest.schema.json",
        "impostor/shaders/bake/visibility.frag",
        "man/man1/impostor.1",
        "bash-completion/completions/impostor",
        "zsh/vendor-completions/_impostor",
        "doc/impostor/LICENSE",
    ):
        assert Path(prefix, "share", path).stat().st_size > 100
    for page in Path(prefix, "share/doc/impostor").rglob("*.md"):
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_installed_to_another_prefix_with_an_empty_environment():
    output_of("cmake", "--install", PROGRAM.parent, "--prefix", "prefix")
    check_installation("prefix")


@pytest.mark.slow
def test_the_deb_and_the_tarball():
    output_of("cpack", "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", Path.cwd())
    (deb,) = Path().glob("*.deb")
    assert "libhwy1" in output_of("dpkg-deb", "--field", deb, "Depends")
    output_of("apt-get", "install", "--simulate", deb.resolve())
    output_of("dpkg-deb", "--extract", deb, "root")
    check_installation("root/usr")
    output_of("tar", "-xf", *Path().glob("*.tar.gz"), "--one-top-level=unpacked", "--strip-components=1")
    check_installation("unpacked")


@pytest.mark.parametrize(
    "line, expected",
    [
        ("ba", "bake batch"),
        ("bake a.glb --lay", "--layout"),
        ("bake --layout ", "hemi-oct oct azel ring"),
        ("render --map d", "diffuse depth"),
        ("bake tr", ""),
    ],
)
def test_bash_completion(line, expected):
    script = run("--generate", "bash").stdout + '''COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _impostor impostor "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"'''
    assert output_of("bash", "-c", script, "bash", "impostor", *line.split(" ")).strip() == expected


@pytest.mark.full
def test_zsh_completion_in_a_terminal():
    Path("_impostor").write_text(run("--generate", "zsh").stdout)
    script = r"""zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; impostor() { print -r "got: $*" }'
        zpty -w shell $'impostor bak\t--lay\the\t'; zpty -r shell seen '*got: bake*'$'\n'
        print -r $seen; zpty -d shell"""
    assert "got: bake --layout hemi-oct" in output_of("zsh", "-f", "-c", script, timeout=60)


@pytest.mark.full
def test_the_man_page_formats_cleanly():
    Path("impostor.1").write_text(run("--generate", "man").stdout)
    done = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "impostor.1"], capture_output=True, text=True, check=True
    )
    assert done.stderr == ""
    assert "--frame-from MANIFEST" in done.stdout
    assert "--shard I/N" in done.stdout


@pytest.mark.full
def test_the_samples_are_what_their_generator_makes():
    output_of("/usr/bin/python3", "-B", ROOT / "samples/generator", ".")
    for name in ("tree.glb", "well.glb"):
        assert Path(name).stat().st_size < 10**6
        assert bake(name, **SMALL).psnr_against(bake(ROOT / "samples" / name, "committed.json", **SMALL)) > 40
