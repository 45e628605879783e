"""Reads the GLSL core. Translations rewrite its text in place, so that they keep its layout and comments."""

import re
from dataclasses import dataclass
from typing import Callable, Iterator

TYPE = r"(?:void|bool|int|float|vec[234]|mat4|sampler2D)"
HEAD = re.compile(rf"^({TYPE}) (\w+)\(([^)]*)\) \{{", re.M)


@dataclass
class Parameter:
    is_output: bool
    type: str
    name: str


@dataclass
class Function:
    type: str
    name: str
    parameters: list[Parameter]
    body: str


@dataclass
class Vector:
    name: str
    components: list[str]

    @property
    def stem(self) -> str:
        return self.name.removeprefix("impostor")


def vectors_of(source: str) -> list[Vector]:
    """The rows of the table in the core's first comment."""
    rows = re.findall(r"^//   (impostor\w+) +\|(.*)$", source, re.M)
    return [Vector(name, [cell.strip() for cell in cells.split("|")]) for name, cells in rows]


def outside_comments(text: str, change: Callable[[str], str]) -> str:
    comments: list[str] = re.findall(r"//.*", text)
    return re.sub("@", lambda _: comments.pop(0), change(re.sub(r"//.*", "@", text)))


def at_own_depth(text: str, start: int, step: int) -> Iterator[int]:
    """Places from `start` that are in no bracket of their own, ending with the bracket that encloses them."""
    opening, closing = ("([", ")]")[::step]
    depth = 0
    for place in range(start, len(text) if step > 0 else -1, step):
        depth += (text[place] in opening) - (text[place] in closing)
        if depth < 0 or (depth == 0 and text[place] not in closing):
            yield place
        if depth < 0:
            return


def arguments_at(text: str, start: int) -> tuple[list[str], int]:
    """Of a call whose bracket opens just before `start`, and the place after it closes."""
    ends = [place for place in at_own_depth(text, start, 1) if text[place] in ",)"]
    return [text[before + 1 : end] for before, end in zip([start - 1] + ends, ends)], ends[-1] + 1


def rewrite_calls(text: str, name: str, rewrite: Callable[[str, list[str]], str]) -> str:
    for match in reversed(list(re.finditer(rf"\b({name})\(", text))):
        arguments, end = arguments_at(text, match.end())
        text = text[: match.start()] + rewrite(match[1], arguments) + text[end:]
    return text


def renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.])[A-Za-z]\w*", lambda word: names.get(word[0], word[0]), text)


def function_at(head: re.Match[str]) -> tuple[Function, int]:
    words = [parameter.split() for parameter in head[3].split(",") if parameter.strip()]
    end = head.string.index("\n}", head.end())
    parameters = [Parameter("out" in each[:-2], each[-2], each[-1]) for each in words]
    return Function(head[1], head[2], parameters, head.string[head.end() : end]), end + 2


def functions_of(text: str) -> list[Function]:
    return [function_at(head)[0] for head in HEAD.finditer(text)]


def reached_from(text: str, entry_points: list[str]) -> list[Function]:
    """Those functions and all that they call, in the order of the text, in which a caller comes later."""
    wanted, found = set(entry_points), []
    for function in reversed(functions_of(text)):
        if function.name in wanted:
            wanted.update(re.findall(r"(\w+)\(", function.body))
            found.append(function)
    return found[::-1]


def rewrite_functions(text: str, rewrite: Callable[[Function], str]) -> str:
    for head in reversed(list(HEAD.finditer(text))):
        function, end = function_at(head)
        text = text[: head.start()] + rewrite(function) + text[end:]
    return text


def with_preamble(source: str, preamble: str) -> str:
    """In place of the first paragraph, which tells of GLSL."""
    return "// Generated from impostor.glsl by scripts/generate.\n" + preamble + source[source.index("//\n") :]


def for_any_language(effects: str) -> str:
    return "// Generated from effects.glsl by scripts/generate.\n" + re.sub(r" GLSL ES .*", "", effects, count=1)
