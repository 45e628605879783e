"""A function for each command. scripts/generate writes this file from the program's own option tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from impostor._run import Report, Sources, StrPath, Text, run


def bake(
    model: StrPath,
    output: StrPath,
    *,
    settings: StrPath | None = None,
    depfile: StrPath | None = None,
    keep_unchanged: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    layout: Literal["hemi-oct", "oct", "azel", "ring"] | None = None,
    grid: int | None = None,
    views: int | None = None,
    elevation: float | None = None,
    no_top: bool | None = None,
    columns: int | None = None,
    tile: Text | None = None,
    padding: int | None = None,
    fit: Literal["sphere", "tight"] | None = None,
    samples: int | None = None,
    frame_from: StrPath | None = None,
    pivot: Text | None = None,
    maps: Text | None = None,
    ao: bool | None = None,
    stiffness: float | None = None,
    renderer: Literal["cpu", "egl", "osmesa", "auto"] | None = None,
    optimize: bool | None = None,
    max_texels: int | None = None,
    max_size: int | None = None,
    pot: bool | None = None,
    quick: bool | None = None,
    no_fit_texels: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    min_screen_psnr: float | None = None,
    min_worst_psnr: float | None = None,
    min_psnr: float | None = None,
    min_iou: float | None = None,
    scene: Text | None = None,
    node: Text | None = None,
    include: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    all_nodes: bool | None = None,
    node_space: Literal["scene", "own", "upright"] | None = None,
    variant: Text | None = None,
    animation: Text | None = None,
    time: float | None = None,
    up: Literal["y", "z"] | None = None,
    scale: float | None = None,
    material: str | Sequence[str] | None = None,
    texture_path: StrPath | Sequence[StrPath] | None = None,
    vertex_colors: Literal["auto", "multiply", "ignore"] | None = None,
    alpha_cutoff: float | None = None,
    double_sided: bool | None = None,
    keep_back_normals: bool | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
) -> Report:
    """Render a model into diffuse, normal and depth atlases with a manifest.

    `impostor bake --help` explains the keywords.
    """
    return run("bake", locals(), inputs="model", repeating="include exclude material texture_path")


def batch(
    source: Sources,
    output: StrPath | None = None,
    *,
    shard: Text | None = None,
    force: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    settings: StrPath | None = None,
    frames: int | None = None,
    layout: Literal["hemi-oct", "oct", "azel", "ring"] | None = None,
    grid: int | None = None,
    views: int | None = None,
    elevation: float | None = None,
    no_top: bool | None = None,
    columns: int | None = None,
    tile: Text | None = None,
    padding: int | None = None,
    fit: Literal["sphere", "tight"] | None = None,
    samples: int | None = None,
    frame_from: StrPath | None = None,
    pivot: Text | None = None,
    maps: Text | None = None,
    ao: bool | None = None,
    stiffness: float | None = None,
    renderer: Literal["cpu", "egl", "osmesa", "auto"] | None = None,
    optimize: bool | None = None,
    max_texels: int | None = None,
    max_size: int | None = None,
    pot: bool | None = None,
    quick: bool | None = None,
    no_fit_texels: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    min_screen_psnr: float | None = None,
    min_worst_psnr: float | None = None,
    min_psnr: float | None = None,
    min_iou: float | None = None,
    scene: Text | None = None,
    node: Text | None = None,
    include: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    all_nodes: bool | None = None,
    node_space: Literal["scene", "own", "upright"] | None = None,
    variant: Text | None = None,
    animation: Text | None = None,
    time: float | None = None,
    up: Literal["y", "z"] | None = None,
    scale: float | None = None,
    material: str | Sequence[str] | None = None,
    texture_path: StrPath | Sequence[StrPath] | None = None,
    vertex_colors: Literal["auto", "multiply", "ignore"] | None = None,
    alpha_cutoff: float | None = None,
    double_sided: bool | None = None,
    keep_back_normals: bool | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
) -> Report:
    """Bake many models, skipping those that are up to date.

    `impostor batch --help` explains the keywords.
    """
    return run("batch", locals(), inputs="source", repeating="include exclude material texture_path")


def inspect(
    model: Sources,
    *,
    job_list: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    scene: Text | None = None,
    node: Text | None = None,
    include: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    all_nodes: bool | None = None,
    node_space: Literal["scene", "own", "upright"] | None = None,
    variant: Text | None = None,
    animation: Text | None = None,
    time: float | None = None,
    up: Literal["y", "z"] | None = None,
    scale: float | None = None,
    material: str | Sequence[str] | None = None,
    texture_path: StrPath | Sequence[StrPath] | None = None,
    vertex_colors: Literal["auto", "multiply", "ignore"] | None = None,
    alpha_cutoff: float | None = None,
    double_sided: bool | None = None,
    keep_back_normals: bool | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
) -> Report:
    """Show what the baker sees in a model, and what looks wrong in it.

    `impostor inspect --help` explains the keywords.
    """
    return run("inspect", locals(), inputs="model", repeating="include exclude material texture_path")


def render(
    manifest: StrPath,
    output: StrPath,
    *,
    jobs: int | None = None,
    quiet: bool | None = None,
    azimuth: float | None = None,
    elevation: float | None = None,
    size: int | None = None,
    map: Literal["diffuse", "normal", "depth", "lit"] | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    asset: Text | None = None,
    frame: int | None = None,
) -> Report:
    """Draw the impostor from any direction, as a shader would.

    `impostor render --help` explains the keywords.
    """
    return run("render", locals(), inputs="manifest", repeating="")


def check(
    manifest: StrPath,
    model: StrPath,
    *,
    sheet: StrPath | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    min_screen_psnr: float | None = None,
    min_worst_psnr: float | None = None,
    min_psnr: float | None = None,
    min_iou: float | None = None,
    directions: int | None = None,
    asset: Text | None = None,
    frame: int | None = None,
) -> Report:
    """Measure the impostor against its mesh.

    `impostor check --help` explains the keywords.
    """
    return run("check", locals(), inputs="manifest model", repeating="")


def export(
    manifest: StrPath,
    output: StrPath,
    *,
    depfile: StrPath | None = None,
    keep_unchanged: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    for_: Literal[
        "generic",
        "threejs",
        "godot3",
        "godot4",
        "unity-urp",
        "bevy",
        "gltf",
        "compat-godot",
        "compat-threejs",
        "compat-imp",
    ] | None = None,
    container: Literal["png", "dds", "ktx2", "stex", "ktx", "ctex"] | None = None,
    codec: Literal["bc", "astc", "none"] | None = None,
    supercompression: Literal["none", "zstd"] | None = None,
    name: Text | None = None,
    levels: int | None = None,
    far_mips: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    alpha: Literal["test", "coverage", "dither", "blend"] | None = None,
    alpha_cutoff: float | None = None,
    soft_alpha: bool | None = None,
    pack_depth: bool | None = None,
    card_vertices: int | None = None,
    near_mesh: StrPath | None = None,
    near_size: Text | None = None,
    root: StrPath | None = None,
    overwrite: bool | None = None,
) -> Report:
    """Repack a bake for an engine or another runtime.

    `impostor export --help` explains the keywords.
    """
    return run("export", locals(), inputs="manifest", repeating="")


def pack(
    source: Sources,
    output: StrPath,
    *,
    bakes: StrPath | None = None,
    shard: Text | None = None,
    force: bool | None = None,
    depfile: StrPath | None = None,
    keep_unchanged: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    budget: Text | None = None,
    near_meshes: bool | None = None,
    for_: Literal["generic", "threejs", "godot4", "unity-urp", "bevy"] | None = None,
    container: Literal["png", "dds", "ktx2", "stex", "ktx", "ctex"] | None = None,
    codec: Literal["bc", "astc", "none"] | None = None,
    supercompression: Literal["none", "zstd"] | None = None,
    name: Text | None = None,
    levels: int | None = None,
    far_mips: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    alpha: Literal["test", "coverage", "dither", "blend"] | None = None,
    alpha_cutoff: float | None = None,
    soft_alpha: bool | None = None,
    pack_depth: bool | None = None,
    card_vertices: int | None = None,
    near_size: Text | None = None,
    overwrite: bool | None = None,
    settings: StrPath | None = None,
    weight: float | None = None,
    frames: int | None = None,
    layout: Literal["hemi-oct", "oct", "azel", "ring"] | None = None,
    grid: int | None = None,
    views: int | None = None,
    elevation: float | None = None,
    no_top: bool | None = None,
    columns: int | None = None,
    tile: Text | None = None,
    padding: int | None = None,
    fit: Literal["sphere", "tight"] | None = None,
    samples: int | None = None,
    frame_from: StrPath | None = None,
    pivot: Text | None = None,
    maps: Text | None = None,
    ao: bool | None = None,
    stiffness: float | None = None,
    renderer: Literal["cpu", "egl", "osmesa", "auto"] | None = None,
    optimize: bool | None = None,
    max_texels: int | None = None,
    max_size: int | None = None,
    pot: bool | None = None,
    quick: bool | None = None,
    no_fit_texels: bool | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    min_screen_psnr: float | None = None,
    min_worst_psnr: float | None = None,
    min_psnr: float | None = None,
    min_iou: float | None = None,
    scene: Text | None = None,
    node: Text | None = None,
    include: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    all_nodes: bool | None = None,
    node_space: Literal["scene", "own", "upright"] | None = None,
    variant: Text | None = None,
    animation: Text | None = None,
    time: float | None = None,
    up: Literal["y", "z"] | None = None,
    scale: float | None = None,
    material: str | Sequence[str] | None = None,
    texture_path: StrPath | Sequence[StrPath] | None = None,
    vertex_colors: Literal["auto", "multiply", "ignore"] | None = None,
    double_sided: bool | None = None,
    keep_back_normals: bool | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
) -> Report:
    """Put many assets in one export, within a memory budget.

    `impostor pack --help` explains the keywords.
    """
    return run("pack", locals(), inputs="source", repeating="include exclude material texture_path")


def level(
    source: Sources,
    output: StrPath,
    *,
    bakes: StrPath | None = None,
    shard: Text | None = None,
    force: bool | None = None,
    depfile: StrPath | None = None,
    keep_unchanged: bool | None = None,
    jobs: int | None = None,
    quiet: bool | None = None,
    budget: Text | None = None,
    near_meshes: bool | None = None,
    for_: Literal["generic", "threejs", "godot4", "unity-urp", "bevy"] | None = None,
    container: Literal["png", "dds", "ktx2", "stex", "ktx", "ctex"] | None = None,
    codec: Literal["bc", "astc", "none"] | None = None,
    supercompression: Literal["none", "zstd"] | None = None,
    name: Text | None = None,
    levels: int | None = None,
    far_mips: bool | None = None,
    mode: Literal["nearest", "blend", "parallax", "march"] | None = None,
    alpha: Literal["test", "coverage", "dither", "blend"] | None = None,
    alpha_cutoff: float | None = None,
    soft_alpha: bool | None = None,
    pack_depth: bool | None = None,
    card_vertices: int | None = None,
    near_size: Text | None = None,
    overwrite: bool | None = None,
    no_near_meshes: bool | None = None,
    settings: StrPath | None = None,
    weight: float | None = None,
    frames: int | None = None,
    layout: Literal["hemi-oct", "oct", "azel", "ring"] | None = None,
    grid: int | None = None,
    views: int | None = None,
    elevation: float | None = None,
    no_top: bool | None = None,
    columns: int | None = None,
    tile: Text | None = None,
    padding: int | None = None,
    fit: Literal["sphere", "tight"] | None = None,
    samples: int | None = None,
    frame_from: StrPath | None = None,
    pivot: Text | None = None,
    maps: Text | None = None,
    ao: bool | None = None,
    stiffness: float | None = None,
    renderer: Literal["cpu", "egl", "osmesa", "auto"] | None = None,
    optimize: bool | None = None,
    max_texels: int | None = None,
    max_size: int | None = None,
    pot: bool | None = None,
    quick: bool | None = None,
    no_fit_texels: bool | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    min_screen_psnr: float | None = None,
    min_worst_psnr: float | None = None,
    min_psnr: float | None = None,
    min_iou: float | None = None,
    scene: Text | None = None,
    node: Text | None = None,
    include: str | Sequence[str] | None = None,
    exclude: str | Sequence[str] | None = None,
    all_nodes: bool | None = None,
    node_space: Literal["scene", "own", "upright"] | None = None,
    variant: Text | None = None,
    animation: Text | None = None,
    time: float | None = None,
    up: Literal["y", "z"] | None = None,
    scale: float | None = None,
    material: str | Sequence[str] | None = None,
    texture_path: StrPath | Sequence[StrPath] | None = None,
    vertex_colors: Literal["auto", "multiply", "ignore"] | None = None,
    double_sided: bool | None = None,
    keep_back_normals: bool | None = None,
    root: StrPath | None = None,
    strict: bool | None = None,
) -> Report:
    """Turn a scene, or models and their placements, into a level that draws itself.

    `impostor level --help` explains the keywords.
    """
    return run("level", locals(), inputs="source", repeating="include exclude material texture_path")


def preview(
    manifest: StrPath,
    output: StrPath,
    *,
    jobs: int | None = None,
    quiet: bool | None = None,
    model: StrPath | None = None,
    screen_size: int | None = None,
    elevations: Text | None = None,
    root: StrPath | None = None,
    asset: Text | None = None,
    frame: int | None = None,
) -> Report:
    """Write one self-contained page to judge a bake, an export or a pack.

    `impostor preview --help` explains the keywords.
    """
    return run("preview", locals(), inputs="manifest", repeating="")


def doctor(
    *,
    quiet: bool | None = None,
) -> Report:
    """Show which renderers work on this machine, and why the others do not.

    `impostor doctor --help` explains the keywords.
    """
    return run("doctor", locals(), inputs="", repeating="")
