#include "import/fbx/textures.h"

#include <fmt/format.h>

#include "base/text.h"
#include "import/base64.h"
#include "import/fbx/nodes.h"

namespace impostor::fbx {
namespace {

// The relative one first.
std::vector<std::string> pathsOf(const Object& object) {
  std::vector<std::string> paths;
  for (const char* key : {"RelativeFilename", "FileName", "Filename"})
    paths.push_back((*object.record)[key].text());
  for (const auto& [key, property] : object.properties) {
    if (lowerCase(key).ends_with("|filename")) paths.push_back(property->text(kFirstPropertyValue));
  }
  // Exporters write the folder where a texture has no file.
  std::erase_if(paths, [](const std::string& path) {
    return path.empty() || path.ends_with('/') || path.ends_with('\\') || path.ends_with('.');
  });
  return paths;
}

// It may come in pieces. In a text file they are base64, cut anywhere or each padded.
ByteSpan contentOf(const Object& video, InputFiles& files) {
  const std::vector<Value>& pieces = (*video.record)["Content"].values;
  if (pieces.empty()) return {};
  if (pieces.size() == 1 && pieces[0].kind == Value::Kind::Bytes) return asBytes(pieces[0].data);
  return files.once(fmt::format("content {}", fmt::ptr(&video)), [&] {
    Bytes bytes;
    std::string pending;
    for (const Value& piece : pieces) {
      if (piece.kind == Value::Kind::Bytes) append(bytes, asBytes(piece.data));
      if (piece.kind == Value::Kind::Text) pending += piece.data;
      if (pending.ends_with('=') || &piece == &pieces.back())
        append(bytes, fromBase64(std::exchange(pending, {})));
    }
    return bytes;
  });
}

UvPlacement placementOf(const Object& texture) {
  const auto pairOf = [&](std::string_view property, std::string_view older, double fallback) {
    const Record& record = (*texture.record)[older];
    return texture.properties.contains(property)
               ? glm::dvec2(texture.vector(property, fallback))
               : glm::dvec2(record.number(0, fallback), record.number(1, fallback));
  };
  const glm::dvec2 scale = pairOf("Scaling", "ModelUVScaling", 1);
  const glm::dmat2 turn(eulerRotation(texture.vector("Rotation", 0)));
  const glm::dvec2 turnPivot(texture.vector("TextureRotationPivot", 0));
  const glm::dvec2 scaledOrigin = glm::dvec2(texture.vector("TextureScalingPivot", 0)) * (1.0 - scale);
  glm::dmat3x2 transform(
      turn[0] * scale.x, turn[1] * scale.y,
      pairOf("Translation", "ModelUVTranslation", 0) + turnPivot + turn * (scaledOrigin - turnPivot));
  if (texture.number("UVSwap", 0) != 0) std::swap(transform[0], transform[1]);
  return {texture.property("UVSet").text(kFirstPropertyValue), transform};
}

Sampler samplerOf(const Object& texture) {
  const auto wrapOf = [&](std::string_view key) {
    return texture.number(key, 0) == 1 ? Wrap::Clamp : Wrap::Repeat;
  };
  return {wrapOf("WrapModeU"), wrapOf("WrapModeV")};
}

std::vector<const Object*> texturesInto(const Object& object) {
  std::vector<const Object*> found;
  for (const Object::Input& input : object.inputs) {
    if (input.object->type.ends_with("Texture")) found.push_back(input.object);
  }
  return found;
}

}  // namespace

TextureReader::TextureReader(const Document& document, InputFiles& files) {
  for (const Object* video : document.objectsOf("Video")) {
    const ByteSpan content = contentOf(*video, files);
    if (content.empty()) continue;
    contents_[video] = content;
    contentsByPath_.try_emplace(fmt::format("{}", fmt::join(pathsOf(*video), "|")), content);
  }
  for (const Object* texture : document.objectsOf("Texture")) {
    const TextureLayer file = fileOf(*texture);
    if (file.embedded.empty() && !file.references.empty())
      files.mentionTexture(file.references[0], files.modelFolder());
  }
}

TextureLayer TextureReader::fileOf(const Object& texture) const {
  TextureLayer layer{pathsOf(texture)};
  std::vector<const Object*> holders = texture.inputsOf("Video");
  holders.push_back(&texture);
  for (const Object* holder : holders) {
    if (layer.references.empty()) layer.references = pathsOf(*holder);
    const auto own = contents_.find(holder);
    const auto shared = contentsByPath_.find(fmt::format("{}", fmt::join(pathsOf(*holder), "|")));
    if (own == contents_.end() && (shared == contentsByPath_.end() || shared->first.empty())) continue;
    layer.embedded = own != contents_.end() ? own->second : shared->second;
    if (layer.references.empty()) layer.references = {texture.name};
    break;
  }
  return layer;
}

std::optional<TextureLink> TextureReader::read(const Object& texture, std::string_view role,
                                               std::vector<std::string>& unused) {
  Walk walk{role, unused};
  return follow(texture, walk);
}

std::optional<TextureLink> TextureReader::follow(const Object& texture, Walk& walk) {
  if (--walk.stepsLeft < 0) return std::nullopt;
  if (texture.type == "LayeredTexture") return followLayers(texture, walk);
  TextureLayer file = fileOf(texture);
  if (file.references.empty()) return followShader(texture, walk);
  return TextureLink{std::string(walk.role), {std::move(file)}, placementOf(texture), samplerOf(texture)};
}

// Layers become one image, so they must lie on the mesh alike.
std::optional<TextureLink> TextureReader::followLayers(const Object& texture, Walk& walk) {
  constexpr std::array kBlends{LayerBlend::Over,          LayerBlend::Add,  LayerBlend::Multiply,
                               LayerBlend::MultiplyTwice, LayerBlend::Over, LayerBlend::Replace};
  const std::vector<int64_t> modes = (*texture.record)["BlendModes"].array<int64_t>();
  const std::vector<double> opacities = (*texture.record)["Alphas"].array<double>();
  const std::vector<const Object*> layers = texturesInto(texture);
  std::optional<TextureLink> result;
  for (size_t index = 0; index < layers.size() && walk.stepsLeft > 0; ++index) {
    std::optional<TextureLink> link = follow(*layers[index], walk);
    const auto mode = static_cast<size_t>(index < modes.size() ? modes[index] : 0);
    if (!link) continue;
    if (!result) {
      result = std::move(link);
    } else if (mode < kBlends.size() && link->layers.size() == 1 && link->placement == result->placement) {
      TextureLayer& layer = result->layers.emplace_back(link->layers[0]);
      layer.blend = kBlends[mode];
      layer.opacity = index < opacities.size() ? opacities[index] : 1;
    } else {
      walk.unused.push_back("a layer, " + describeTexture(*layers[index], walk.role));
    }
  }
  return result;
}

// A node of 3ds Max or Maya that makes or changes a texture. The first image that goes into it stands in.
std::optional<TextureLink> TextureReader::followShader(const Object& texture, Walk& walk) {
  const std::vector<const Object*> inputs = texturesInto(texture);
  const std::string kind = lowerCase(texture.property("3dsMax|MaxTexture").text(kFirstPropertyValue));
  const bool onlyPassesOn =
      inputs.size() == 1 && (kind.starts_with("multioutput") || kind.starts_with("normal"));
  if (!onlyPassesOn) walk.unused.push_back("a shader node, " + describeTexture(texture, walk.role));
  for (size_t index = 0; index < inputs.size() && walk.stepsLeft > 0; ++index) {
    if (std::optional<TextureLink> link = follow(*inputs[index], walk)) return link;
  }
  return std::nullopt;
}

std::string describeTexture(const Object& texture, std::string_view role) {
  const std::vector<std::string> paths = pathsOf(texture);
  return fmt::format("the {} texture {}", inQuotes(role), inQuotes(paths.empty() ? texture.name : paths[0]));
}

}  // namespace impostor::fbx
