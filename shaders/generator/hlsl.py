"""The core in HLSL. A matrix of vectors holds them as rows, and `toWorld` is a matrix for mul()."""

import re

from glsl import outside_comments, renamed, rewrite_calls, with_preamble

PREAMBLE = """\
// Draws an impostor as `impostor render` does. Shader Model 4 or newer; docs/drawing.md explains each step.
// Declare its inputs before it: each vector as a float4, each texture as a Texture2D, and a trilinear
// SamplerState impostorSampler.
"""
NAMES = {
    **{f"vec{size}": f"float{size}" for size in (2, 3, 4)},
    "mat4": "float4x4",
    "sampler2D": "Texture2D",
    "mix": "lerp",
    "fract": "frac",
    "atan": "atan2",
    "inversesqrt": "rsqrt",
}


def constructor(name: str, arguments: list[str]) -> str:
    if len(arguments) > 1:
        return f"{name}({','.join(arguments)})"
    return f"({name}){arguments[0]}" if re.fullmatch(r"[\w.]+", arguments[0]) else f"({name})({arguments[0]})"


def translate_code(code: str) -> str:
    code = rewrite_calls(code, r"toWorld \* vec4", lambda _, parts: f"mul(toWorld, vec4({','.join(parts)}))")
    code = code.replace("toWorld[", "transpose(toWorld)[")
    code = rewrite_calls(code, "textureLod", lambda _, parts: "{}.SampleLevel(impostorSampler,{},{})".format(*parts))
    code = rewrite_calls(code, "vec[234]", constructor)
    return renamed(re.sub("^const ", "static const ", code, flags=re.M), NAMES)


def translate(source: str) -> str:
    return outside_comments(source, translate_code)


def core(source: str) -> str:
    return translate(with_preamble(source, PREAMBLE))
