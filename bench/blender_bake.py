"""Bakes the views of a manifest with Cycles at 16 samples, as one picture of a grid of turned copies.

    blender --background --python blender_bake.py -- MODEL MANIFEST ATLAS.png

So the scene is built only once. Materials become unlit, and there are no bounces.
"""

import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Vector

GLTF_FROM_BLENDER = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))


def make_unlit(material: Any) -> None:
    tree = material.node_tree
    for surface in [node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"]:
        color = surface.inputs["Base Color"]
        surface.inputs["Emission"].default_value = color.default_value
        if color.links:
            tree.links.new(color.links[0].from_socket, surface.inputs["Emission"])
    material.cycles.sample_as_light = False


def import_model(path: str) -> Any:
    """Into a collection that is not in the scene."""
    setattr(numpy, "bool", bool)  # Blender 3.4's importer predates NumPy 1.24.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    model = bpy.data.collections.new("model")
    for part in list(bpy.context.scene.objects):
        part.users_collection[0].objects.unlink(part)
        model.objects.link(part)
    for material in bpy.data.materials:
        make_unlit(material)
    return model


def add_object(data: Any, transform: Any) -> Any:
    added = bpy.data.objects.new("object", data)
    added.matrix_world = transform
    bpy.context.scene.collection.objects.link(added)
    return added


def arrange_views(model: Any, manifest: dict[str, Any]) -> None:
    """Each tile is one unit wide, and the camera looks down on them."""
    for view in manifest["views"]:
        turn = Matrix((view["right"], view["up"], view["direction"])).to_4x4() @ Matrix.Scale(1 / view["size"][0], 4)
        place = Matrix.Translation((view["column"] + 0.5, -view["row"] - 0.5, 0))
        copy = add_object(None, place @ turn @ Matrix.Translation(-Vector(view["center"])) @ GLTF_FROM_BLENDER)
        copy.instance_type, copy.instance_collection = "COLLECTION", model
    side = manifest["layout"]["columns"]
    camera = bpy.data.cameras.new("camera")
    camera.type, camera.ortho_scale = "ORTHO", side
    bpy.context.scene.camera = add_object(camera, Matrix.Translation((side / 2, -side / 2, 2)))


def render(manifest: dict[str, Any], output: str) -> None:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_adaptive_sampling, scene.cycles.use_denoising = 16, False, False
    scene.cycles.max_bounces, scene.cycles.transparent_max_bounces = 0, 256
    scene.view_layers[0].use_pass_normal = scene.view_layers[0].use_pass_z = True
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x, scene.render.resolution_y = manifest["atlas"]["size"]
    scene.render.film_transparent, scene.render.filepath = True, output
    bpy.ops.render.render(write_still=True)


def main(model: str, manifest_path: str, output: str) -> None:
    manifest = json.loads(Path(manifest_path).read_text())
    arrange_views(import_model(model), manifest)
    render(manifest, output)


main(*sys.argv[sys.argv.index("--") + 1 :])
