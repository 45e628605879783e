"""Writes small COLLADA files."""

from pathlib import Path

import numpy as np

from support.gltf import encoded
from support.shapes import QUADRANTS

SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
QUAD = '<polylist material="front">{inputs}<vcount>4</vcount><p>0 1 2 3</p></polylist>'
SHOWN = '<node id="n"><instance_geometry url="#g">{bound}</instance_geometry></node>'
TEXTURED = '<diffuse><texture texture="sampler" texcoord="CHANNEL1">{}</texture></diffuse>'


def words(numbers):
    return " ".join(map(str, np.ravel(numbers)))


def source(name, items, array="float_array"):
    stride = np.size(items) // len(items)
    accessor = f'<technique_common><accessor stride="{stride}"/></technique_common>'
    return f'<source id="{name}"><{array}>{words(items)}</{array}>{accessor}</source>'


def dae(shading="", faces=QUAD, points=SQUARE, nodes=SHOWN, tool="Blender", sets=(0,), bound_set=0, more=""):
    """The material `back` is blue. Only the last UV set shows the whole texture."""
    Path("wall.png").write_bytes(encoded(QUADRANTS))
    uvs = [np.full((len(points), 2), 0.1)] * (len(sets) - 1) + [(np.array(points)[:, :2] + 1) / 2]
    inputs = '<input semantic="VERTEX" source="#v" offset="0"/>' + "".join(
        f'<input semantic="TEXCOORD" source="#uv{number}" offset="0" set="{number}"/>' for number in sets
    )
    bound = f"""<bind_material><technique_common><instance_material symbol="back" target="#back"/>
<instance_material symbol="front" target="#front">
<bind_vertex_input semantic="CHANNEL1" input_semantic="TEXCOORD" input_set="{bound_set}"/>
</instance_material></technique_common></bind_material>"""
    Path("model.dae").write_text(
        f"""<COLLADA><asset><contributor><authoring_tool>{tool}</authoring_tool></contributor></asset>
<library_images><image id="wall"><init_from>wall.png</init_from></image></library_images>
<library_effects><effect id="front"><profile_COMMON>
<newparam sid="surface"><surface><init_from>wall</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
<technique><phong>{shading}</phong></technique></profile_COMMON></effect>
<effect id="back"><profile_COMMON><technique><lambert><diffuse><color>0 0 1 1</color></diffuse></lambert></technique>
</profile_COMMON></effect></library_effects>
<library_materials><material id="front"><instance_effect url="#front"/></material>
<material id="back"><instance_effect url="#back"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>{source("p", points)}
{"".join(source(f"uv{number}", each) for number, each in zip(sets, uvs))}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>{faces.format(inputs=inputs)}
</mesh></geometry></library_geometries>{more}
<library_visual_scenes><visual_scene id="s">{nodes.format(bound=bound)}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>"""
    )
    return "model.dae"


def shifted(x):
    return np.array([[1, 0, 0, x], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])


def skinned(transform, target, values):
    """The right side follows a joint with this transform, which the animation `stretch` takes through the values."""
    more = f"""<library_controllers><controller id="c"><skin source="#g">
{source("joints", ["bone"], "Name_array")}{source("binds", [shifted(-1)])}{source("weights", [1])}
<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights><input semantic="JOINT" source="#joints" offset="0"/>
<input semantic="WEIGHT" source="#weights" offset="1"/>
<vcount>0 1 1 0</vcount><v>0 0 0 0</v></vertex_weights></skin></controller></library_controllers>
<library_animations><animation name="stretch">{source("times", [0, 2])}{source("values", values)}
<sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#values"/></sampler>
<channel source="#keys" target="joint/{target}"/></animation></library_animations>"""
    nodes = f'<node id="joint" sid="bone">{transform}</node><node><instance_controller url="#c"/></node>'
    return dae(nodes=nodes, more=more)
