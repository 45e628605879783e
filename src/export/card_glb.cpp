#include "atlas/manifest_json.h"
#include "export/card_mesh.h"
#include "scene/box.h"

namespace impostor {
namespace {

constexpr int kFloatComponents = 5126;
constexpr int kShortComponents = 5123;
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

Bytes packGlb(const OrderedJson& document, Bytes binary) {
  Bytes text = toBytes(document.dump());
  padToMultiple(text, 4, ' ');
  padToMultiple(binary, 4);
  const glm::uvec2 lengths(text.size(), binary.size());
  Bytes file = toBytes("glTF");
  append<uint32_t>(file, {2, 28 + lengths[0] + lengths[1], lengths[0], 0x4E4F534A});  // "JSON"
  append(file, text);
  append<uint32_t>(file, {lengths[1], 0x004E4942});  // "BIN"
  append(file, binary);
  return file;
}

}  // namespace

Bytes encodeCardGlb(const Card& card, const Framing& framing) {
  const std::vector<glm::vec3> positions = standingCorners(card, framing);
  const std::vector<glm::vec2> uvs = pictureCoordinates(card, framing.frame);
  BoxOf<float> box;
  for (const glm::vec3& position : positions) box.add(position);
  const std::vector<glm::vec3> normals(positions.size(), {0, 0, 1});
  const std::vector<uint16_t> indices = fanIndices(card);

  OrderedJson views;
  OrderedJson accessors;
  Bytes binary;
  const auto addAccessor = [&](const auto& items, const char* type, int components, int target) {
    accessors.push_back({{"bufferView", views.size()},
                         {"componentType", components},
                         {"count", items.size()},
                         {"type", type}});
    views.push_back({{"buffer", 0},
                     {"byteOffset", binary.size()},
                     {"byteLength", asBytes(items).size()},
                     {"target", target}});
    append(binary, asBytes(items));
    return accessors.size() - 1;
  };
  const OrderedJson primitive{{"attributes",
                               {{"POSITION", addAccessor(positions, "VEC3", kFloatComponents, kVertexBuffer)},
                                {"NORMAL", addAccessor(normals, "VEC3", kFloatComponents, kVertexBuffer)},
                                {"TEXCOORD_0", addAccessor(uvs, "VEC2", kFloatComponents, kVertexBuffer)}}},
                              {"indices", addAccessor(indices, "SCALAR", kShortComponents, kIndexBuffer)}};
  accessors[0].update({{"min", toJson(box.min)}, {"max", toJson(box.max)}});
  const OrderedJson node{
      {"name", "card"},
      {"mesh", 0},
      {"translation", toJson(framing.pivot)},
      {"extras",
       {{"boundsCenter", toJson(framing.frame.center - framing.pivot)}, {"boundsRadius", card.radius}}}};
  return packGlb({{"asset", {{"version", "2.0"}, {"generator", "impostor " IMPOSTOR_VERSION}}},
                  {"scene", 0},
                  {"scenes", {{{"nodes", {0}}}}},
                  {"nodes", OrderedJson::array({node})},
                  {"meshes", {{{"name", "card"}, {"primitives", OrderedJson::array({primitive})}}}},
                  {"accessors", accessors},
                  {"bufferViews", views},
                  {"buffers", {{{"byteLength", binary.size()}}}}},
                 binary);
}

}  // namespace impostor
