#include "export/vertex_writer.h"

#include "base/text.h"

namespace impostor {
namespace {

std::string nameOfUvSet(size_t set) {
  return fmt::format("TEXCOORD_{}", set);
}

std::vector<const KeptAttribute*> keptUvSetsOf(const Mesh& mesh) {
  std::vector<const KeptAttribute*> sets;
  while (mesh.kept.attributes.contains(nameOfUvSet(sets.size())))
    sets.push_back(&mesh.kept.attributes.at(nameOfUvSet(sets.size())));
  return sets;
}

bool isCoreUvFormat(VertexFormat format) {
  using Type = VertexFormat::Type;
  return format.type == Type::Float ||
         (format.isNormalized && (format.type == Type::UnsignedByte || format.type == Type::UnsignedShort));
}

// Those that textures read come first, with their transforms applied, and the file's others follow.
void writePlainUvSets(const std::vector<const KeptAttribute*>& kept, std::vector<UsedTexture>& textures,
                      GlbBuilder& glb, OrderedJson& attributes) {
  std::vector<size_t> accessors;
  std::set<int> read;
  for (UsedTexture& texture : textures) {
    read.insert(texture.source.set);
    const size_t accessor = glb.addAttribute(texture.uvs);
    texture.source = {static_cast<int>(std::ranges::find(accessors, accessor) - accessors.begin())};
    if (texture.source.set == std::ssize(accessors)) accessors.push_back(accessor);
  }
  for (int set = 0; set < std::ssize(kept); ++set) {
    if (!read.contains(set)) accessors.push_back(glb.addAttribute(kept[set]->values, {2}));
  }
  for (size_t set = 0; set < accessors.size(); ++set) attributes[nameOfUvSet(set)] = accessors[set];
}

// Colours are numbered from 0 with no gaps, so those that follow an ignored one become custom attributes too.
void writeFurtherAttributes(const Mesh& mesh, GlbBuilder& glb, OrderedJson& attributes) {
  size_t colors = mesh.colors.empty() ? 0 : 1;
  while (colors > 0 && mesh.kept.attributes.contains(fmt::format("COLOR_{}", colors))) ++colors;
  for (const auto& [given, attribute] : mesh.kept.attributes) {
    if (given.starts_with("TEXCOORD")) continue;
    std::string name = given;
    if (name.starts_with("COLOR") &&
        parseNumber<size_t>(name.substr(name.find('_') + 1)).value_or(colors) >= colors) {
      while (mesh.kept.attributes.contains(name)) name.insert(0, "_");
    }
    attributes[name] = glb.addAttribute(attribute.values, attribute.format);
  }
}

size_t writeIndices(const Mesh& mesh, const GlbFeatures& features, GlbBuilder& glb) {
  const std::span indices(&mesh.triangles[0].x, 3 * mesh.triangles.size());
  // The highest number is left out, since it restarts a strip.
  if (!features.shortIndices || mesh.positions.size() > UINT16_MAX) return glb.addIndices(indices);
  return glb.addIndices<uint16_t>(std::vector<uint16_t>(indices.begin(), indices.end()));
}

}  // namespace

OrderedJson writeVertices(const Mesh& mesh, std::vector<UsedTexture>& textures, const GlbFeatures& features,
                          GlbBuilder& glb, std::set<std::string>& required) {
  const auto requireUnless = [&](bool isCore) {
    if (!isCore) required.insert("KHR_mesh_quantization");
  };
  const auto formatOfDirection = [&](VertexFormat kept) {
    const VertexFormat format = features.givenVertices ? kept : VertexFormat{kept.components};
    requireUnless(format.type == VertexFormat::Type::Float);
    return format;
  };
  OrderedJson attributes{{"POSITION", glb.addPositions(mesh.positions)}};
  if (!mesh.normals.empty())
    attributes["NORMAL"] = glb.addAttribute(mesh.normals, formatOfDirection(mesh.kept.normalFormat));
  if (!mesh.normals.empty() && !mesh.tangents.empty())
    attributes["TANGENT"] = glb.addAttribute(mesh.tangents, formatOfDirection(mesh.kept.tangentFormat));
  if (!mesh.colors.empty()) attributes["COLOR_0"] = glb.addAttribute(mesh.colors, mesh.kept.colorFormat);

  const std::vector<const KeptAttribute*> sets = keptUvSetsOf(mesh);
  const auto readsKeptSet = [&](const UsedTexture& texture) {
    return texture.source.set >= 0 && texture.source.set < std::ssize(sets);
  };
  if (features.givenVertices && std::ranges::all_of(textures, readsKeptSet)) {
    for (size_t set = 0; set < sets.size(); ++set) {
      attributes[nameOfUvSet(set)] = glb.addAttribute(sets[set]->values, sets[set]->format);
      requireUnless(isCoreUvFormat(sets[set]->format));
    }
  } else {
    writePlainUvSets(sets, textures, glb, attributes);
  }
  writeFurtherAttributes(mesh, glb, attributes);
  return {{"attributes", attributes}, {"indices", writeIndices(mesh, features, glb)}};
}

}  // namespace impostor
