from pathlib import Path

import numpy as np
import pytest

from support import features
from support.atlas import degrees_between
from support.features import MTL, OBJ
from support.gltf import encoded
from support.shapes import FRONT, QUADRANTS, RED
from support.tool import SMALL, bake, refused, report, run, warning_codes


def write(obj=OBJ, mtl=MTL, encoding="utf-8"):
    Path("model.obj").write_bytes(obj.encode(encoding))
    Path("model.mtl").write_bytes(mtl.encode(encoding))
    Path("image.png").write_bytes(encoded(QUADRANTS))
    return "model.obj"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "  \n\n# note\n\t").replace("v ", "v\t +").replace("+-", "-").rstrip(),
        lambda text: text.replace("f 1/1/1 2/2/1 3/3/1 4/4/1", "f -4/-4/-1 -3/-3/-1 \\\n -2/-2/-1 -1/-1/-1 # quad"),
        lambda text: text.replace("image.png", r"C:\Users\Zoë\My Trees\image.png"),
        lambda text: text.replace("image.png", r".\IMAGE.PNG"),
        lambda text: text.replace("Kd 1 1 1", "Kd 0 0 0"),
        lambda text: text.replace("Kd 1 1 1\nmap_Kd", "map_kd -bm 1"),
        lambda text: text.replace("map_Kd", "map_Kd -s 1 1 -cc on -o 0"),
        lambda text: text.replace("image.png", "image.png # the bark").replace("model.mtl", "model.mtl # looks"),
        lambda text: text.replace("1/1/1 2/2/1 3/3/1 4/4/1", "1/1/ 2/2/ 3/3/ 4/4/") + "\nvn -1.#IND00 0 0\n",
    ],
    ids="clean crlf cr bom spacing relative windows-path case maya no-factor options comments no-normals".split(),
)
def test_an_obj_gives_the_atlas_of_the_same_gltf(change):
    assert bake(write(change(OBJ), change(MTL)), **SMALL).same_maps(bake(features.textured(), "gltf.json", **SMALL))


def test_file_names_with_spaces():
    write(OBJ.replace("model.mtl", "my tree.mtl"))
    Path("my tree.mtl").write_text(MTL.replace("image.png", "my bark.png"))
    Path("image.png").rename("my bark.png")
    assert [file["path"] for file in report("inspect", "model.obj", strict=True)["inputs"]] == [
        "model.obj",
        "my tree.mtl",
        "my bark.png",
    ]


@pytest.mark.parametrize(
    "lines, area",
    [
        ("d 0.25", 1),
        ("Tr 0.25", 3),
        ("map_d grey.png", 3),
        ("map_d alpha.png", 2),
        ("map_Kd red.png\nmap_d grey.png\nd 0.5", 1.5),
        ("map_Kd alpha.png", 4),
    ],
)
def test_transparency(lines, area):
    for name, texel in (("grey", 191), ("alpha", [255, 0, 0, 128]), ("red", [255, 0, 0])):
        Path(name + ".png").write_bytes(encoded([[texel] * len(name)]))
    tile = bake(write(mtl=f"newmtl Leaf A\nKd 1 0 0\n{lines}\n"), **FRONT).front
    assert tile.area == pytest.approx(area, rel=0.02)
    assert tile.color_at((0, 0, 0))[:3] == RED[:3]


@pytest.mark.parametrize("color", ["1 0.50196 0", "255 128 0"])
def test_vertex_colours_are_srgb(color):
    text = "".join(f"v {x} {y} 0 {color}\n" for x, y in ((-1, -1), (1, -1), (0, 1))) + "f 1 2 3\n"
    assert bake(write(text), **FRONT).front.color_at((0, 0, 0)) == [255, 128, 0, 255]


@pytest.mark.parametrize("corners", [4, 10, 600])
def test_concave_polygons(corners):
    angles = np.arange(corners) * 2 * np.pi / corners
    points = (
        np.array([(-1, -1), (0, 0.3), (1, -1), (0, 1)])
        if corners == 4
        else (np.stack([np.cos(angles), np.sin(angles)], 1) * np.where(np.arange(corners) % 2, 0.4, 1)[:, None])
    )
    exact = np.cross(points, np.roll(points, -1, axis=0)).sum() / 2
    text = "".join(f"v {x} {y} 0\n" for x, y in points) + "f " + " ".join(map(str, range(1, corners + 1)))
    tile = bake(write(text), double_sided=True, **{**FRONT, "tile": 256}).front
    assert tile.area == pytest.approx(exact, rel=0.01)


def test_normal_map():
    Path("normal.png").write_bytes(encoded([[[128, 218, 218]]]))
    assert degrees_between(bake(write(mtl=MTL + "norm normal.png\n"), **FRONT).front.normal, (0, 1, 1)).max() < 1


def test_survey_coordinates_keep_their_precision():
    def triangle(offset):
        return write(
            "".join(f"v {x + offset:.4f} {y - offset:.4f} 0\n" for x, y in ((0, 0), (0.11, 0.01), (0.03, 0.13)))
            + "f 1 2 3"
        )

    assert bake(triangle(5_400_000), **FRONT).psnr_against(bake(triangle(0), "near.json", **FRONT)) > 50


def test_objects_and_groups_are_nodes():
    write(OBJ + "o Far tree\ng Top\nv 5 5 0\nv 6 5 0\nv 5 6 0\nf 5 6 7\nl 1 2\n")
    assert [(node["name"], node["triangles"]) for node in report("inspect", "model.obj")["nodes"]] == [
        ("Card", 2),
        ("Far tree", 1),
        ("Top", 1),
    ]
    assert report("inspect", "model.obj", node="Far tree")["bounds"]["min"] == [5, 5, 0]
    assert "primitive-skipped" in warning_codes("model.obj", node="Card")
    refused("model.obj", "not-in-model", 'variant "winter"', variant="winter", expect=2)


@pytest.mark.parametrize(
    "old, new, code, phrase",
    [
        ("v 1 1 0", "v 1 nan 0", "non-finite-position", "line 5"),
        ("v 1 1 0", "v 1,0 1,0 0,0", "bad-model", "decimal comma"),
        ("v 1 1 0", "v 1 1", "bad-model", "line 5"),
        ("4/4/1", "5/4/1", "index-out-of-range", "line 13"),
        ("4/4/1", "4/9/1", "index-out-of-range", "`vt` number 9"),
        ("4/4/1", "0/4/1", "index-out-of-range", "number 0"),
        ("4/4/1", "-5/4/1", "index-out-of-range", "number -5"),
        ("4/4/1\n", "4/", "bad-model", "cut off"),
        ("f 1/1/1", "# ", "nothing-visible", "no triangles"),
        ("model.mtl", "gone.mtl", "file-unreadable", "gone.mtl"),
        ("usemtl Leaf A", "usemtl Leaf", "dangling-reference", '"Leaf"'),
        ("map_Kd image.png", "map_Kd gone.png", "file-unreadable", "gone.png"),
        ("Kd 1 1 1", "Kd red", "bad-model", "model.mtl: error: line 6"),
        ("f 1/1/1", "f" + " 1 2" * 2100, "over-limit", "corners"),
    ],
    ids=lambda text: text[:20],
)
def test_broken_files(old, new, code, phrase):
    refused(write(OBJ.replace(old, new), MTL.replace(old, new)), code, phrase)


def test_utf16_and_closing_bytes_are_read():
    clean = bake(write(), "clean.json", **SMALL)
    assert bake(write(encoding="utf-16"), **SMALL).same_maps(clean)
    assert bake(write(OBJ + "\0"), **SMALL).same_maps(clean)
    assert bake(write(OBJ + "\x1a"), **SMALL).same_maps(clean)
    refused(write(encoding="utf-16-le"), "unsupported-format", "UTF-16", "UTF-8")


def test_materials_with_no_library_are_a_warning():
    assert warning_codes(write(OBJ.replace("mtllib", "#"))) == ["no-material-library"]


def test_a_texture_that_the_bake_does_not_read_is_still_not_overwritten():
    write(mtl=MTL + "\nmap_Bump -bm 2 model.normal.png\n")
    Path("model.normal.png").write_bytes(b"the artist's")
    assert "[output-is-input]" in run("bake", "model.obj", "-o", "model.json", expect=2).stderr
    assert Path("model.normal.png").read_bytes() == b"the artist's"
