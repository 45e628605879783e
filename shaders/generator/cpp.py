"""The core in C++, so that the program draws exactly what a GPU does. Its search for a surface is in lanes.py."""

import re
import textwrap

from glsl import Function, Parameter, reached_from, vectors_of

NOTICE = "// Generated from shaders/runtime/impostor.glsl by scripts/generate.\n// clang-format off\n#pragma once\n\n"
ENTRY_POINTS = ["impostorCorner", "impostorCorrection", "impostorAlpha", "impostorDither", "impostorLitNormal"]


def operand_start(code: str, end: int) -> int:
    depth = 0
    while depth > 0 or re.match(r"[\w.)\]]", code[end - 1]):
        end -= 1
        depth += (code[end] in ")]") - (code[end] in "([")
    return end


def without_swizzles(code: str) -> str:
    while match := re.search(r"\.([xyzw]{2,4}|[rgba]{2,4})\b", code):
        start = operand_start(code, match.start())
        indices = ", ".join(str("xyzwrgba".index(letter) % 4) for letter in match[1])
        code = f"{code[:start]}swizzle<{indices}>({code[start : match.start()]}){code[match.end() :]}"
    return code


def declaration(parameter: Parameter) -> str:
    is_large = parameter.type in ("mat4", "sampler2D")
    kind = f"{parameter.type}&" if parameter.is_output else f"const {parameter.type}&" if is_large else parameter.type
    return f"{kind} {parameter.name}"


def translate_function(function: Function) -> str:
    parameters = ", ".join(map(declaration, function.parameters))
    return f"{function.type} {function.name}({parameters}) const {{{function.body}\n}}"


def float_literals(code: str) -> str:
    return re.sub(r"\b\d+\.\d+", r"\g<0>F", code)


def core(source: str) -> str:
    code = re.sub(r" *//.*", "", source)
    vectors = "".join(f"vec4 {each.name}{{vectors[ShaderVector::{each.stem}]}};\n" for each in vectors_of(source))
    constants = "".join(f"static constexpr {each}\n" for each in re.findall("^const (.*)", code, re.M))
    functions = "\n\n".join(map(translate_function, reached_from(code, ENTRY_POINTS)))
    textures = sorted(set(re.findall(r"textureLod\((impostor\w+)", functions)))
    body = float_literals(without_swizzles(f"{constants}\n{functions}\n"))
    members = f"ShaderVectors vectors;\nsampler2D {', '.join(textures)};\n{vectors}{body}"
    return (
        f'{NOTICE}#include "runtime/glsl.h"\n#include "runtime/shader_vectors.h"\n\nnamespace impostor::glsl {{\n\n'
        f"// NOLINTBEGIN\nstruct ShaderCore {{\n{textwrap.indent(members, '  ')}}};\n// NOLINTEND\n\n"
        "}  // namespace impostor::glsl\n"
    )


def vector_table(source: str) -> str:
    vectors = vectors_of(source)
    names = "".join(f'    "{each.name}",\n' for each in vectors)
    return (
        f'{NOTICE}#include <glm/glm.hpp>\n\n#include "base/names.h"\n\nnamespace impostor {{\n\n'
        f"enum class ShaderVector {{ {', '.join(each.stem for each in vectors)} }};\n"
        f"inline constexpr std::array<std::string_view, {len(vectors)}> kVectorNames{{\n{names}}};\n"
        "using ShaderVectors = EnumArray<ShaderVector, glm::dvec4, kVectorNames.size()>;\n\n"
        "}  // namespace impostor\n"
    )
