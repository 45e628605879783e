"""One white card in each of the formats that modelling programs write."""

import struct
from pathlib import Path

import numpy as np

from support.fbx import Fbx
from support.shapes import card

CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
TRIANGLES = [CORNERS[:3], [CORNERS[0], *CORNERS[2:]]]
PLY_HEADER = (
    "ply\nformat {} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
)
TEXTS = {
    "a.ply": PLY_HEADER.format("ascii")
    + "".join("{} {} {} 255 255 255\n".format(*each) for each in CORNERS)
    + "4 0 1 2 3\n",
    "a.stl": "solid a\n"
    + "".join(
        "facet normal 0 0 1\nouter loop\n"
        + "".join("vertex {} {} {}\n".format(*each) for each in corners)
        + "endloop\nendfacet\n"
        for corners in TRIANGLES
    )
    + "endsolid a\n",
    "a.dae": """<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="f" count="12">-2 0 -2 2 0 -2 2 0 2 -2 0 2</float_array>
<technique_common><accessor source="#f" count="4" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n" name="card"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>
""",
}
BINARIES = {
    "b.stl": b"solid, but binary".ljust(80)
    + struct.pack("I", 2)
    + b"".join(struct.pack("12fH", 0, 0, 1, *np.ravel(each), 0) for each in TRIANGLES),
    "b.ply": PLY_HEADER.format("binary_little_endian").encode()
    + b"".join(struct.pack("3f3B", *each, 255, 255, 255) for each in CORNERS)
    + struct.pack("<B4i", 4, 0, 1, 2, 3),
}
NAMES = [*TEXTS, *BINARIES, "a.fbx", "b.fbx"]


def file_of(name):
    if name.endswith(".fbx"):
        return Path(Fbx().add(card(), DiffuseColor=(1, 1, 1)).save(name, binary=name == "b.fbx")).read_bytes()
    return BINARIES.get(name) or TEXTS[name].encode()
