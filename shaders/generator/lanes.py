"""The core's work for a pixel in C++, with a pixel in each vector lane. As on a GPU, a branch runs under a mask."""

import itertools
import re
import textwrap

from cpp import NOTICE, float_literals, without_swizzles
from glsl import TYPE, Function, arguments_at, reached_from, rewrite_calls, vectors_of
from subset import Untranslatable
from wgsl import without_ternaries

ENTRY_POINTS = ["impostorTrace", "impostorMeanNormal"]
TYPES = {"bool": "Lanes", "float": "Float", "vec2": "Vec2", "vec3": "Vec3", "vec4": "Vec4", "mat4": "Mat4"}


def with_lane_types(code: str) -> str:
    return re.sub(rf"\b({'|'.join(TYPES)})\b", lambda word: TYPES[word[0]], code)


def expression(code: str, mask: str) -> str:
    code = without_swizzles(without_ternaries(f"({' '.join(code.split())})"))[1:-1]
    code = re.sub(r"\.([xyzwrgba])\b", lambda letter: f"[{'xyzwrgba'.index(letter[1]) % 4}]", code)
    code = rewrite_calls(code, r"impostor\w+", lambda name, given: f"{name}({mask}, {','.join(given)})")
    return with_lane_types(float_literals(code))


def indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


class Body:
    """Translates statements as it reads them. `live` holds the lanes that have not returned."""

    def __init__(self, function: Function) -> None:
        self.rest = function.body.strip()
        self.outputs = {parameter.name for parameter in function.parameters if parameter.is_output}
        self.returns_early = False
        self.loop = ""
        self.masks: list[str] = []  # Of the blocks that the reader is in, outermost first.
        self.stale: set[str] = set()  # Masks that still hold lanes which have returned, or left their loop.
        self.numbers = itertools.count(1)

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.match(pattern, self.rest)
        if match:
            self.rest = self.rest[match.end() :].lstrip()
        return match

    def statements(self, mask: str) -> list[str]:
        lines = []
        while self.rest and not self.take(r"\}"):
            lines += self.statement(mask)
        return lines

    def block(self, mask: str) -> list[str]:
        self.masks.append(mask)
        lines = indented(self.statement(mask))
        self.masks.pop()
        return lines

    def statement(self, mask: str) -> list[str]:
        if mask in self.stale:
            raise Untranslatable("more of a branch after a return or a break within it", self.rest)
        if self.take(r"\{"):
            return self.statements(mask)
        if self.take(r"if \("):
            return self.branch(mask)
        if not self.loop and (head := self.take(r"for \(int .*\) (?=\{)")):
            loop = self.loop = f"looping{next(self.numbers)}"
            lines = [f"Lanes {loop} = {mask};", head[0] + "{", *self.block(loop), "}"]
            self.loop = ""
            return lines
        if self.loop and self.take("break;"):
            self.stale.update(self.masks[self.masks.index(self.loop) + 1 :])
            return [f"{self.loop} = {self.loop} && !{mask};", f"if (!any({self.loop})) break;"]
        if not self.loop and (value := self.take("return ([^;]*);")):
            self.stale.update(self.masks)
            return self.leave(expression(value[1], mask), mask)
        if declared := self.take(rf"({TYPE}) (\w+)(?: = ([^;]*))?;"):
            start = f" = {expression(declared[3], mask)}" if declared[3] else "{}"
            return [f"{TYPES[declared[1]]} {declared[2]}{start};"]
        if assigned := self.take(r"(\w+) ([-+*/]?)= ([^;]*);"):
            name, operator, value_text = assigned[1], assigned[2], expression(assigned[3], mask)
            new = f"{name} {operator} ({value_text})" if operator else value_text
            is_masked = mask != "live" or name in self.outputs
            return [f"{name} = select({name}, {new}, {mask});" if is_masked else f"{name} = {new};"]
        raise Untranslatable("this in lanes", self.rest)

    def branch(self, mask: str) -> list[str]:
        (condition,), end = arguments_at(self.rest, 0)
        self.rest = self.rest[end:].lstrip()
        number = next(self.numbers)
        taken, other = f"taken{number}", f"other{number}"
        lines = [f"const Lanes {taken} = {mask} && ({expression(condition, mask)});"]
        lines += [f"if (any({taken})) {{", *self.block(taken), "}"]
        if self.take("else"):
            lines += [f"if (const Lanes {other} = {mask} && !{taken}; any({other})) {{"]
            lines += [*self.block(other), "}"]
        return lines

    def leave(self, value: str, mask: str) -> list[str]:
        if mask == "live":
            return [f"return select(result, {value}, live);" if self.returns_early else f"return {value};"]
        self.returns_early = True
        return [
            f"result = select(result, {value}, {mask});",
            f"live = live && !{mask};",
            "if (!any(live)) return result;",
        ]


def translate_function(function: Function) -> str:
    body = Body(function)
    lines = body.statements("live")
    if body.returns_early:
        lines.insert(0, f"{TYPES[function.type]} result{{}};")
    parameters = "".join(
        f", {TYPES[each.type]}& {each.name}" if each.is_output else f", const {TYPES[each.type]}& {each.name}"
        for each in function.parameters
    )
    head = f"{TYPES[function.type]} {function.name}([[maybe_unused]] Lanes live{parameters}) const {{"
    return "\n".join([head, *indented(lines), "}\n"])


def core(source: str) -> str:
    code = re.sub(r" *//.*", "", source)
    functions = "\n".join(map(translate_function, reached_from(code, ENTRY_POINTS)))
    constants = [(each.name, f"broadcast(vectors[ShaderVector::{each.stem}])") for each in vectors_of(source)]
    constants += [(name, expression(value, "")) for name, value in re.findall(r"^const vec4 (\w+) = (.*);", code, re.M)]
    constants = [(name, value) for name, value in constants if name in functions]
    numbers = re.findall(r"^const float (\w+) = (.*);", code, re.M)
    textures = sorted(set(re.findall(r"textureLod\((impostor\w+)", functions)))
    fields = [f"const BoundLevels& {name};" for name in textures] + [f"Vec4 {name};" for name, _ in constants]
    fields += [f"static constexpr float {name} = {value}F;" for name, value in numbers if name in functions]
    parameters = "".join(f", const BoundLevels& {name}" for name in textures)
    starts = ",\n      ".join(f"{name}({value})" for name, value in [*zip(textures, textures), *constants])
    constructor = f"PixelCore(const ShaderVectors& vectors{parameters})\n    : {starts} {{}}"
    members = "\n".join([*fields, "", constructor, "", functions])
    return (
        NOTICE.replace("#pragma once", "// It is included once for each instruction set.")
        + '#include "runtime/glsl_lanes-inl.h"\n\n'
        + "HWY_BEFORE_NAMESPACE();\nnamespace impostor::HWY_NAMESPACE::glsl {\n\n"
        + f"// NOLINTBEGIN\nstruct PixelCore {{\n{textwrap.indent(members, '  ')}}};\n// NOLINTEND\n\n"
        + "}  // namespace impostor::HWY_NAMESPACE::glsl\nHWY_AFTER_NAMESPACE();\n"
    )
