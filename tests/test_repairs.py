"""Exporters' habits: what is repaired unaided, and what a warning's own remedy cures."""

import json
import shlex
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.atlas import Atlas, degrees_between
from support.fbx import Fbx
from support.gltf import Gltf, encoded, model_of
from support.shapes import FRONT, QUADRANTS, box, card, merged, plain
from support.tool import SMALL, bake, job_list, refused, report, run, warning_codes

GREEN = np.full((16, 16, 4), (40, 160, 60, 255), np.uint8)
LEAF = GREEN * np.uint8([[[1, 1, 1, 1]] * 12 + [[1, 1, 1, 0]] * 4])
FILES = {
    "leaf.png": LEAF,
    "green.png": GREEN[..., :3],
    "leaf_alpha.png": LEAF[..., 3],
    "white.png": np.full((2, 2), 255, np.uint8),
}
CUT = "map_Kd leaf.png\nmap_d leaf.png"


@pytest.fixture(autouse=True)
def images():
    for name, image in FILES.items():
        Path(name).write_bytes(encoded(image))
    Path("clear.tga").write_bytes(encoded(GREEN * np.uint8([1, 1, 1, 0]), "TGA"))


def obj(material, name="model", more=""):
    Path(name).parent.mkdir(exist_ok=True)
    Path(f"{name}.mtl").write_text(f"newmtl my leaves\n{material}\n")
    corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    Path(f"{name}.obj").write_text(
        f"mtllib {Path(name).name}.mtl\n{corners}{more}usemtl my leaves\nf 1/1 2/2 3/3 4/4\n"
    )
    return f"{name}.obj"


def leaves(shape=None, color=(1, 1, 1, 1), image="leaf.png", mode="MASK", path="saved.glb"):
    return model_of(shape or card(), color, image, name="my leaves", alphaMode=mode, doubleSided=True).save(path)


@pytest.mark.parametrize(
    "saved, clean",
    [
        ("map_Kd leaf.png", CUT),
        ("map_Kd green.png\nMAP_TR leaf_alpha.png", CUT),
        ("map_Kd green.png\nmap_d green.png", "map_Kd green.png\nmap_d white.png"),
        ("map_Kd clear.tga\nmap_d clear.tga", "map_Kd green.png\nmap_d white.png"),
    ],
)
def test_opacity_is_repaired_and_reported(saved, clean):
    assert bake(obj(saved), **SMALL).same_maps(bake(obj(clean, "clean"), "clean.json", strict=True, **SMALL))
    assert warning_codes("model.obj") == ["material-repaired"]


@pytest.mark.parametrize(
    "reference, place",
    [
        (r"D:\oak\a.png", "m/textures/a.png"),
        ("../maps/a.png", "m/a.png"),
        ("/Bits/a.png", "m/Bits/a.png"),
        ("a.tga", "Textures/A.PNG"),
        ("a.png", "m/model.fbm/a.png"),
    ],
)
def test_textures_are_found_where_packs_keep_them(reference, place):
    models = obj(f"map_Kd {reference}", "m/model"), leaves(image=reference, mode="OPAQUE", path="m/model.glb")
    Path(place).parent.mkdir(exist_ok=True)
    Path("green.png").rename(place)
    assert [warning_codes(model) for model in models] == [["path-repaired"]] * 2


def stray():
    model = model_of(card(), image="leaf.png", alphaMode="MASK", doubleSided=True)
    return model.add(card((90, 0, 0), (0.1, 0, 0), (0, 0.1, 0)), name="Plane [1]").save("saved.glb")


def clean_leaves(mode="MASK"):
    return leaves(mode=mode, path="clean.glb")


AMBIGUOUS = {
    "Tr-1": ("invisible-material", lambda: obj("Kd 1 0 0\nTr 1"), lambda: obj("Kd 1 0 0", "clean")),
    "faint": (
        "invisible-material",
        lambda: leaves(None, (1, 1, 1, 0.004), "green.png", "BLEND"),
        lambda: leaves(None, image="green.png", mode="OPAQUE", path="clean.glb"),
    ),
    "grey-Kd": ("grey-tint", lambda: obj("Kd 0.5 0.5 0.5\n" + CUT), lambda: obj(CUT, "clean")),
    "grey-factor": ("grey-tint", lambda: leaves(color=(0.8, 0.8, 0.8, 1)), clean_leaves),
    "wind": (
        "data-in-vertex-colors",
        lambda: leaves(card(COLOR_0=[(0, 0, 0.2), (0, 0, 0.9), (1, 0, 0.1), (1, 0, 0.4)])),
        clean_leaves,
    ),
    "wind-alpha": (
        "data-in-vertex-colors",
        lambda: leaves(card(COLOR_0=[(1, 1, 1, 0)] * 2 + [(1, 1, 1, 0.8)] * 2)),
        clean_leaves,
    ),
    "blend": ("blend-without-alpha", lambda: leaves(image="green.png", mode="BLEND"), lambda: clean_leaves("BLEND")),
    "mask": ("mask-without-alpha", lambda: leaves(image="green.png"), clean_leaves),
    "stray": ("stray-part", stray, clean_leaves),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_a_warning_names_the_option_that_cures_it(case):
    code, saved, clean = AMBIGUOUS[case]
    (warning,) = report("inspect", saved())["warnings"]
    assert warning["code"] == code
    run("bake", saved(), "-o", "cured.json", *shlex.split(warning["remedy"].split("use ")[1]), strict=True, **SMALL)
    assert Atlas("cured.json").same_maps(bake(clean(), strict=True, **SMALL))


def test_an_unlinked_texture_is_pointed_out():
    Path("My_Leaves_D.png").write_bytes(encoded(LEAF))
    (warning,) = report("inspect", obj("Kd 0.6 0.6 0.6"))["warnings"]
    assert warning["code"] == "unlinked-texture"
    assert "my leaves:base-color=My_Leaves_D.png" in warning["remedy"]
    cured = bake("model.obj", material="MY*:base-color=My_Leaves_D.png,alpha=blend", strict=True, **SMALL)
    assert cured.same_maps(bake(obj(CUT, "clean"), "clean.json", **SMALL))


def test_harmless_habits_are_silent():
    model = model_of(card(COLOR_0=[(0.5, 0.6, 0.5)] * 2 + [(1, 1, 0.8)] * 2), image="leaf.png", alphaMode="MASK")
    for mode in ("MASK", "BLEND"):
        model.add(
            {**box(), "COLOR_0": np.ones((24, 3))}, model.material(texture=model.texture("green.png"), alphaMode=mode)
        )
    assert warning_codes(model) == warning_codes(obj("map_Kd clear.tga")) == warning_codes(obj("d -halo 0.5")) == []
    assert bake("model.obj", **FRONT).front.area == pytest.approx(2, abs=0.05)


def test_paint_in_comments():
    painted = obj("Kd 1 1 1", more="#MRGB ff285a3cff285a3c\n#MRGB ff285a3cff285a3c\n")
    assert bake(painted, **FRONT).maps["diffuse"][32, 32].tolist() == [40, 90, 60, 255]
    assert [note["code"] for note in report("inspect", painted)["notes"]] == ["colors-in-comments"]


def test_a_bump_map_is_used_if_it_holds_normals_and_ns_gives_roughness():
    Path("tilted.png").write_bytes(encoded(np.full((2, 2, 3), (160, 128, 251), np.uint8)))
    atlas = bake(obj("Ns 250\nmap_Bump -bm 1 tilted.png"), maps="diffuse,normal,orm", strict=True, **FRONT)
    assert degrees_between(atlas.front.normal[32, 32], np.array([0, 0, 1])) == pytest.approx(14.7, abs=1)
    assert atlas.maps["orm"][32, 32, 1] == 128
    assert warning_codes(obj("bump leaf_alpha.png")) == warning_codes(obj("bump gone.png")) == ["bump-map-ignored"]


@pytest.mark.parametrize("is_textured", [False, True])
def test_a_specular_metal_has_its_colour(is_textured):
    model, gold = Gltf(), np.uint8([[[255, 188, 0, 255]]])
    specular = {"specularGlossinessTexture": model.texture(gold)} if is_textured else {"specularFactor": [1, 0.5029, 0]}
    metal = {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1], **specular}}
    maps = bake(model.add(card(), model.material(extensions=metal)), maps="diffuse,orm", **FRONT).maps
    assert maps["diffuse"][32, 32].tolist() == gold[0, 0].tolist()
    assert maps["orm"][32, 32, 2] == 255


def test_newer_meshopt_is_refused_with_a_command():
    model = plain()
    model.json["extensionsRequired"] = ["KHR_meshopt_compression"]
    refused(model, "unsupported-extension", "gltfpack")


def test_material_choices_are_recorded_from_the_models_folder():
    model = leaves(image="missing.png", mode="OPAQUE", path="models/a.glb")
    choices = [
        "*:base-color=green.png,opacity=leaf_alpha.png,cutoff=0.25",
        "my l*:double-sided=false,tint=#ff0000,translucency=0.2",
    ]
    run(
        "bake",
        model,
        "-o",
        "out/a.json",
        *(f"--material={each}" for each in choices),
        maps="diffuse,translucency",
        depfile="a.d",
        **SMALL,
    )
    atlas = Atlas("out/a.json")
    assert atlas.maps["diffuse"][..., :3].max(axis=(0, 1)).tolist() == [40, 0, 0]
    assert atlas.maps["translucency"][..., 0].max() == 51
    assert "leaf_alpha.png" in Path("a.d").read_text()
    assert str(Path.cwd()) not in atlas.path.read_text()
    assert bake(model, "again/a.json", settings=atlas.path).same_maps(atlas)
    assert report("check", atlas.path, model, screen_size=16)["sameModel"]

    Path("lists").mkdir()
    job = {"model": "../models/a.glb", "output": "a.json", "material": "*:base-color=../leaf.png,alpha=mask"}
    jobs = job_list([job], "lists/jobs.json")
    assert [report("batch", jobs)["baked"] for _ in range(2)] == [1, 0]
    assert json.loads(Path("lists/a.json").read_text())["settings"]["material"] == [
        "*:alpha=mask,base-color={model}/../leaf.png"
    ]


@pytest.mark.parametrize(
    "choice, phrase",
    [
        ("leaves", "GLOB:KEY=VALUE"),
        ("*:alpa=mask", '"alpha"'),
        ("*:tint=red", "hex"),
        ("*:cutoff=2", "0 to 1"),
        ("*:alpha=blend,cutoff=0.5", "mask"),
    ],
)
def test_a_wrong_choice_is_explained(choice, phrase):
    refused(leaves(), "usage", phrase, material=choice, expect=2)
    refused(leaves(), "not-in-model", "my leaves", material="bark:alpha=mask", expect=2)


def dds(four_cc, data, bits=0, masks=(0, 0, 0, 0)):
    pixel_format = struct.pack("2I4s5I", 32, 4 if four_cc else 0x41, four_cc, bits, *masks)
    return b"DDS " + struct.pack("18I", 124, 0x1007, 16, 16, *[0] * 14) + pixel_format + bytes(20) + data


NOISE = np.random.default_rng(3).bytes(256)
SOFT = QUADRANTS // np.uint8([2, 2, 2, 3])


@pytest.mark.parametrize(
    "file",
    [
        encoded(SOFT, "TIFF"),
        encoded(SOFT, "TIFF", compression="tiff_lzw"),
        encoded(SOFT[..., :3], "TIFF", compression="tiff_adobe_deflate"),
        dds(b"", SOFT[..., [2, 1, 0, 3]].tobytes(), 32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
        *(dds(kind, NOISE[: 128 if kind == b"DXT1" else 256]) for kind in (b"DXT1", b"DXT3", b"DXT5")),
        dds(b"DX10", struct.pack("5I", 28, 3, 0, 1, 0) + SOFT.tobytes()),
    ],
    ids=range(8),
)
def test_tiff_and_dds_decode_as_pillow_decodes_them(file):
    Path("image").write_bytes(file)
    twin = leaves(image=np.array(Image.open("image").convert("RGBA")), mode="BLEND", path="twin.glb")
    assert bake(leaves(image="image", mode="BLEND"), **FRONT).psnr_against(bake(twin, "twin.json", **FRONT)) > 50
    Path("image").write_bytes(file[: len(file) // 2])
    refused("saved.glb", "bad-image")


@pytest.mark.parametrize("mode", range(8))
def test_bc7_decodes_as_pillow_decodes_it(mode):
    blocks = np.random.default_rng(mode).integers(256, size=(1024, 16), dtype=np.uint8)
    blocks[:, 0] = (blocks[:, 0] | 1) << mode
    pixels = np.array(Image.frombytes("RGBA", (128, 128), blocks.tobytes(), "bcn", 7))
    file = bytearray(dds(b"DX10", struct.pack("5I", 98, 3, 0, 1, 0) + blocks.tobytes()))
    struct.pack_into("2I", file, 12, 128, 128)
    twin = bake(leaves(image=pixels, mode="BLEND", path="twin.glb"), "twin.json", **FRONT)
    assert bake(leaves(image=bytes(file), mode="BLEND"), **FRONT).same_maps(twin)


@pytest.mark.parametrize("head", [b"BC5S", b"DX10"])
def test_signed_bc5_holds_normals(head):
    block = struct.pack("2b6x2b6x", 76, 76, -64, -64)  # x is 0.6, and y is -0.5.
    model = Gltf()
    file = dds(head, struct.pack("5I", 84, 3, 0, 1, 0) * (head == b"DX10") + block * 16)
    tile = bake(model.add(card(), model.material(normalTexture=model.texture(file))), strict=True, **FRONT).front
    assert degrees_between(tile.normal[32, 32], [0.6, -0.5, 0.624]) < 1


def test_bc6_is_refused_by_name():
    refused(leaves(image=dds(b"DX10", struct.pack("5I", 95, 3, 0, 1, 0) + NOISE)), "unsupported-format", "BC6", "PNG")


def bumpy(kind, name, texel):
    Path(name).write_bytes(encoded(np.full((4, 4, 4), texel)))
    if kind == "fbx":
        return Fbx().add(card(), textures={"NormalMap": name}).save()
    if kind == "gltf":
        model = Gltf()
        return model.add(card(), model.material(normalTexture=model.texture(name))).save("bumpy.gltf")
    Path("bumpy.mtl").write_text(f"newmtl wall\nbump {name}\n")
    corners = "".join(f"v {2 * u - 1} {2 * v - 1} 0\nvt {u} {v}\n" for u, v in ((0, 0), (1, 0), (1, 1), (0, 1)))
    Path("bumpy.obj").write_text(f"mtllib bumpy.mtl\nusemtl wall\n{corners}f 1/1 2/2 3/3 4/4\n")
    return "bumpy.obj"


def normal_of(model, **options):
    return bake(model, **FRONT, **options).front.normal[32, 32]


@pytest.mark.parametrize("kind", ["fbx", "obj", "gltf"])
@pytest.mark.parametrize("texel", [(204, 64, 0, 255), (255, 64, 64, 204)], ids=["red and green", "alpha and green"])
def test_a_normal_map_of_two_channels_gets_its_third(kind, texel):
    model = bumpy(kind, "n.png", texel)
    assert degrees_between(normal_of(model), [0.6, -0.5, 0.624]) < 1
    assert warning_codes(model) == ["material-repaired"]


@pytest.mark.parametrize("kind", ["fbx", "obj", "gltf"])
@pytest.mark.parametrize("name", ["Wall_Normal_DirectX.png", "wall_nor_dx_2k.png", "Bricks_NormalDX.png"])
def test_green_points_down_where_the_name_says_so(kind, name):
    model = bumpy(kind, name, (128, 204, 230, 255))
    assert normal_of(model)[1] == pytest.approx(0.6 if kind == "gltf" else -0.6, abs=0.02)
    assert warning_codes(model) == ["directx-normals"]
    for direction, y in (("up", 0.6), ("down", -0.6)):
        assert normal_of(model, material=f"*:normal-y={direction}", strict=True)[1] == pytest.approx(y, abs=0.02)


def test_a_materials_other_maps_are_not_offered_as_its_colour():
    model = bumpy("obj", "wall.png", (128, 128, 255, 255))
    Path("wall_roughness.png").write_bytes(encoded(QUADRANTS))
    assert warning_codes(model) == []


def test_fence_posts_are_not_strays():
    assert warning_codes(plain(merged([box((3 * post, 0, 0), (0.05, 0.5, 0.05)) for post in range(12)]))) == []


def test_decals_do_not_cut_away_a_solid():
    image = np.full((16, 16, 4), (255, 255, 255, 0))
    image[:4, :8] = (255, 0, 0, 255)
    Path("decal.png").write_bytes(encoded(image))
    shape = {key: value for key, value in box().items() if key != "COLOR_0"}
    assert (
        report("inspect", Fbx().add(shape, textures={"DiffuseColor": "decal.png"}).save())["materials"][0]["alphaMode"]
        == "OPAQUE"
    )


@pytest.mark.parametrize("heading, red", [("# Blender MTL File", 124), ("# Exported from SketchUp", 51)])
def test_an_obj_colour_is_srgb_from_programs_that_write_it_so(heading, red):
    model = bumpy("obj", "n.png", (128, 128, 255, 255))
    Path("bumpy.mtl").write_text(f"{heading}\nnewmtl wall\nKd 0.2 0 0\n")
    assert bake(model, **FRONT).front.color_at((0, 0, 0)) == [red, 0, 0, 255]


def test_blenders_obj_has_roughness_and_metal_in_older_statements():
    model = bumpy("obj", "grey.png", (51, 51, 51, 255))
    Path("bumpy.mtl").write_text(
        "# Blender MTL File\nnewmtl wall\nmap_Ns grey.png\nmap_refl grey.png\nmap_Ks shine.png\n"
    )
    manifest = bake(model, **FRONT).manifest
    assert (manifest["finish"]["roughness"], manifest["finish"]["metalness"]) == (0.2, 0.2)
    assert [("shine.png" in warning["message"], warning["code"]) for warning in manifest["warnings"]] == [
        (True, "not-baked")
    ]
