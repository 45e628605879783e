// A level: all its instances as impostors, and those near the camera as meshes too.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

public class @@class@@ : MonoBehaviour {
  const int Cell = 256;  // Instances.
  const int RecordBytes = 31;
  const int GroupBytes = 3;
  const ulong LastStep = (1 << 21) - 1;
  const float FadeEnd = 1.15f;  // Times the distance at which the switch starts.
  const float LeanPixels = 8;   // Up to this size on screen, a card takes the leanest shader.
  // With parallel rays, a camera counts as a telescope from this many times its picture's height away.
  const float HeightsBehind = 4000;
  // Outside the picture, only what can cast a shadow into it is drawn.
  const float RadiiBesidePicture = 8;

  [Tooltip("Whose eyes decide the detail. Without one, it is the main camera.")]
  public Camera viewer;
  [Tooltip("Nothing is drawn beyond this distance from it. 0 is no limit.")]
  public float farLimit;
  [Tooltip("Tick it once you have written hooks. Without them, near meshes keep URP's Lit until a wind blows.")]
  public bool hasHooks;

  [Header("Exported")]
  public TextAsset placements;
  public Mesh card;
  public Material material;
  public Material leanMaterial;
  public Shader nearShader;
  public string[] assetNames;
  public GameObject[] nearPrefabs;

  struct Asset {
    public Vector3 center;
    public float radius, slot, switchPixels;
  }

  // Instances of about one size. Its cells are the leaves of a binary tree, whose nodes are runs of 2^height cells.
  class Layer {
    public int first, count, groupsAt;
    public float radius, grain;
    public List<Bounds[]> boxes = new List<Bounds[]>();

    // Those under a node that are left after so many halvings.
    public IEnumerable<int> Indices(int height, int node, int halvings) {
      long span = (long)Cell << height, stride = 1L << halvings;
      for (long place = (node * span + stride - 1) & -stride; place < Math.Min((node + 1) * span, count); place += stride)
        yield return first + (int)place;
    }
  }

  struct Instance {
    public int index, asset;
    public Matrix4x4 matrix;
    public Vector3 center;
    public Color tint;
  }

  // The cards of some cells, from back to front.
  class Run {
    public Instance[] instances;
    public Matrix4x4[] toWorld;
    public MaterialPropertyBlock properties = new MaterialPropertyBlock();
    public Vector3 sortedFor;
    public int lastFrame;
  }

  byte[] bytes;
  int recordsAt;
  Asset[] assets;
  Layer[] layers;
  Material[] materials;
  MaterialPropertyBlock nearProperties;
  Matrix4x4 placedAt;
  bool hasBlown;
  readonly Dictionary<int, Material[]> standIns = new Dictionary<int, Material[]>();  // By asset.
  readonly Dictionary<int, float> values = new Dictionary<int, float>();
  readonly HashSet<int> hidden = new HashSet<int>();
  // By the first instance of its layer, its height and number, and its halvings.
  readonly Dictionary<ValueTuple<int, int, int, int>, Run> runs = new Dictionary<ValueTuple<int, int, int, int>, Run>();

  // Instances are numbered from 0 to one less than this, by where they stand.
  public int InstanceCount => layers.Sum(layer => layer.count);

  public Matrix4x4 MatrixOf(int index) => Read(index).matrix;

  public string AssetOf(int index) => assetNames[Read(index).asset];

  public bool IsVisible(int index) => !hidden.Contains(index);

  public void SetVisible(int index, bool isVisible) {
    if (isVisible ? hidden.Remove(index) : hidden.Add(index)) Renew(index);
  }

  public float ValueOf(int index) => values.ContainsKey(index) ? values[index] : 0;

  // For the hooks, from 0 to 1.
  public void SetValue(int index, float value) {
    values[index] = Mathf.Clamp01(value);
    Renew(index);
  }

  void Renew(int index) {
    DropRuns(run => index >= run.Key.Item1 && (index - run.Key.Item1) >> (8 + run.Key.Item2) == run.Key.Item3);
  }

  // The instances whose frames hold a point of the level's own space, or come so near it. The nearest is first.
  public int[] Find(Vector3 point, float within = 0) {
    var found = new List<Instance>();
    Walk((layer, height, node) => {
      if (Mathf.Sqrt(layer.boxes[height][node].SqrDistance(point)) > within + layer.radius) return false;
      if (height == 0) found.AddRange(layer.Indices(0, node, 0).Select(Read));
      return true;
    });
    Func<Instance, float> radiusOf = each => assets[each.asset].radius * Enumerable.Range(0, 3).Max(axis => each.matrix.GetColumn(axis).magnitude);
    return found.Where(each => Vector3.Distance(each.center, point) <= within + radiusOf(each))
        .OrderBy(each => Vector3.Distance(each.center, point)).Select(each => each.index).ToArray();
  }

  void Awake() {
    bytes = placements.bytes;
    var file = new BinaryReader(new MemoryStream(bytes));
    // Unity's space is the file's mirrored in x.
    Func<Vector3> point = () => new Vector3(-file.ReadSingle(), file.ReadSingle(), file.ReadSingle());
    file.ReadUInt64();
    assets = new Asset[file.ReadInt32()];
    layers = new Layer[file.ReadInt32()];
    for (int asset = 0; asset < assets.Length; asset++)
      assets[asset] = new Asset { center = point(), radius = file.ReadSingle(), slot = file.ReadInt32(), switchPixels = file.ReadInt32() };
    for (int layer = 0, first = 0; layer < layers.Length; first += layers[layer++].count)
      layers[layer] = new Layer { first = first, count = file.ReadInt32(), radius = file.ReadSingle(), grain = file.ReadSingle() };
    foreach (Layer layer in layers) {
      var boxes = new Bounds[(layer.count + Cell - 1) / Cell];
      for (int cell = 0; cell < boxes.Length; cell++) {
        boxes[cell] = new Bounds(point(), Vector3.zero);
        boxes[cell].Encapsulate(point());
      }
      for (layer.boxes.Add(boxes); boxes.Length > 1; layer.boxes.Add(boxes)) {
        Bounds[] below = boxes;
        boxes = below.Where((box, at) => at % 2 == 0).ToArray();
        for (int at = 1; at < below.Length; at += 2) boxes[at / 2].Encapsulate(below[at]);
      }
    }
    recordsAt = (int)file.BaseStream.Position;
    int groupsAt = recordsAt + RecordBytes * InstanceCount;
    foreach (Layer layer in layers) {
      layer.groupsAt = groupsAt;
      groupsAt += GroupBytes * (layer.count / 4);
    }
    materials = new[] { new Material(material), new Material(leanMaterial) };
    nearProperties = new MaterialPropertyBlock();
  }

  void OnDestroy() {
    foreach (Material own in materials) Destroy(own);
  }

  Instance Read(int index) {
    Layer layer = Array.FindLast(layers, each => each.first <= index);
    int at = recordsAt + RecordBytes * index, asset = BitConverter.ToUInt16(bytes, at + 26);
    ulong steps = BitConverter.ToUInt64(bytes, at);
    Bounds box = layer.boxes[0][(index - layer.first) / Cell];
    Vector3 share = new Vector3(LastStep - (steps & LastStep), steps >> 21 & LastStep, steps >> 42) / LastStep;
    Vector3 center = box.min + Vector3.Scale(share, box.size);
    Matrix4x4 matrix = Matrix4x4.identity;
    float unit = layer.radius / assets[asset].radius / 32767;
    for (int entry = 0; entry < 9; entry++)
      matrix[entry % 3, entry / 3] = BitConverter.ToInt16(bytes, at + 8 + 2 * entry) * ((entry % 3 == 0) == (entry < 3) ? unit : -unit);
    matrix = Matrix4x4.Translate(center - matrix.MultiplyVector(assets[asset].center)) * matrix;
    return new Instance { index = index, asset = asset, matrix = matrix, center = center, tint = new Color32(bytes[at + 28], bytes[at + 29], bytes[at + 30], 255) };
  }

  // Visits each root, and goes on below a node where `visit` is true.
  void Walk(Func<Layer, int, int, bool> visit) {
    foreach (Layer layer in layers) Descend(layer, layer.boxes.Count - 1, 0, visit);
  }

  static void Descend(Layer layer, int height, int node, Func<Layer, int, int, bool> visit) {
    if (node >= layer.boxes[height].Length || !visit(layer, height, node) || height == 0) return;
    Descend(layer, height - 1, 2 * node, visit);
    Descend(layer, height - 1, 2 * node + 1, visit);
  }

  void DropRuns(Func<KeyValuePair<ValueTuple<int, int, int, int>, Run>, bool> isStale) {
    foreach (var run in runs.Where(isStale).ToList()) runs.Remove(run.Key);
  }

  // It must be no more than impostorStandIn() works out.
  static int HalvingsAt(float pixels) {
    float octaves = pixels > 0 ? Mathf.Log(2.35f / pixels, 2) : -1;
    return (int)Mathf.Clamp(2 + octaves * (octaves < 0 ? 3.5f : 2), 0, 30);
  }

  void LateUpdate() {
    Camera eyes = viewer ? viewer : Camera.main;
    if (!eyes) return;
    hasBlown |= Shader.GetGlobalVector("_ImpostorWind") != Vector4.zero;
    if (placedAt != transform.localToWorldMatrix) runs.Clear();
    placedAt = transform.localToWorldMatrix;
    float zoom = eyes.projectionMatrix.m11, behind = eyes.orthographic ? 2 * HeightsBehind / zoom : 0;
    // The pixels that a unit has at a distance of 1.
    float magnification = eyes.scaledPixelHeight * zoom * (eyes.orthographic ? behind : 1) / 2;
    float size = transform.lossyScale.y, limit = farLimit > 0 ? farLimit : 1e30f;
    float start = assets.Max(asset => 2 * asset.radius / asset.switchPixels) * magnification;
    bool showsMeshes = nearPrefabs.Length > 0;
    Vector3 place = eyes.transform.position - eyes.transform.forward * behind;
    foreach (Material own in materials) {
      own.SetVector("_Viewer", new Vector4(place.x, place.y, place.z, magnification * size));
      own.SetVector("_Ranges", new Vector4(showsMeshes ? start : -2, showsMeshes ? FadeEnd * start : -1, behind + 0.9f * limit, behind + limit));
    }

    Vector3 eye = transform.InverseTransformPoint(place);
    Plane[] planes = GeometryUtility.CalculateFrustumPlanes(eyes.projectionMatrix * eyes.worldToCameraMatrix * placedAt);
    Func<Bounds, float, bool> isInSight = (box, radius) =>
        GeometryUtility.TestPlanesAABB(planes, new Bounds(box.center, box.size + Vector3.one * (2 * RadiiBesidePicture * radius)));
    float leastPixels = assets.Min(asset => asset.switchPixels);
    Walk((layer, height, node) => {
      Bounds box = layer.boxes[height][node];
      float distance = Mathf.Sqrt(box.SqrDistance(eye)), pixel = distance / magnification;
      if (distance * size > behind + limit || !isInSight(box, layer.radius + pixel)) return false;
      int halvings = HalvingsAt(layer.grain / pixel);
      if (height > halvings) return true;
      Run run = RunAt(layer, height, node, halvings, eye, 0.25f * distance + 2 * layer.radius);
      if (run.toWorld.Length > 0)
        Graphics.DrawMeshInstanced(card, 0, materials[2 * layer.radius <= LeanPixels * pixel ? 1 : 0], run.toWorld, run.toWorld.Length, run.properties,
                                   UnityEngine.Rendering.ShadowCastingMode.On, true, gameObject.layer);
      if (!showsMeshes || 2 * FadeEnd * layer.radius < leastPixels * pixel) return false;
      // A mesh stays whole until its impostor is.
      foreach (Instance each in run.instances) {
        float reach = 2 * FadeEnd * each.matrix.GetColumn(1).magnitude * assets[each.asset].radius * magnification / assets[each.asset].switchPixels;
        if (Vector3.Distance(each.center, eye) < Mathf.Min(reach, (behind + limit) / size) && isInSight(new Bounds(each.center, Vector3.zero), layer.radius)) DrawNear(each);
      }
      return false;
    });
    const int keptFrames = 600;
    if (Time.frameCount % keptFrames == 0) DropRuns(run => run.Value.lastFrame + keptFrames < Time.frameCount);
  }

  // The order for one eye is right for another near it, so it is kept within `leeway`.
  Run RunAt(Layer layer, int height, int node, int halvings, Vector3 eye, float leeway) {
    var key = ValueTuple.Create(layer.first, height, node, halvings);
    Run run;
    if (!runs.TryGetValue(key, out run))
      run = runs[key] = new Run { instances = layer.Indices(height, node, halvings).Where(IsVisible).Select(Read).ToArray() };
    run.lastFrame = Time.frameCount;
    if (run.toWorld != null && Vector3.Distance(eye, run.sortedFor) <= leeway) return run;
    run.sortedFor = eye;
    // The squared distance less that of the middle, which keeps its precision for a far eye.
    Vector3 middle = layer.boxes[height][node].center;
    run.instances = run.instances.OrderBy(each => Vector3.Dot(each.center - middle, 2 * (eye - middle) - (each.center - middle))).ToArray();
    run.toWorld = Array.ConvertAll(run.instances, each => placedAt * each.matrix);
    if (run.instances.Length == 0) return run;
    run.properties.SetFloatArray("_Slot", Array.ConvertAll(run.instances, each => assets[each.asset].slot));
    run.properties.SetFloatArray("_Value", Array.ConvertAll(run.instances, each => ValueOf(each.index)));
    run.properties.SetVectorArray("_Tint", Array.ConvertAll(run.instances, each => (Vector4)each.tint.linear));
    run.properties.SetVectorArray("_StandIn", Array.ConvertAll(run.instances, each => StandInOf(each.index - layer.first, layer)));
    return run;
  }

  // An instance stands for up to 2^rank. The first stands for the whole layer.
  Vector4 StandInOf(int place, Layer layer) {
    float rank = Mathf.Floor(Mathf.Log((place > 0 ? place & -place : layer.count) + 0.5f, 2));
    bool leadsGroup = place % 4 == 0 && place + 4 <= layer.count;
    return new Vector4(rank, layer.grain, leadsGroup ? BitConverter.ToUInt32(bytes, layer.groupsAt + GroupBytes * (place / 4) - 1) >> 8 : 0);
  }

  // One at a time, since Unity turns the faces of a mirrored mesh round only then.
  void DrawNear(Instance instance) {
    if (!nearPrefabs[instance.asset]) return;
    LODGroup group = nearPrefabs[instance.asset].GetComponent<LODGroup>();
    Renderer finest = group.GetLODs()[0].renderers[0];
    bool hasEffects = hasHooks || hasBlown;
    if (hasEffects && !standIns.ContainsKey(instance.asset)) standIns[instance.asset] = @@effects@@.Prepare(group, nearShader);
    Material[] own = hasEffects ? standIns[instance.asset] : finest.sharedMaterials;
    bool isPlain = instance.tint == Color.white && ValueOf(instance.index) == 0;
    for (int part = 0; part < own.Length; part++) {
      nearProperties.Clear();
      nearProperties.SetFloat("_Value", ValueOf(instance.index));
      if (hasEffects) nearProperties.SetColor("_Tint", instance.tint);
      else nearProperties.SetColor("_BaseColor", (own[part].GetColor("_BaseColor").linear * instance.tint.linear).gamma);
      Graphics.DrawMesh(finest.GetComponent<MeshFilter>().sharedMesh, placedAt * instance.matrix, own[part], gameObject.layer, null, part,
                        isPlain ? null : nearProperties);
    }
  }
}
