"""Times the frames of `scripts/bench --record` on OpenGL ES, through EGL. It needs only Python and the driver.

python3 bench/replay_gl.py RECORDING [FOLDER]     The folder gets each frame's picture.
"""

import ctypes
import gzip
import json
import re
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

CANVAS = (960, 540)
ROUNDS, FRAMES_IN_ROUND = 7, 10
TAKES_FLOATS = re.compile(r"clearColor|clearDepth|depthRange|blendColor|polygonOffset|lineWidth")
ENDS_IN_FLOATS = {"texParameterf": 2, **{f"uniform{count}f": 1 for count in range(1, 5)}}  # From this argument on.
RENAMED = {"clearDepth": "clearDepthf", "depthRange": "depthRangef"}
WEBGL_ONLY_STORAGE = range(0x9240, 0x9244)

egl = ctypes.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = ctypes.c_void_p
Step = tuple[Callable[..., int], list[Any]]


@cache
def entry(name: str) -> Callable[..., int]:
    return ctypes.CFUNCTYPE(ctypes.c_ssize_t)(egl.eglGetProcAddress(name.encode()))


def integers(*values: int) -> Any:
    return (ctypes.c_int * len(values))(*values)


def widened(values: list[Any]) -> list[Any]:
    """An offset is as wide as a pointer, and 64-bit calling conventions let any other integer be so too."""
    return [ctypes.c_ssize_t(value or 0) if value is None or isinstance(value, int) else value for value in values]


def call(name: str, *values: Any) -> int:
    return entry(name)(*widened(list(values)))


def open_context() -> str:
    """On the first device. Returns its name."""
    device, config, count = ctypes.c_void_p(), ctypes.c_void_p(), integers(0)
    call("eglQueryDevicesEXT", 1, ctypes.byref(device), count)
    display = call("eglGetPlatformDisplayEXT", 0x313F, device, None)
    call("eglInitialize", display, None, None)
    # A pixel buffer for ES 3, with 8 bits of red and 24 of depth.
    wanted = integers(0x3033, 1, 0x3040, 0x40, 0x3024, 8, 0x3025, 24, 0x3038)
    call("eglChooseConfig", display, wanted, ctypes.byref(config), 1, count)
    surface = call("eglCreatePbufferSurface", display, config, integers(0x3057, CANVAS[0], 0x3056, CANVAS[1], 0x3038))
    context = call("eglCreateContext", display, config, None, integers(0x3098, 3, 0x3038))
    if not call("eglMakeCurrent", display, surface, surface, context) & 1:
        sys.exit("EGL gives no OpenGL ES 3 context")
    return ctypes.string_at(call("glGetString", 0x1F01)).decode()


class Player:
    def __init__(self, calls: list[list[Any]], data: bytes) -> None:
        self.data = data
        self.objects: dict[int, int] = {}
        self.attributes = [each[1:] for each in calls if each[0] == "getAttribLocation" and each[1] >= 0]

    def decode(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.encode()
        if not isinstance(value, dict):
            return value
        if "object" in value:
            return self.objects[value["object"]]
        return self.data[value["at"] : value["at"] + value["size"]]

    def create(self, kind: str, values: list[Any]) -> int:
        if kind in ("Shader", "Program"):
            return ctypes.c_int(call("glCreate" + kind, *values)).value
        made = integers(0)
        call(f"glGen{kind}s", 1, made)
        return int(made[0])

    def link(self, program: dict[str, int]) -> None:
        """Attributes lie where they lay in the browser."""
        for location, owner, name in self.attributes:
            if owner == program:
                call("glBindAttribLocation", self.decode(program), location, name.encode())
        call("glLinkProgram", self.decode(program))

    def play(self, name: str, result: Any, *given: Any) -> Step | None:
        """Returns what does it again, unless it only made something."""
        values = [self.decode(value) for value in given]
        if name.startswith("create"):
            self.objects[result["object"]] = self.create(name.removeprefix("create"), values)
        elif name == "getUniformLocation" and result:
            self.objects[result["object"]] = ctypes.c_int(call("glGetUniformLocation", *values)).value
        elif name == "linkProgram":
            self.link(given[0])
        elif not (name.startswith("get") or name == "pixelStorei" and values[0] in WEBGL_ONLY_STORAGE):
            if name == "texSubImage2D" and len(given) == 7:
                values[4:4] = given[6]["width"], given[6]["height"]
            own = RENAMED.get(name, name)
            function, arguments = entry("gl" + own[0].upper() + own[1:]), widened(native_arguments(name, values))
            function(*arguments)
            return function, arguments
        return None


def native_arguments(name: str, values: list[Any]) -> list[Any]:
    """C needs the lengths and the types that JavaScript's arrays and numbers carry."""
    first_float = 0 if TAKES_FLOATS.fullmatch(name) else ENDS_IN_FLOATS.get(name, len(values))
    values = [*values[:first_float], *map(ctypes.c_float, values[first_float:])]
    if values and isinstance(values[-1], list):
        kind: Any = ctypes.c_float if name.endswith("fv") else ctypes.c_int
        values[-1] = bytes((kind * len(values[-1]))(*values[-1]))
    if uniform := re.fullmatch(r"uniform(Matrix)?(\d)u?[fi]v", name):
        values.insert(1, len(values[-1]) // (4 * int(uniform[2]) ** (2 if uniform[1] else 1)))
    elif name in ("drawBuffers", "invalidateFramebuffer"):
        values.insert(-1, len(values[-1]) // 4)
    elif name == "bufferData":
        values[1:2] = (values[1], None) if isinstance(values[1], int) else (len(values[1]), values[1])
    elif name in ("bufferSubData", "compressedTexSubImage2D", "compressedTexImage2D"):
        values.insert(-1, len(values[-1]))
    elif name == "shaderSource":
        values[1:] = 1, (ctypes.c_char_p * 1)(values[1]), None
    return values


def milliseconds_of(steps: list[Step]) -> float:
    rounds = []
    for _ in range(ROUNDS):
        call("glFinish")
        start = time.perf_counter()
        for function, arguments in steps * FRAMES_IN_ROUND:
            function(*arguments)
        call("glFinish")
        rounds.append(1000 * (time.perf_counter() - start) / FRAMES_IN_ROUND)
    return statistics.median(rounds)


def resolved_target(calls: list[list[Any]]) -> Any:
    """Where a frame's samples are blitted to, or else the canvas."""
    bound = None
    for name, _, *given in calls:
        if name == "blitFramebuffer":
            return bound
        if name == "bindFramebuffer":
            bound = given[1]
    return None


def save_picture(path: Path, framebuffer: int) -> None:
    box, before = integers(0, 0, 0, 0), integers(0)
    call("glGetIntegerv", 0x0BA2, box)
    call("glGetIntegerv", 0x8CAA, before)
    width, height = box[2:]
    pixels = ctypes.create_string_buffer(4 * width * height)
    call("glBindFramebuffer", 0x8CA8, framebuffer)
    call("glReadPixels", 0, 0, width, height, 0x1908, 0x1401, pixels)
    call("glBindFramebuffer", 0x8CA8, before[0])
    colours = bytearray(pixels.raw)
    del colours[3::4]
    rows = [colours[3 * width * row : 3 * width * (row + 1)] for row in reversed(range(height))]
    path.write_bytes(b"P6 %d %d 255\n" % (width, height) + b"".join(rows))


def main(recording: str, folder: str | None = None) -> None:
    header, _, data = gzip.decompress(Path(recording).read_bytes()).partition(b"\n")
    found = json.loads(header)
    calls = found["calls"]
    print(f"On {open_context()}.\n\n| Group | Frame | ms | Times the group's first |\n|---|---|---:|---:|")
    player, played = Player(calls, data), 0
    firsts: dict[str, float] = {}
    for number, frame in enumerate(found["frames"]):
        for each in calls[played : frame["first"]]:
            player.play(*each)
        own, played = calls[frame["first"] : frame["end"]], frame["end"]
        taken = milliseconds_of([step for each in own if (step := player.play(*each))])
        if error := call("glGetError") & 0xFFFF:
            sys.exit(f"{frame['group']}, {frame['name']}: OpenGL error {error:#x}")
        ratio = taken / firsts.setdefault(frame["group"], taken)
        print(f"| {frame['group']} | {frame['name']} | {taken:.3f} | {ratio:.2f} |")
        if folder:
            save_picture(Path(folder, f"{Path(recording).stem}{number}.ppm"), player.decode(resolved_target(own)))


if __name__ == "__main__":
    main(*sys.argv[1:])
