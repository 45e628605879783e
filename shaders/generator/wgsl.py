"""The core in WGSL, which has no ternary operator and no output parameters."""

import re

from glsl import (
    TYPE,
    Function,
    at_own_depth,
    functions_of,
    outside_comments,
    renamed,
    rewrite_calls,
    rewrite_functions,
    vectors_of,
    with_preamble,
)

PREAMBLE = """\
// Draws an impostor as `impostor render` does. docs/drawing.md explains each step.
// Declare its inputs beside it: var<uniform> impostor: ImpostorParameters, each texture as a texture_2d<f32>, and a
// trilinear sampler impostorSampler.
"""
NAMES = {
    **{f"vec{size}": f"vec{size}f" for size in (2, 3, 4)},
    "float": "f32",
    "int": "i32",
    "mat4": "mat4x4f",
    "sampler2D": "texture_2d<f32>",
    "atan": "atan2",
    "inversesqrt": "inverseSqrt",
}
# Entry points that return their outputs in a struct: its name, and the field for what GLSL returns.
STRUCTS = {
    "impostorChooseViews": ("ImpostorViews", ""),
    "impostorCardRays": ("ImpostorRays", ""),
    "impostorCorner": ("ImpostorCorner", ""),
    "impostorTrace": ("ImpostorTraced", "taps"),
    "impostorFind": ("ImpostorFound", "taps"),
    "impostorDraw": ("ImpostorSurface", "taps"),
}


def starts_expression(code: str, place: int) -> bool:
    is_assignment = code[place] == "=" and code[place - 1] not in "=!<>" and code[place + 1] != "="
    return is_assignment or code[place] in "(,?:" or code.endswith("return", 0, place + 1)


def without_ternaries(code: str) -> str:
    while (mark := code.rfind("?")) >= 0:
        start = next(place for place in at_own_depth(code, mark - 1, -1) if starts_expression(code, place)) + 1
        colon, end = [place for place in at_own_depth(code, mark + 1, 1) if code[place] in ":),;"][:2]
        test, yes, no = code[start:mark], code[mark + 1 : colon], code[colon + 1 : end]
        space = test[: len(test) - len(test.lstrip())]
        code = f"{code[:start]}{space}select({no.strip()}, {yes.strip()}, {test.strip()}){code[end:]}"
    return code


def with_declarations(body: str) -> str:
    def declare(match: re.Match[str]) -> str:
        kind, name, follower = match.groups()
        if follower == ";":
            return f"var {name}: {kind};"
        changes = re.search(rf"&{name}\b|(?<![\w.]){name}(\.\w+|\[\d\])?( [-+*/]?= |\+\+)", body[match.end() :])
        return f"{'var' if changes else 'let'} {name} ="

    return re.sub(rf"\b({TYPE}) (\w+)( =|;)", declare, body)


def with_pointers(function: Function, outputs: dict[str, list[bool]]) -> str:
    def call(name: str, arguments: list[str]) -> str:
        marked = [re.sub(r"^\s*", r"\g<0>&", each) if out else each for each, out in zip(arguments, outputs[name])]
        return f"{inner_name(name)}({','.join(marked)})"

    pointers = {each.name: f"(*{each.name})" for each in function.parameters if each.is_output}
    body = renamed(rewrite_calls(function.body, "|".join(outputs), call), pointers)
    return re.sub(r"&\(\*(\w+)\)", r"\1", body)


def inner_name(name: str) -> str:
    return name + "Into" * (name in STRUCTS)


def returning_a_struct(function: Function) -> str:
    struct, result = STRUCTS[function.name]
    outputs = [(each.name, each.type) for each in function.parameters if each.is_output]
    fields = "".join(f"  {name}: {kind},\n" for name, kind in outputs + [(result, function.type)] if name)
    inputs = ", ".join(f"{each.name}: {each.type}" for each in function.parameters if not each.is_output)
    arguments = ", ".join("&" * each.is_output + each.name for each in function.parameters)
    return (
        f"\n\nstruct {struct} {{\n{fields}}}\n\nfn {function.name}({inputs}) -> {struct} {{\n"
        + "".join(f"  var {name}: {kind};\n" for name, kind in outputs)
        + f"  {f'let {result} = ' if result else ''}{inner_name(function.name)}({arguments});\n"
        + f"  return {struct}({', '.join(name for name, _ in outputs + [(result, '')] if name)});\n}}"
    )


def translate_function(function: Function, outputs: dict[str, list[bool]]) -> str:
    body = with_declarations(without_ternaries(with_pointers(function, outputs)))
    body = rewrite_calls(body, "if", lambda _, test: f"if ({test[0]})#")
    body = re.sub(r"#\s+([^{\s][^;]*;)", r" { \1 }", body).replace("#", "")
    parameters = ", ".join(
        f"{each.name}: {f'ptr<function, {each.type}>' if each.is_output else each.type}" for each in function.parameters
    )
    result = "" if function.type == "void" else f" -> {function.type}"
    text = f"fn {inner_name(function.name)}({parameters}){result} {{{body}\n}}"
    return text + returning_a_struct(function) if function.name in STRUCTS else text


def translate_code(code: str) -> str:
    outputs = {each.name: [one.is_output for one in each.parameters] for each in functions_of(code)}
    code = rewrite_functions(code.replace("if (", "if("), lambda function: translate_function(function, outputs))
    code = rewrite_calls(
        code, "textureLod", lambda _, parts: "textureSampleLevel({}, impostorSampler,{},{})".format(*parts)
    )
    return renamed(re.sub(rf"^const ({TYPE}) (\w+)", r"const \2: \1", code, flags=re.M), NAMES)


def translate(source: str) -> str:
    return outside_comments(source, translate_code)


def core(source: str) -> str:
    fields = {vector.name: vector.stem[0].lower() + vector.stem[1:] for vector in vectors_of(source)}
    struct = "struct ImpostorParameters {\n" + "".join(f"  {field}: vec4f,\n" for field in fields.values()) + "}\n\n"

    def with_parameters(code: str) -> str:
        code = translate_code(code).replace("\nconst ", f"\n{struct}const ", 1)
        return renamed(code, {name: f"impostor.{field}" for name, field in fields.items()})

    return outside_comments(with_preamble(source, PREAMBLE), with_parameters)
