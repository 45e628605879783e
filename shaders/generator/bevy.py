"""Bevy 0.19's shaders from 0.20's: WESL's imports and conditions, in the dialect of naga_oil."""

import re

CONDITIONAL = re.compile(r" *@if\((?P<condition>.*)\)\n(?P<item>(@fragment\n)?fn (.*\n)*?}\n|.*\n)")
RENAMED = {
    "Bevy 0.20": "Bevy 0.19",
    "bevy_pbr::render::": "bevy_pbr::",
    "prepass::bindings": "prepass_bindings",
    "prepass::io": "prepass_io",
    "deferred::functions": "pbr_deferred_functions",
    "package::impostors::impostor_hooks": '"impostors/impostor_hooks.wgsl"',
    ", decompress_vertex}": "}",
    "decompress_vertex(stored, instance)": "stored",
    "pbr.material.flags, pbr.material.alpha_cutoff": "pbr.material",
    "constants::MATERIAL_BIND_GROUP": "#{MATERIAL_BIND_GROUP}",
    "previous_view_uniforms.unjittered_": "previous_view_uniforms.",
}


def with_directives(match: re.Match[str]) -> str:
    flags = match["condition"].split(" && ")
    opening = "".join(f"#ifndef {flag[1:]}\n" if flag.startswith("!") else f"#ifdef {flag}\n" for flag in flags)
    return opening + CONDITIONAL.sub(with_directives, match["item"]) + "#endif\n" * len(flags)


def translate(source: str) -> str:
    """A condition must have a line of its own, and govern a function or one line."""
    for old, new in RENAMED.items():
        source = source.replace(old, new)
    source = re.sub(r"^import (.*);$", r"#import \1", source, flags=re.M)
    return CONDITIONAL.sub(with_directives, source)
