"""The shader translator gives what the GLSL means, or refuses it."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from support.tool import ROOT

sys.path.insert(0, str(ROOT / "shaders/generator"))
import cpp  # noqa: E402
import lanes  # noqa: E402
import subset  # noqa: E402
import wgsl  # noqa: E402
from glsl import functions_of  # noqa: E402

# Eight lanes of floats, in as few words as will do.
EIGHT_LANES = """
#include <valarray>
using Lanes = std::valarray<bool>;
struct Float : std::valarray<float> {
  Float(float value = 0) : valarray(value, 8) {}
  Float(const valarray& values) : valarray(values) {}
  template <class Expression> Float(const Expression& values) : valarray(values) {}
};
bool any(const Lanes& mask) { return mask.max(); }
Float select(Float no, const Float& yes, const Lanes& mask) { no[mask] = Float(yes[mask]); return no; }
"""
COMPARISON = """
int main() {
  const Float x(std::valarray<float>{-3, -1, 0, 0.5, 1, 2, 4, 9});
  Float seen;
  const Float result = Wide().f(Lanes(true, 8), x, seen);
  for (int lane = 0; lane < 8; ++lane) {
    float own = 0;
    if (Plain().f(x[lane], own) != result[lane] || own != seen[lane]) return 1;
  }
}
"""


def function(body, head="float f(float x, out float seen)"):
    return f"{head} {{\n{textwrap.indent(body, '  ')}\n}}\n"


@pytest.mark.parametrize(
    "body",
    [
        "if (x < 0.0) return 1.0;\nseen = x;\nif (x < 2.0) return 2.0;\nreturn x;",
        "if (x > 0.0) { seen = 1.0; if (x > 1.0) return 5.0; } else if (x < -2.0) return 6.0;\nseen += 2.0;\nreturn x;",
        "float sum = 0.0;\nfor (int i = 0; i < 5; i++) {\nif (sum > x) break;\nsum += 1.5;\n}\nreturn sum;",
        "seen = x > 1.0 ? x * 2.0 : x < 0.0 ? 7.0 : x;\nreturn seen;",
    ],
    ids=["returns", "nested return", "break", "ternaries"],
)
def test_each_lane_gets_what_the_plain_code_gives(body):
    (parsed,) = functions_of(function(body))
    plain, wide = cpp.float_literals(cpp.translate_function(parsed)), lanes.translate_function(parsed)
    Path("a.cpp").write_text(f"{EIGHT_LANES}struct Plain {{{plain}}};\nstruct Wide {{{wide}}};{COMPARISON}")
    subprocess.run(["c++", "-std=c++20", "a.cpp"], check=True)
    assert subprocess.run(["./a.out"]).returncode == 0


@pytest.mark.parametrize(
    "body",
    [
        "if (x > 0.0) { if (x > 1.0) return 1.0; return 2.0; }\nreturn 3.0;",
        "if (x > 0.0) { if (x > 1.0) return 1.0; seen = 2.0; }\nreturn 3.0;",
        "for (int i = 0; i < 2; i++) {\nif (x > 1.0) return 1.0;\n}\nreturn 3.0;",
        "for (int i = 0; i < 2; i++) {\nif (x > 0.0) { if (x > 1.0) break; seen = 1.0; }\n}\nreturn 3.0;",
        "for (int i = 0; i < 2; i++) {\nfor (int j = 0; j < 2; j++) {\nseen = x;\n}\n}\nreturn 3.0;",
    ],
)
def test_what_masks_would_get_wrong_is_refused(body):
    with pytest.raises(subset.Untranslatable):
        lanes.translate_function(functions_of(function(body))[0])


@pytest.mark.parametrize(
    "source, cause",
    [
        (function("x += 1.0;\nreturn x;"), "assignment to a parameter"),
        (function("vec3 v;\nv.xy = vec2(x);\nreturn x;"), "several components"),
        (function("float a = min(x, 1.0), b = x;\nreturn a;"), "several declarations"),
        (function("while (x > 0.0) {}\nreturn x;"), "keyword"),
        (function("return m * v;", "vec4 f(mat4 m, vec4 v)"), "matrix product"),
        (function("return x;", "float f(inout float x)"), "keyword"),
        (function("return x;", "highp float f(float x)"), "a function that starts"),
    ],
)
def test_what_is_outside_the_subset_is_refused(source, cause):
    with pytest.raises(subset.Untranslatable, match=cause):
        subset.check(source)


def test_only_an_out_parameter_is_an_output():
    (parsed,) = functions_of(function("c = a + b;", "void f(in float a, const float b, out float c)"))
    assert [each.is_output for each in parsed.parameters] == [False, False, True]
    head = wgsl.translate_function(parsed, {"f": [False, False, True]}).splitlines()[0]
    assert head == "fn f(a: float, b: float, c: ptr<function, float>) {"
