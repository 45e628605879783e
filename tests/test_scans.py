"""PLY and STL with colours and textures, and what else scanning programs write."""

import struct
from pathlib import Path

import numpy as np
import pytest

from support.cards import CORNERS, TEXTS, TRIANGLES
from support.fbx import Fbx
from support.gltf import encoded
from support.shapes import BLUE, FRONT, GREEN, QUADRANTS, RED, WHITE, card, corner_colors, merged, sphere
from support.tool import bake, job_list, refused, report, warning_codes

LAYOUTS = {"float": "f", "uchar": "B", "int": "i"}
INDICES = "list uchar int vertex_indices"
CORNER_UVS = "list uchar float texcoord"
COLORS = ["uchar red", "uchar green", "uchar blue"]
UVS = [(0, 0), (1, 0), (1, 1), (0, 1)]


def ply(vertices, faces, vertex_properties=(), face_properties=(), textures=(), encoding="ascii"):
    """An item has a value for each property, and a list is a tuple."""
    elements = [
        ("vertex", ["float x", "float y", "float z", *vertex_properties], vertices),
        ("face", [INDICES, *face_properties], faces),
    ]
    header, body = f"ply\nformat {encoding} 1.0\n" + "".join(f"comment TextureFile {each}\n" for each in textures), b""
    for name, properties, items in elements:
        header += f"element {name} {len(items)}\n" + "".join(f"property {each}\n" for each in properties)
        for item in items:
            for declared, value in zip(properties, item):
                kind, numbers = LAYOUTS[declared.split()[-2]], [value]
                if isinstance(value, tuple):
                    kind, numbers = "B" + kind * len(value), [len(value), *value]
                order = ">" if "big" in encoding else "<"
                body += (
                    f"{' '.join(map(str, numbers))}\n".encode()
                    if encoding == "ascii"
                    else struct.pack(order + kind, *numbers)
                )
    Path("scan.ply").write_bytes(header.encode() + b"end_header\n" + body)
    return "scan.ply"


def image(path, pixels):
    Path(path).write_bytes(encoded(pixels))
    return path


def halves(model, **options):
    """The colours of the lower right triangle, and of the upper left one."""
    return corner_colors(bake(model, **FRONT, **options).front)[::-3]


@pytest.mark.parametrize("encoding", ["ascii", "binary_little_endian", "binary_big_endian"])
def test_uvs_on_faces_that_share_vertices(encoding):
    faces = [((0, 1, 2), (0.25, 0.75) * 3), ((0, 2, 3), (0.25, 0.25) * 3)]
    model = ply(CORNERS, faces, [], [CORNER_UVS], [image("the wall.png", QUADRANTS) + " "], encoding)
    assert halves(model, strict=True) == [RED, BLUE]


def test_faces_choose_among_textures():
    faces = [((0, 1, 2), (0.5,) * 6, 1), ((0, 2, 3), (0.5,) * 6, 0)]
    textures = [image("a.png", [[RED]]), image("b.png", [[GREEN]])]
    assert halves(ply(CORNERS, faces, [], [CORNER_UVS, "int texnumber"], textures), strict=True) == [GREEN, RED]


def test_colours_on_ply_faces():
    assert halves(ply(CORNERS, [((0, 1, 2), *RED[:3]), ((0, 2, 3), *BLUE[:3])], [], COLORS)) == [RED, BLUE]


@pytest.mark.parametrize(
    "header, bits, colors",
    [
        (b"", (0, 0), [WHITE, WHITE]),
        (b"", (0xFC00, 0x801F), [RED, BLUE]),
        (b"COLOR=" + bytes(GREEN), (0x001F, 0x8000), [RED, GREEN]),
    ],
    ids=["none", "viscam", "materialise"],
)
def test_colours_on_stl_facets(header, bits, colors):
    facets = b"".join(struct.pack("12fH", 0, 0, 1, *np.ravel(each), own) for each, own in zip(TRIANGLES, bits))
    Path("part.stl").write_bytes(header.ljust(80) + struct.pack("I", 2) + facets)
    assert halves("part.stl") == colors


@pytest.mark.parametrize("color", [(192, 192, 192), (200, 120, 60)], ids=["one grey", "the texture again"])
def test_vertex_colours_do_not_darken_a_textured_scan(color):
    vertices = [(*corner, *uv, *color) for corner, uv in zip(CORNERS, UVS)]
    model = ply(vertices, [((0, 1, 2, 3),)], ["float s", "float t", *COLORS], [], [image("a.png", [[(200, 120, 60)]])])
    assert halves(model)[0] == [200, 120, 60, 255]
    assert warning_codes(model) == ["data-in-vertex-colors"]
    assert halves(model, vertex_colors="multiply", strict=True)[0][0] < 170


def test_a_point_cloud_is_named():
    refused(ply(CORNERS, []), "nothing-visible", "point cloud")


def tiled(kind, reference):
    """Three cards side by side, in the tiles 1001, 1002 and 1011."""
    tiles = [(0, 0), (1, 0), (0, 1)]
    if kind == "fbx":
        cards = [card((2 * x, 0, 0)) for x in range(3)]
        for each, (u, v) in zip(cards, tiles):
            each["TEXCOORD_0"] = np.add(each["TEXCOORD_0"], (u, -v))
        return Fbx().add(merged(cards), textures={"DiffuseColor": reference}).save()
    vertices = [
        (x + 2 * at, y, z, *np.add(uv, tile)) for at, tile in enumerate(tiles) for (x, y, z), uv in zip(CORNERS, UVS)
    ]
    faces = [(tuple(range(first, first + 4)),) for first in (0, 4, 8)]
    if kind == "ply":
        return ply(vertices, faces, ["float u", "float v"], [], [reference])
    Path("scan.mtl").write_text(f"newmtl scan\nmap_Kd {reference}\n")
    text = "mtllib scan.mtl\nusemtl scan\n" + "".join("v {} {} {}\nvt {} {}\n".format(*each) for each in vertices)
    Path("scan.obj").write_text(
        text + "".join("f" + "".join(f" {at + 1}/{at + 1}" for at in face) + "\n" for face, in faces)
    )
    return "scan.obj"


def colors_of_tiles(model):
    tile = bake(model, strict=True, **FRONT).front
    return [tile.color_at((2 * x, 0, 0)) for x in range(3)]


@pytest.mark.parametrize("kind", ["fbx", "obj", "ply"])
@pytest.mark.parametrize("reference", ["scan.1001.png", "scan.1002.png", "scan.<UDIM>.png", "scan_u1_v1.png"])
def test_udim_tiles(kind, reference):
    for number, pair, color in ((1001, "u1_v1", RED), (1002, "u2_v1", GREEN), (1011, "u1_v2", BLUE)):
        image(f"scan_{pair}.png" if "_" in reference else f"scan.{number}.png", [[color]])
    model = tiled(kind, reference)
    assert colors_of_tiles(model) == [RED, GREEN, BLUE]
    jobs = job_list([{"model": model, "output": "a.json"}])
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]


def test_a_lone_numbered_texture_repeats_but_a_token_needs_every_tile():
    image("scan.1001.png", [[RED]])
    assert colors_of_tiles(tiled("obj", "scan.1001.png")) == [RED] * 3
    refused(tiled("obj", "scan.<UDIM>.png"), "file-unreadable", "scan.1002.png")


@pytest.mark.parametrize("names", [("s-1001.png", "s-1002.png"), ("s_u0_v0.png", "s_u1_v0.png")])
def test_a_tile_that_a_set_lacks_is_named(names):
    image(names[0], [[RED]])
    image(names[1], [[GREEN]])
    (warning,) = report("inspect", tiled("obj", names[0]))["warnings"]
    assert warning["code"] == "not-baked"
    assert names[0].replace("1001", "1011").replace("v0", "v1") in str(warning)


def test_a_numbered_photograph_is_not_a_tile():
    image("IMG_1001.png", [[RED]])
    image("IMG_1002.png", [[GREEN]])
    model = Fbx().add(card(), textures={"DiffuseColor": "IMG_1002.png"}).save()
    assert bake(model, strict=True, **FRONT).front.color_at((0, 0, 0)) == GREEN


def test_a_doubled_wall_is_found_among_many_small_faces():
    ball = sphere(100)
    points = np.concatenate([ball["POSITION"] * 0.2 + (0, 1.3, 0), card()["POSITION"]])
    wall = np.reshape(card()["indices"], (-1, 3)) + len(ball["POSITION"])
    faces = np.insert(ball["indices"].reshape(-1, 3), 20003, np.concatenate([wall, wall[:, ::-1]]), axis=0)
    model = (
        Fbx().add({"POSITION": points, "TEXCOORD_0": points[:, :2], "NORMAL": points, "indices": faces.ravel()}).save()
    )
    assert [note["code"] for note in report("inspect", model)["notes"]] == ["doubled-faces"]


def test_a_ply_header_may_mix_its_line_ends():
    Path("a.ply").write_bytes(TEXTS["a.ply"].replace("\n", "\r\n", 3).encode())
    assert report("inspect", "a.ply")["triangles"] == 2
