// Gives wind and the hooks to the near mesh of one of this export's prefabs. Add it beside the LOD Group.

using System.Collections.Generic;
using UnityEngine;

[RequireComponent(typeof(LODGroup))]
public class @@class@@ : MonoBehaviour {
  const float StrongestWind = 4;  // A near mesh's bounds hold its sway up to a wind of this length.
  static readonly string[] Vectors = { "impostorFrame", "impostorSway", "impostorFoliage" };
  static readonly Dictionary<Material, Material> standIns = new Dictionary<Material, Material>();

  public Shader nearShader;
  [Tooltip("For the hooks. Any but 0 takes this object out of the SRP Batcher.")]
  [Range(0, 1)]
  public float value;

  void Start() {
    LODGroup group = GetComponent<LODGroup>();
    group.GetLODs()[0].renderers[0].sharedMaterials = Prepare(group, nearShader);
    if (value != 0) SetValue(value);
  }

  public void SetValue(float chosen) {
    value = chosen;
    var properties = new MaterialPropertyBlock();
    foreach (Renderer each in GetComponentsInChildren<Renderer>()) {
      each.GetPropertyBlock(properties);
      properties.SetFloat("_Value", value);
      each.SetPropertyBlock(properties);
    }
  }

  // Widens the bounds of the group's near mesh, and returns the materials that stand in for its own.
  public static Material[] Prepare(LODGroup group, Shader shader) {
    LOD[] details = group.GetLODs();
    Renderer near = details[0].renderers[0];
    Material card = details[details.Length - 1].renderers[0].sharedMaterial;
    Vector4 frame = card.GetVector("impostorFrame"), sway = card.GetVector("impostorSway");
    float reach = frame.w + StrongestWind * sway.y * sway.z;
    near.GetComponent<MeshFilter>().sharedMesh.bounds = new Bounds(new Vector3(-frame.x, frame.y, frame.z), Vector3.one * (2 * reach));
    return System.Array.ConvertAll(near.sharedMaterials, lit => StandInFor(lit, card, shader));
  }

  static Material StandInFor(Material lit, Material card, Shader shader) {
    Material made;
    if (standIns.TryGetValue(lit, out made) && made) return made;
    made = standIns[lit] = new Material(shader);
    made.CopyMatchingPropertiesFromMaterial(lit);
    made.shaderKeywords = lit.shaderKeywords;
    made.renderQueue = lit.renderQueue;
    made.enableInstancing = true;
    foreach (string vector in Vectors) made.SetVector(vector, card.GetVector(vector));
    return made;
  }
}
