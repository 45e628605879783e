"""Small models that each use one feature of glTF or OBJ. Tests check them, and fuzzers start from them."""

import ctypes
import ctypes.util
import subprocess
from pathlib import Path

import numpy as np

from support.gltf import Gltf, encoded, model_of
from support.shapes import QUADRANTS, card, plain, turn

OBJ = """mtllib model.mtl
o Card
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
vn 0 0 1
usemtl Leaf A
f 1/1/1 2/2/1 3/3/1 4/4/1
"""
MTL = "newmtl Leaf B\nKd 0 0 0\nd 0.5\nmap_d -s 2 2 image.png\nnewmtl Leaf A\nKd 1 1 1\nmap_Kd image.png\n"


def textured():
    return model_of(card(NORMAL=[(0, 0, 1)] * 4), image=QUADRANTS)


def interleaved():
    model = textured()
    shape = card()
    view = model.view(
        np.float32(np.hstack([shape["TEXCOORD_0"], shape["POSITION"], np.zeros((4, 1))])).tobytes(), byteStride=24
    )
    for name, offset in (("TEXCOORD_0", 0), ("POSITION", 8)):
        model.json["accessors"][model.primitive["attributes"][name]].update(bufferView=view, byteOffset=offset)
    return model


def sparse():
    """Neither the indices nor the positions have a buffer view of their own."""
    model = textured()
    for accessor in (model.primitive["indices"], model.primitive["attributes"]["POSITION"]):
        accessor = model.json["accessors"][accessor]
        accessor["sparse"] = {
            "count": accessor["count"],
            "values": {"bufferView": accessor.pop("bufferView")},
            "indices": {"bufferView": model.view(bytes(range(accessor["count"]))), "componentType": 5121},
        }
    return model


def connected(mode, indices):
    model = model_of(card(NORMAL=[(0, 0, 1)] * 4, indices=indices), image=QUADRANTS)
    model.primitive["mode"] = mode
    return model


def webp():
    model = model_of(card(), image=encoded(QUADRANTS, "WEBP", lossless=True))
    texture = model.json["textures"][0]
    texture["extensions"] = {"EXT_texture_webp": {"source": texture.pop("source")}}
    model.json["extensionsRequired"] = ["EXT_texture_webp"]
    return model


def specular_glossiness():
    model = textured()
    material = model.json["materials"][0]
    material["extensions"] = {
        "KHR_materials_pbrSpecularGlossiness": {
            "diffuseTexture": material["pbrMetallicRoughness"].pop("baseColorTexture")
        }
    }
    material["pbrMetallicRoughness"]["baseColorFactor"] = [0, 0, 0, 1]
    model.json["extensionsRequired"] = ["KHR_materials_pbrSpecularGlossiness"]
    return model


def meshopt():
    """Encoded by meshoptimizer, with the exponential and octahedral filters, over a fallback of junk."""
    library = ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))

    def encode(function, data, *sizes):
        target = ctypes.create_string_buffer(4096)
        return (
            target[: getattr(library, function)(target, ctypes.c_size_t(4096), data, *map(ctypes.c_size_t, sizes))]
            if data
            else b""
        )

    def compress(accessor, data, count, stride, mode, **members):
        stream = (
            encode("meshopt_encodeIndexBuffer", data, count)
            if mode == "TRIANGLES"
            else encode("meshopt_encodeVertexBuffer", data, count, stride)
        )
        source = model.json["bufferViews"][model.view(stream)]
        model.json["accessors"][accessor]["bufferView"] = model.view(
            b"\x7f" * len(data),
            extensions={
                "EXT_meshopt_compression": {**source, "count": count, "byteStride": stride, "mode": mode, **members}
            },
            **({} if mode == "TRIANGLES" else {"byteStride": stride}),
        )

    model = model_of(card(NORMAL=np.int8([(0, 0, 127)] * 4)), image=QUADRANTS)
    attributes = model.primitive["attributes"]
    halves = (np.int32(card()["POSITION"]) * 2 & 0xFFFFFF | -1 << 24).astype(np.int32)  # Mantissa x 2^-1.
    compress(attributes["POSITION"], halves.tobytes(), 4, 12, "ATTRIBUTES", filter="EXPONENTIAL")
    compress(attributes["NORMAL"], bytes([0, 0, 127, 0] * 4), 4, 4, "ATTRIBUTES", filter="OCTAHEDRAL")
    compress(model.primitive["indices"], np.uint32(card()["indices"]).tobytes(), 6, 4, "TRIANGLES")
    model.json["extensionsRequired"] = ["EXT_meshopt_compression"]
    return model


def draco():
    """Encoded by Draco's own tool, unquantised."""
    Path("source.obj").write_text(
        "".join(f"v {x} {y} {z}\nvt {u} {v}\n" for (x, y, z), (u, v) in zip(card()["POSITION"], card()["TEXCOORD_0"]))
        + "f 1/1 2/2 3/3\nf 1/1 3/3 4/4\n"
    )
    subprocess.run("draco_encoder -i source.obj -o source.drc -qp 0 -qt 0".split(), check=True, capture_output=True)
    model = model_of(card(), image=QUADRANTS)
    for accessor in model.json["accessors"]:
        del accessor["bufferView"]
    model.primitive["extensions"] = {
        "KHR_draco_mesh_compression": {
            "bufferView": model.view(Path("source.drc").read_bytes()),
            "attributes": {"POSITION": 0, "TEXCOORD_0": 1},
        }
    }
    model.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    return model


def instanced():
    """Three copies, at x = 10, 13 and 16; the last is twice the size and mirrored."""
    model = plain(card(), translation=[10, 0, 0])
    model.json["nodes"][0]["extensions"] = {
        "EXT_mesh_gpu_instancing": {
            "attributes": {
                "TRANSLATION": model.accessor([(0, 0, 0), (3, 0, 0), (6.5, 0, 0)]),
                "ROTATION": model.accessor([turn((0, 0, 1), angle) for angle in (0, 90, 0)]),
                "SCALE": model.accessor([(1, 1, 1), (1, 1, 1), (-2, 2, 1)]),
            }
        }
    }
    return model


def morphed():
    """By default, the card's top is raised by 1."""
    model = plain(card())
    model.primitive["targets"] = [
        {"POSITION": model.accessor([(0, 0, 0)] * 2 + [(0, 2, 0)] * 2)},
        {"POSITION": model.accessor([(4, 0, 0)] * 4)},
    ]
    model.json["meshes"][0]["weights"] = [0.5, 0]
    return model


def skinned():
    """The top follows a joint that lies 3 above its bind place. The mesh's own node must not count."""
    model = plain(card(WEIGHTS_0=[(1, 0, 0, 0)] * 2 + [(0, 0.5, 0, 0)] * 2), skin=0, translation=[50, 0, 0])
    model.primitive["attributes"]["JOINTS_0"] = model.accessor(np.uint8([(0, 1, 0, 0)] * 4), normalized=False)
    root = model.node()
    inverse_binds = np.array([np.eye(4)] * 2)
    inverse_binds[1, 3, 1] = -1
    model.append(
        "skins",
        {
            "joints": [root, model.node(root, translation=[0, 4, 0])],
            "inverseBindMatrices": model.accessor(inverse_binds),
        },
    )
    return model


def animated(model, node, path, interpolation, values, times=(0, 2)):
    """Adds the animation "move", with keyframes at these seconds."""
    model.append(
        "animations",
        {
            "name": "move",
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
            "samplers": [
                {"input": model.accessor(list(times)), "output": model.accessor(values), "interpolation": interpolation}
            ],
        },
    )
    return model


def with_variants():
    model = model_of(card(), (1, 0, 0, 1))
    model.json["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "spring"}, {"name": "winter"}]}}
    model.primitive["extensions"] = {
        "KHR_materials_variants": {"mappings": [{"material": model.material((0, 0, 1, 1)), "variants": [1]}]}
    }
    return model


def foliage():
    model = Gltf()
    texture = model.texture(np.random.default_rng(3).integers(0, 256, (5, 3, 4)), wrapS=33648, magFilter=9728)
    texture["extensions"] = {"KHR_texture_transform": {"rotation": 1, "scale": [2, 3], "offset": [0.5, 0]}}
    shape = card(NORMAL=[(0, 1, 0)] * 4, TANGENT=[(1, 0, 0, 1)] * 4, COLOR_0=[(1, 1, 1, 0.9)] * 4)
    for mode in ("MASK", "BLEND"):
        model.add(
            shape,
            model.material(texture=texture, normalTexture=texture, alphaMode=mode, doubleSided=True),
            matrix=np.eye(4).ravel().tolist(),
        )
    return model


SAME_AS_TEXTURED = {
    "interleaved": interleaved,
    "sparse": sparse,
    "webp": webp,
    "specular-glossiness": specular_glossiness,
    "meshopt": meshopt,
    "draco": draco,
    "strip": lambda: connected(5, [1, 2, 0, 3]),
    "fan": lambda: connected(6, [0, 1, 2, 3]),
}


def every_model():
    return {
        **{name: make() for name, make in SAME_AS_TEXTURED.items()},
        "instanced": instanced(),
        "foliage": foliage(),
        "variants": with_variants(),
        "morphed": animated(morphed(), 0, "weights", "CUBICSPLINE", [0.5] * 12),
        "skinned": animated(skinned(), 2, "rotation", "LINEAR", [turn((0, 0, 1), 0), turn((0, 0, 1), 90)]),
    }
