#include "scene/kept.h"

#include <set>

#include "base/json.h"

namespace impostor {

std::string textOfKept(const KeptJson& json) {
  return json ? json->dump(-1, ' ', false, Json::error_handler_t::replace) : "";
}

std::string hashOfKept(const KeptMesh& mesh) {
  Bytes all = toBytes(textOfKept(mesh.extras) + " " + textOfKept(mesh.primitiveExtras));
  const auto addFormat = [&](const VertexFormat& format) {
    append<int>(all, {format.components, static_cast<int>(format.type), format.isNormalized ? 1 : 0});
  };
  for (const VertexFormat& format : {mesh.normalFormat, mesh.tangentFormat, mesh.colorFormat})
    addFormat(format);
  for (const auto& [name, attribute] : mesh.attributes) {
    append(all, asBytes(name + contentHash(asBytes(attribute.values))));
    addFormat(attribute.format);
  }
  return contentHash(all);
}

KeptJson mergedExtras(const std::vector<KeptJson>& all) {
  Json merged;
  std::set<const Json*> seen;
  for (const KeptJson& each : all) {
    if (!each || !seen.insert(each.get()).second) continue;
    if (merged.is_null()) {
      merged = *each;
    } else if (merged.is_object() && each->is_object()) {
      merged.insert(each->begin(), each->end());
    }
  }
  return merged.is_null() ? nullptr : std::make_shared<const Json>(std::move(merged));
}

}  // namespace impostor
