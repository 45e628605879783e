#include "export/card_mesh.h"
#include "scene/glb_builder.h"

namespace impostor {

Bytes encodeCardGlb(const Card& card, const Framing& framing) {
  const std::vector<glm::vec3> positions = standingCorners(card, framing);
  GlbBuilder glb;
  const OrderedJson primitive{
      {"attributes",
       {{"POSITION", glb.addPositions(positions)},
        {"NORMAL", glb.addAttribute(std::vector<glm::vec3>(positions.size(), {0, 0, 1}))},
        {"TEXCOORD_0", glb.addAttribute(pictureCoordinates(card, framing.frame))}}},
      {"indices", glb.addIndices<uint16_t>(fanIndices(card))}};
  const size_t mesh = glb.add("meshes", {{"name", "card"}, {"primitives", OrderedJson::array({primitive})}});
  glb.add(
      "nodes",
      {{"name", "card"},
       {"mesh", mesh},
       {"translation", toJson(framing.pivot)},
       {"extras",
        {{"boundsCenter", toJson(framing.frame.center - framing.pivot)}, {"boundsRadius", card.radius}}}});
  return glb.finish();
}

}  // namespace impostor
