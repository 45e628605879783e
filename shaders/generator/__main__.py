"""Writes all that follows from the GLSL and from Bevy's WESL. With --check, it only fails if any of that is stale."""

import re
import sys
from pathlib import Path

import bevy
import cpp
import hlsl
import lanes
import subset
import wgsl
from glsl import for_any_language, vectors_of

ROOT = Path(__file__).resolve().parents[2]


def with_vector_table(page: str, source: str) -> str:
    rows = "".join(f"| `{each.name}` | {' | '.join(each.components)} |\n" for each in vectors_of(source))
    return re.sub(r"(\| Vector \| x .*\n.*\n)(\|.*\n)*", lambda table: table[1] + rows, page)


def main() -> None:
    source, effects, hooks = [
        (ROOT / f"shaders/runtime/{name}.glsl").read_text() for name in ("impostor", "effects", "hooks")
    ]
    subset.check(source + effects + hooks)
    files = {
        "shaders/runtime/impostor.hlsl": hlsl.core(source),
        "shaders/runtime/impostor.wgsl": wgsl.core(source),
        "shaders/runtime/effects.hlsl": hlsl.translate(for_any_language(effects)),
        "shaders/runtime/effects.wgsl": wgsl.translate(for_any_language(effects)),
        "shaders/runtime/hooks.hlsl": hlsl.translate(hooks),
        "shaders/runtime/hooks.wgsl": wgsl.translate(hooks),
        **{
            f"runtimes/bevy/{name}.wgsl": bevy.translate((ROOT / f"runtimes/bevy/{name}.wesl").read_text())
            for name in ("bevy", "bevy_effects", "bevy_mesh")
        },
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
