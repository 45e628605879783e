"""A small scene description and its encoding as a glTF 2.0 binary."""

import io
import json
import struct
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mesh import Mesh, tangents

Json = dict[str, Any]

ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963
LINEAR, LINEAR_MIPMAP_LINEAR = 9729, 9987
COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}


@dataclass(frozen=True)
class Material:
    name: str
    colour_texture: Image.Image | None = None
    normal_texture: Image.Image | None = None
    colour: tuple[float, float, float] = (1, 1, 1)  # Linear RGB.
    roughness: float = 0.9
    metallic: float = 0.0
    cutout: bool = False  # Alpha-masked and double-sided.


@dataclass(frozen=True)
class Node:
    name: str
    primitives: Sequence[tuple[Mesh, Material]] = ()
    children: Sequence["Node"] = ()
    translation: tuple[float, float, float] = (0, 0, 0)


class _Writer:
    def __init__(self) -> None:
        self.arrays: dict[str, list[Json]] = defaultdict(list)
        self.buffer = b""
        self.material_indices: dict[str, int] = {}

    def add(self, array: str, entry: Json) -> int:
        self.arrays[array].append(entry)
        return len(self.arrays[array]) - 1

    def add_view(self, data: bytes, **fields: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data), **fields}
        self.buffer += _padded(data, b"\0")
        return self.add("bufferViews", view)

    def add_accessor(self, values: NDArray[Any], **fields: Any) -> int:
        is_indices = values.ndim == 1
        view = self.add_view(values.tobytes(), target=ELEMENT_ARRAY_BUFFER if is_indices else ARRAY_BUFFER)
        return self.add("accessors", {
            "bufferView": view, "componentType": COMPONENT_TYPES[values.dtype.name], "count": len(values),
            "type": "SCALAR" if is_indices else f"VEC{values.shape[1]}", **fields})

    def add_texture(self, name: str, image: Image.Image) -> Json:
        png = io.BytesIO()
        image.save(png, "PNG", optimize=True)
        view = self.add_view(png.getvalue())
        source = self.add("images", {"name": name, "mimeType": "image/png", "bufferView": view})
        self.arrays["samplers"] = [{"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR}]
        return {"index": self.add("textures", {"source": source, "sampler": 0})}

    def add_material(self, material: Material) -> int:
        if material.name in self.material_indices:
            return self.material_indices[material.name]
        pbr: Json = {"baseColorFactor": [*material.colour, 1], "metallicFactor": material.metallic,
                     "roughnessFactor": material.roughness}
        entry: Json = {"name": material.name, "pbrMetallicRoughness": pbr, "alphaMode": "OPAQUE"}
        if material.colour_texture is not None:
            pbr["baseColorTexture"] = self.add_texture(f"{material.name}Colour", material.colour_texture)
        if material.normal_texture is not None:
            entry["normalTexture"] = self.add_texture(f"{material.name}Normal", material.normal_texture)
        if material.cutout:
            entry.update(alphaMode="MASK", alphaCutoff=0.5, doubleSided=True)
        self.material_indices[material.name] = self.add("materials", entry)
        return self.material_indices[material.name]

    def add_primitive(self, mesh: Mesh, material: Material) -> Json:
        positions = mesh.positions.astype("<f4")
        rgba = np.column_stack([np.clip(mesh.colours, 0, 1), np.ones(len(positions))])
        attributes = {
            "POSITION": self.add_accessor(positions, min=positions.min(axis=0).tolist(),
                                          max=positions.max(axis=0).tolist()),
            "NORMAL": self.add_accessor(mesh.normals.astype("<f4")),
            "COLOR_0": self.add_accessor(np.round(rgba * 255).astype("u1"), normalized=True)}
        if material.colour_texture is not None or material.normal_texture is not None:
            attributes["TEXCOORD_0"] = self.add_accessor(mesh.uvs.astype("<f4"))
        if material.normal_texture is not None:
            attributes["TANGENT"] = self.add_accessor(tangents(mesh).astype("<f4"))
        indices = mesh.triangles.ravel().astype("<u2" if len(positions) <= 0xFFFF else "<u4")
        return {"attributes": attributes, "indices": self.add_accessor(indices),
                "material": self.add_material(material)}

    def add_node(self, node: Node) -> int:
        entry: Json = {"name": node.name}
        index = self.add("nodes", entry)
        if any(node.translation):
            entry["translation"] = node.translation
        if node.primitives:
            primitives = [self.add_primitive(mesh, material) for mesh, material in node.primitives]
            entry["mesh"] = self.add("meshes", {"name": node.name, "primitives": primitives})
        if node.children:
            entry["children"] = [self.add_node(child) for child in node.children]
        return index


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data


def encode_glb(root: Node) -> bytes:
    writer = _Writer()
    writer.add("scenes", {"name": root.name, "nodes": [writer.add_node(root)]})
    writer.add("buffers", {"byteLength": len(writer.buffer)})
    asset = {"version": "2.0", "generator": "impostor sample generator"}
    text = json.dumps({"asset": asset, "scene": 0, **writer.arrays}, separators=(",", ":"))
    chunks = _chunk(b"JSON", _padded(text.encode(), b" ")) + _chunk(b"BIN\0", writer.buffer)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
