"""Builds glTF files, and reads them. `json` is open to edits, so a test can spoil one in any way."""

import base64
import copy
import io
import json
import struct
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image

from support.browser import node

COMPONENT_TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
NEAREST, CLAMP, MIRROR, REPEAT = 9728, 33071, 33648, 10497


def encoded(pixels, kind="PNG", **options):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(np.array(pixels, np.uint8))
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def data_uri(data, media_type="application/octet-stream"):
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def glb(text, binary, pad=True):
    text += b" " * (-len(text) % 4)
    binary += b"\0" * (-len(binary) % 4 if pad else 0)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.binary = b""

    def append(self, key, item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, data, **members):
        self.binary += b"\0" * (-len(self.binary) % 4) + data
        return self.append(
            "bufferViews", {"buffer": 0, "byteOffset": len(self.binary) - len(data), "byteLength": len(data), **members}
        )

    def accessor(self, values, dtype="float32", **members):
        """Arrays of small integers keep their type, and are normalised unless `normalized` says otherwise."""
        if isinstance(values, np.ndarray) and values.dtype.itemsize <= 2:
            dtype = values.dtype.name
            members.setdefault("normalized", True)
        values = np.array(values, dtype).reshape(len(values), -1)
        return self.append(
            "accessors",
            {
                "bufferView": self.view(values.tobytes()),
                "count": len(values),
                "componentType": COMPONENT_TYPES[dtype],
                "type": TYPES[values.shape[1]],
                **members,
            },
        )

    def texture(self, image, **sampler):
        """`image` is pixels, an encoded file, or a URI."""
        if not isinstance(image, (str, bytes)):
            image = encoded(image)
        source = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(image), "mimeType": "image/png"}
        return {
            "index": self.append(
                "textures", {"source": self.append("images", source), "sampler": self.append("samplers", sampler)}
            )
        }

    def material(self, color=(1, 1, 1, 1), texture=None, pbr=None, **members):
        pbr = {"baseColorFactor": list(color), **(pbr or {}), **({"baseColorTexture": texture} if texture else {})}
        return self.append("materials", {"pbrMetallicRoughness": pbr, **members})

    def mesh(self, shape, material=None, **members):
        primitive = {
            "attributes": {name: self.accessor(values) for name, values in shape.items() if name != "indices"},
            **members,
        }
        if "indices" in shape:
            primitive["indices"] = self.accessor(np.ravel(shape["indices"]).tolist(), "uint32")
        if material is not None:
            primitive["material"] = material
        return self.append("meshes", {"primitives": [primitive]})

    def node(self, parent=None, **members):
        index = self.append("nodes", members)
        siblings = (
            self.json["scenes"][0]["nodes"] if parent is None else self.json["nodes"][parent].setdefault("children", [])
        )
        siblings.append(index)
        return index

    def add(self, shape, material=None, **node):
        self.node(mesh=self.mesh(shape, material), **node)
        return self

    @property
    def primitive(self):
        return self.json["meshes"][0]["primitives"][0]

    def document(self, **buffer):
        document = copy.deepcopy(self.json)
        document["buffers"] = [{"byteLength": len(self.binary), **buffer}] + document.get("buffers", [])
        return document

    def save(self, path, buffer_uri=None):
        """A .gltf file gets a data URI, unless `buffer_uri` names a file that the caller writes."""
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".glb":
            path.write_bytes(glb(json.dumps(self.document()).encode(), self.binary))
        else:
            path.write_text(json.dumps(self.document(uri=buffer_uri or data_uri(self.binary))))
        return path


def model_of(shape, color=(1, 1, 1, 1), image=None, sampler=None, **material):
    model = Gltf()
    texture = None if image is None else model.texture(image, **(sampler or {}))
    return model.add(shape, model.material(color, texture, **material))


class Glb:
    """A GLB file, with any files beside it that it refers to."""

    def __init__(self, path):
        self.path, data = Path(path), Path(path).read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20 : 20 + length]), data[28 + length :]
        self.primitives = [primitive for mesh in self.json["meshes"] for primitive in mesh["primitives"]]

    def uris(self):
        items = self.json["buffers"] + self.json.get("images", [])
        return [unquote(item["uri"]) for item in items if "uri" in item]

    def beside(self, item):
        return (self.path.parent / unquote(item["uri"])).read_bytes()

    def view(self, index):
        view = self.json["bufferViews"][index]
        buffer = self.json["buffers"][view["buffer"]]
        return (self.beside(buffer) if "uri" in buffer else self.binary)[view["byteOffset"] :][: view["byteLength"]]

    def accessor(self, index):
        """As it is stored, and so not normalised."""
        accessor = self.json["accessors"][index]
        (dtype,) = (name for name, code in COMPONENT_TYPES.items() if code == accessor["componentType"])
        (width,) = (count for count, name in TYPES.items() if name == accessor["type"])
        return np.frombuffer(self.view(accessor["bufferView"]), dtype).reshape(accessor["count"], -1)[:, :width]

    def attributes(self, primitive=0):
        return {name: self.accessor(index) for name, index in self.primitives[primitive]["attributes"].items()}

    def image_files(self):
        images = self.json.get("images", [])
        return [self.beside(image) if "uri" in image else self.view(image["bufferView"]) for image in images]

    def images(self):
        return [np.array(Image.open(io.BytesIO(file))) for file in self.image_files()]

    def image_file_of(self, use):
        return self.image_files()[self.json["textures"][use["index"]]["source"]]

    def errors(self):
        """Those that the Khronos validator finds."""
        issues = node("tests/engines/validate-gltf.mjs", self.path)["messages"]
        return [issue for issue in issues if issue["severity"] == 0]
