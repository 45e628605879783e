"""Writes all that follows from impostor.glsl and bevy.wesl. With --check, it only fails if any of that is stale."""

import re
import sys
from pathlib import Path

import bevy
import cpp
import hlsl
import lanes
import subset
import wgsl
from glsl import vectors_of

ROOT = Path(__file__).resolve().parents[2]


def with_vector_table(page: str, source: str) -> str:
    rows = "".join(f"| `{each.name}` | {' | '.join(each.components)} |\n" for each in vectors_of(source))
    return re.sub(r"(\| Vector \| x .*\n.*\n)(\|.*\n)*", lambda table: table[1] + rows, page)


def main() -> None:
    source = (ROOT / "shaders/runtime/impostor.glsl").read_text()
    subset.check(source)
    files = {
        "shaders/runtime/impostor.hlsl": hlsl.translate(source),
        "shaders/runtime/impostor.wgsl": wgsl.translate(source),
        "runtimes/bevy/bevy.wgsl": bevy.translate((ROOT / "runtimes/bevy/bevy.wesl").read_text()),
        "src/runtime/shader_core.h": cpp.core(source),
        "src/runtime/pixel_core-inl.h": lanes.core(source),
        "src/runtime/shader_vectors.h": cpp.vector_table(source),
        "docs/drawing.md": with_vector_table((ROOT / "docs/drawing.md").read_text(), source),
    }
    stale = [name for name, text in files.items() if not (ROOT / name).exists() or (ROOT / name).read_text() != text]
    if stale and "--check" in sys.argv:
        sys.exit(f"Run scripts/generate, since these are stale: {', '.join(stale)}")
    for name in stale:
        (ROOT / name).write_text(files[name])


main()
