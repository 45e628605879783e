"""Writes small FBX 7.4 files, as text or binary."""

import base64
import struct
import zlib
from pathlib import Path

import numpy as np

SECOND = 46186158000


class Id(int):
    """A 64-bit number."""


def record(name, *values, children=None):
    return name, values, children


def properties(**entries):
    def entry(name, value):
        name = name if "|" in name else name.replace("_", " ")
        if isinstance(value, str):
            return record("P", name, "KString", "", "", value)
        if isinstance(value, tuple):
            return record("P", name, "Color" if "Color" in name else "Vector3D", "", "A", *map(float, value))
        return record("P", name, "int" if isinstance(value, int) else "double", "", "A", value)

    return record("Properties70", children=[entry(*each) for each in entries.items()])


def as_text(records, indent=""):
    def spelled(value):
        if isinstance(value, np.ndarray):
            return f"*{value.size} {{\n{indent}\ta: {','.join(map(str, value.ravel().tolist()))}\n{indent}}}"
        if isinstance(value, bytes):
            return ', "' + base64.b64encode(value).decode() + '"'
        return '"' + "::".join(value.split("\0\1")[::-1]) + '"' if isinstance(value, str) else str(value)

    return "".join(
        f"{indent}{name}: {', '.join(map(spelled, values))}"
        + ("\n" if children is None else " {\n" + as_text(children, indent + "\t") + indent + "}\n")
        for name, values, children in records
    )


def as_binary(records, offset):
    def packed(value):
        if isinstance(value, np.ndarray):
            kind = {"float64": b"d", "float32": b"f", "int32": b"i", "int64": b"l"}[value.dtype.name]
            deflates = value.nbytes > 64
            data = zlib.compress(value.tobytes()) if deflates else value.tobytes()
            return kind + struct.pack("3I", value.size, deflates, len(data)) + data
        if isinstance(value, (str, bytes)):
            data = value.encode() if isinstance(value, str) else value
            return (b"S" if isinstance(value, str) else b"R") + struct.pack("I", len(data)) + data
        kind, layout = (b"L", "q") if isinstance(value, Id) else (b"I", "i") if isinstance(value, int) else (b"D", "d")
        return kind + struct.pack(layout, value)

    data = b""
    for name, values, children in records:
        body = b"".join(map(packed, values))
        start = offset + len(data) + 13 + len(name) + len(body)
        nested = b"" if children is None else as_binary(children, start)
        data += (
            struct.pack("3IB", start + len(nested), len(values), len(body), len(name)) + name.encode() + body + nested
        )
    return data + bytes(13)


class Fbx:
    def __init__(self, version=7400, creator="FBX SDK", **settings):
        self.version, self.creator, self.objects, self.links = version, creator, [], []
        self.settings = {"UnitScaleFactor": 100.0, **settings}

    def object(self, kind, name, subtype, children, parent=None, slot=None):
        number = Id(1000 + len(self.objects))
        self.objects.append(record(kind, number, f"{name}\0\1{kind}", subtype, children=children))
        if parent is not None:
            self.link(number, parent, slot)
        return number

    def link(self, child, parent, slot=None):
        self.links.append(record("C", "OP" if slot else "OO", child, Id(parent), *filter(None, [slot])))

    def geometry(self, shape, *more_layers):
        corners = np.array(shape["indices"], np.int32).reshape(-1, 3)

        def layer(kind, name, values):
            mapping = [
                record("MappingInformationType", "ByPolygonVertex"),
                record("ReferenceInformationType", "Direct"),
            ]
            return record(kind, 0, children=[*mapping, record(name, np.array(values, float)[corners.ravel()])])

        layers = [*more_layers, layer("LayerElementUV", "UV", np.multiply(shape["TEXCOORD_0"], (1, -1)) + (0, 1))]
        if "COLOR_0" in shape:
            layers.append(layer("LayerElementColor", "Colors", shape["COLOR_0"]))
        same = [record("MappingInformationType", "AllSame"), record("ReferenceInformationType", "IndexToDirect")]
        layers.append(record("LayerElementMaterial", 0, children=[*same, record("Materials", np.int32([0]))]))
        listed = [
            record("LayerElement", children=[record("Type", each[0]), record("TypedIndex", 0)]) for each in layers
        ]
        positions = record("Vertices", np.array(shape["POSITION"], float))
        indices = record("PolygonVertexIndex", corners ^ np.int32([0, 0, -1]))
        return self.object("Geometry", "", "Mesh", [positions, indices, *layers, record("Layer", 0, children=listed)])

    def material(self, name="leaves", textures=None, **entries):
        """`textures` maps a property to a path, or to a path and the bytes to embed."""
        material = self.object("Material", name, "", [record("ShadingModel", "phong"), properties(**entries)])
        for slot, source in (textures or {}).items():
            self.texture(source, material, slot)
        return material

    def texture(self, source, parent, slot=None, relative=None, **entries):
        path, *content = source if isinstance(source, tuple) else [source]
        names = [record("FileName", path), record("RelativeFilename", path if relative is None else relative)]
        texture = self.object("Texture", "map", "", [*names, properties(**entries)], parent, slot)
        if content:
            self.object("Video", "map", "Clip", [*names, record("Content", *content)], texture)
        return texture

    def node(self, name, geometry=None, material=None, parent=0, **entries):
        node = self.object("Model", name, "Mesh" if geometry else "Null", [properties(**entries)], parent)
        for part in filter(None, (geometry, material)):
            self.link(part, node)
        return node

    def add(self, shape, name="tree", **material):
        self.node(name, self.geometry(shape), self.material(**material))
        return self

    def animate(self, node, name, seconds, x, slot="Lcl Translation", channel="d|X", more=()):
        """Takes one number of a property from 0 to `x`."""
        stop = record("Properties70", children=[record("P", "LocalStop", "KTime", "Time", "", Id(seconds * SECOND))])
        layer = self.object("AnimationLayer", "base", "", [], self.object("AnimationStack", name, "", [stop]))
        curves = self.object("AnimationCurveNode", "T", "", [properties()], layer)
        self.link(curves, node, slot)
        keys = [record("KeyTime", np.int64([0, seconds * SECOND])), record("KeyValueFloat", np.float32([0, x]))]
        self.object("AnimationCurve", "", "", [*keys, *more], curves, channel)

    def blend_shape(self, geometry, percent, *stops):
        """Each stop is a weight in percent, and how far the first vertex has then moved along -Y."""
        weights = record("FullWeights", np.array([weight for weight, _ in stops], float))
        deformer = self.object("Deformer", "", "BlendShape", [], geometry)
        channel = self.object(
            "Deformer", "", "BlendShapeChannel", [record("DeformPercent", percent), weights], deformer
        )
        for _, drop in stops:
            offsets = [record("Indexes", np.int32([0])), record("Vertices", np.array([0.0, -drop, 0]))]
            self.object("Geometry", "", "Shape", offsets, channel)
        return channel

    def skin(self, geometry, bone, vertices):
        """Binds these vertices wholly to a bone that starts at the origin."""
        weights = [record("Indexes", np.int32(vertices)), record("Weights", np.ones(len(vertices)))]
        binds = [record(name, np.eye(4)) for name in ("Transform", "TransformLink")]
        skin = self.object("Deformer", "", "Skin", [], geometry)
        self.link(bone, self.object("Deformer", "", "Cluster", weights + binds, skin))

    def save(self, path="model.fbx", binary=True):
        records = [
            record(
                "FBXHeaderExtension", children=[record("FBXVersion", self.version), record("Creator", self.creator)]
            ),
            record("GlobalSettings", children=[properties(**self.settings)]),
            record("Objects", children=self.objects),
            record("Connections", children=self.links),
        ]
        header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("I", self.version)
        text = f"; FBX {self.version} project file\n"
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(
            header + as_binary(records, 27) + bytes(160) if binary else (text + as_text(records)).encode()
        )
        return path
