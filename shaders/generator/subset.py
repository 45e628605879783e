"""Refuses GLSL that a translation would get wrong, since each understands only a part of the language."""

import re

from glsl import HEAD, TYPE, Function, at_own_depth, functions_of

ASSIGNS = r"\s*(?:[-+*/]?=(?!=)|\+\+|--)"
REFUSED = {
    r"/\*|@": "a block comment or an @",
    r"^\s*#": "the preprocessor",
    r"\b(while|do|switch|continue|discard|struct|inout)\b": "this keyword",
    r"%|<<|>>|\^|(?<!&)&(?!&)|(?<!\|)\|(?!\|)": "this operator",
    r"\b(mat[23]|[ibu]vec[234]|uint)\b": "this type",
    rf"\.([xyzw]{{2,4}}|[rgba]{{2,4}})\b{ASSIGNS}": "an assignment to several components at once",
}


class Untranslatable(ValueError):
    def __init__(self, what: str, code: str) -> None:
        super().__init__(f"The translator cannot take {what}: {' '.join(code.split())[:60]}")


def check_function(function: Function) -> None:
    for parameter in function.parameters:
        assignment = re.search(rf"(?<![\w.]){parameter.name}(\.\w+|\[\w+\])*{ASSIGNS}.*", function.body)
        if assignment and not parameter.is_output:
            raise Untranslatable("an assignment to a parameter", assignment[0])
    for declaration in re.finditer(rf"\b{TYPE} \w+", function.body):
        marks = (function.body[place] for place in at_own_depth(function.body, declaration.end(), 1))
        if next(mark for mark in marks if mark in ",;") == ",":
            raise Untranslatable("several declarations in one statement", function.body[declaration.start() :])
    matrices = [each.name for each in function.parameters if each.type == "mat4"]
    for matrix in matrices + re.findall(r"\bmat4 (\w+)", function.body):
        for product in re.findall(rf"\b{matrix} \*.*|\* {matrix}\b(?!\[).*", function.body):
            if not product.startswith("toWorld * vec4("):
                raise Untranslatable("a matrix product other than toWorld * vec4(...)", product)


def check(source: str) -> None:
    code = re.sub(r"//.*", "", source)
    for pattern, what in REFUSED.items():
        if found := re.search(f"({pattern}).*", code, re.M):
            raise Untranslatable(what, found[0])
    for head in re.finditer(r"^\w[^;=\n]*\(", code, re.M):
        if not HEAD.match(code, head.start()):
            raise Untranslatable("a function that starts like this", head[0])
    for function in functions_of(code):
        check_function(function)
