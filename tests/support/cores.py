"""Executes the runtime cores. Each draws its card, and writes colour, normal or position as `probe.x` says."""

import re
import subprocess
from pathlib import Path

import numpy as np

from support.browser import in_browser
from support.tool import ROOT

SIZE = 64
TEXTURES = ("Diffuse", "Normal", "Depth", "Frames")
VECTORS = re.findall(r"^//   (impostor\w+) +\|", (ROOT / "shaders/runtime/impostor.glsl").read_text(), re.M)
BLOCK = "vec4 " + ", ".join(VECTORS) + "; mat4 toClip, toWorld; vec4 camera, axis, probe;"
GLSL_VERTEX = """layout(location = 0) in vec2 uv; out vec3 onCard; flat out vec4 eye;
void main() {
  eye = impostorEye(camera.xyz, axis.xyz, camera.w == 0.0);
  onCard = impostorCardPoint(uv, eye);
  gl_Position = toClip * vec4(onCard, 1.0) * vec4(1.0, -1.0, 1.0, 1.0);
}"""
GLSL_FRAGMENT = """in vec3 onCard; flat in vec4 eye; out vec4 result;
void main() {
  vec4 color; vec3 normal, position;
  impostorDraw(onCard, eye, probe.y, toWorld, color, normal, position);
  result = vec4(probe.x == 0.0 ? color.rgb : probe.x == 1.0 ? normal : position, color.a);
}"""
HLSL_MAIN = """struct OnCard { float4 clip : SV_Position; float3 onCard : TEXCOORD0; float4 eye : TEXCOORD1; };
OnCard vert(float2 uv : TEXCOORD0) {
  OnCard result;
  result.eye = impostorEye(camera.xyz, axis.xyz, camera.w == 0);
  result.onCard = impostorCardPoint(uv, result.eye);
  result.clip = mul(toClip, float4(result.onCard, 1)) * float4(1, -1, 1, 1);
  return result;
}
float4 frag(OnCard input) : SV_Target {
  float4 color; float3 normal, position;
  impostorDraw(input.onCard, round(input.eye.w) == 0 ? float4(input.eye.xyz, 0) : float4(input.eye.xyz, 1),
               probe.y, toWorld, color, normal, position);
  return float4(probe.x == 0 ? color.rgb : probe.x == 1 ? normal : position, color.a);
}"""
WGSL_MAIN = """struct Scene { toClip: mat4x4f, toWorld: mat4x4f, camera: vec4f, axis: vec4f, probe: vec4f }
@group(0) @binding(4) var impostorSampler: sampler;
@group(0) @binding(5) var<uniform> impostor: ImpostorParameters;
@group(0) @binding(6) var<uniform> scene: Scene;
struct OnCard { @builtin(position) clip: vec4f, @location(0) onCard: vec3f, @location(1) @interpolate(flat) eye: vec4f }
@vertex fn vert(@location(0) uv: vec2f) -> OnCard {
  let eye = impostorEye(scene.camera.xyz, scene.axis.xyz, scene.camera.w == 0.0);
  let onCard = impostorCardPoint(uv, eye);
  return OnCard(scene.toClip * vec4f(onCard, 1.0), onCard, eye);
}
@fragment fn frag(in: OnCard) -> @location(0) vec4f {
  let found = impostorDraw(in.onCard, in.eye, scene.probe.y, scene.toWorld);
  return vec4f(array(found.color.rgb, found.normal, found.position)[i32(scene.probe.x)], found.color.a);
}"""


def core(language):
    return (ROOT / f"shaders/runtime/impostor.{language}").read_text()


def glsl_stages(version):
    samplers = ", ".join("impostor" + name for name in TEXTURES)
    head = f"#version {version}\nprecision highp float;\nlayout(std140) uniform Block {{ {BLOCK} }};\n"
    head += f"uniform highp sampler2D {samplers};\n"
    return {"vertex": head + core("glsl") + GLSL_VERTEX, "fragment": head + core("glsl") + GLSL_FRAGMENT}


def hlsl_stages():
    """Through glslang and SPIRV-Cross."""
    block = BLOCK.replace("vec4", "float4").replace("mat4", "float4x4")
    head = f"cbuffer Block {{ {block} }};\nSamplerState impostorSampler;\n"
    head += "".join(f"Texture2D impostor{name};\n" for name in TEXTURES)
    Path("core.hlsl").write_text(head + core("hlsl") + HLSL_MAIN)
    stages = {}
    for stage, name, side in (("vert", "vertex", "out"), ("frag", "fragment", "in")):
        compiler = ["glslangValidator", "-D", "-V", "--amb", "-S", stage, "-e", stage, "core.hlsl", "-o", "core.spv"]
        subprocess.run(compiler, check=True)
        names = [word for at in "01" for word in ("--rename-interface-variable", side, at, "varying" + at)]
        cross = ["spirv-cross", "core.spv", "--version", "330", "--no-420pack-extension", *names]
        stages[name] = subprocess.run(cross, check=True, capture_output=True, text=True).stdout
    return stages


def job_for(exported, draws, name):
    """Blocks are decoded first, by other programs. Each draw is the floats of the uniform block."""
    exported.manifest["maps"]["frames"] = exported.manifest["runtime"]["textures"]["impostorFrames"]
    textures = []
    for map_name in TEXTURES:
        entry = exported.manifest["runtime"]["textures"]["impostor" + map_name]
        owner = next(key for key, each in exported.manifest["maps"].items() if each["file"] == entry["file"])
        levels = []
        for level in exported.levels(owner):
            path = Path(f"{name}.{map_name}{len(levels)}.bin")
            (np.float16(level) if level.ndim == 2 else np.uint8(level * 255 + 0.5)).tofile(path)
            levels.append({"file": {"read": path}, "size": level.shape[1::-1]})
        kind = "r16float" if level.ndim == 2 else "rgba8unorm" + "-srgb" * (entry["colorSpace"] == "srgb")
        textures.append({"name": "impostor" + map_name, "format": kind, "levels": levels})
    corners = (
        np.array(exported.manifest["card"]["outline"]) * [1, -1] / (2 * exported.manifest["frame"]["radius"]) + 0.5
    )
    fan = [corners[[0, index - 1, index]] for index in range(2, len(corners))]
    return {"textures": textures, "uvs": np.ravel(fan).tolist(), "draws": draws, "output": {"write": f"{name}.out"}}


def run_on_mesa(stages, jobs, size):
    import moderngl

    gl = moderngl.create_standalone_context(backend="egl")
    program = gl.program(vertex_shader=stages["vertex"], fragment_shader=stages["fragment"])
    target = gl.framebuffer(gl.renderbuffer((size, size), dtype="f4"))
    target.use()
    for job in jobs:
        for unit, entry in enumerate(job["textures"]):
            shape = {"components": 1, "dtype": "f2"} if entry["format"] == "r16float" else {"components": 4}
            srgb = {"internal_format": 0x8C43} if "srgb" in entry["format"] else {}
            texture = gl.texture(entry["levels"][0]["size"], **shape, **srgb)
            texture.build_mipmaps(0, len(entry["levels"]) - 1)
            for index, level in enumerate(entry["levels"]):
                texture.write(level["file"]["read"].read_bytes(), level=index)
            texture.use(unit)
            for name in program:
                if entry["name"] in name and isinstance(program[name], moderngl.Uniform):
                    program[name].value = unit
        attribute = next(name for name in program if isinstance(program[name], moderngl.Attribute))
        card = gl.vertex_array(program, [(gl.buffer(np.float32(job["uvs"])), "2f", attribute)])
        with open(job["output"]["write"], "wb") as output:
            for values in job["draws"]:
                gl.buffer(np.float32(values)).bind_to_uniform_block(0)
                target.clear()
                card.render()
                output.write(target.read(components=4, dtype="f4"))
    gl.release()


def execute(which, jobs, size=SIZE):
    """For each job, an array of [draw, row, column, channel]."""
    page = "tests/engines/page/run-core.mjs"
    if which == "glsl-es":
        in_browser(page, "runInWebGl", {**glsl_stages("300 es"), "size": size, "jobs": jobs})
    elif which == "wgsl":
        head = "".join(
            f"@group(0) @binding({at}) var impostor{name}: texture_2d<f32>;\n" for at, name in enumerate(TEXTURES)
        )
        in_browser(page, "runInWebGpu", {"code": head + core("wgsl") + WGSL_MAIN, "size": size, "jobs": jobs})
    else:
        run_on_mesa(glsl_stages("330 core") if which == "glsl" else hlsl_stages(), jobs, size)
    return [np.fromfile(job["output"]["write"], np.float32).reshape(-1, size, size, 4) for job in jobs]
