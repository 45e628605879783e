#include "runtime/pack_manifest.h"

#include "base/limits.h"
#include "base/text.h"

namespace impostor {

void checkPackTable(const Field& pack) {
  size_t slots = 0;
  for (const Field& asset : pack["assets"].items()) {
    asset["slot"].expect(asset["slot"].json() == slots, "the number of frames before it");
    slots += asset["frames"].items().size();
  }
  const Field table = pack["runtime"]["table"];
  const glm::ivec2 size = sizeOfShared(table);
  table["size"].expect(static_cast<size_t>(size.y) == slots, "a row for each slot");
  const Json& values = table["values"].json();
  table["values"].expect(values.is_array() && values.size() == size_t{4} * size.x * size.y &&
                             std::all_of(values.begin(), values.end(), std::mem_fn(&Json::is_number)),
                         "four numbers for each texel");
}

size_t findAsset(const Field& pack, const std::optional<std::string>& given) {
  const std::vector<Field> assets = pack["assets"].items();
  pack["assets"].expect(!assets.empty(), "a list of at least one");
  std::vector<std::string> names(assets.size());
  std::ranges::transform(assets, names.begin(), [](const Field& asset) { return asset["name"].text(); });
  const std::string wanted = given.value_or(names.size() == 1 ? names[0] : "");
  const auto name = std::ranges::min_element(
      names, {}, [&](const std::string& each) { return editDistance(each, wanted); });
  if (*name != wanted) {
    throw Error(
        code::kUsage,
        given ? "has no asset " + inQuotes(wanted) : fmt::format("is a pack of {} assets", names.size()),
        {Cure::ThisAsset, *name});
  }
  return name - names.begin();
}

Json exportOfAsset(const Field& pack, const Field& asset, int index) {
  const std::vector<Field> frames = asset["frames"].items();
  if (index >= std::ssize(frames))
    throw Error(code::kUsage, fmt::format("{} has no frame {}", inQuotes(asset["name"].text()), index),
                fmt::format("choose one below {}", frames.size()));
  const Field& frame = frames[index];
  Json json = frame.json();
  for (const Map map : kAllMaps) {
    const std::string key(kMapNames(map));
    if (!frame["maps"].has(key)) continue;
    static_cast<void>(
        std::pair(frame["maps"][key]["rect"], pack["maps"][key]["size"]));  // So both are objects.
    json["maps"][key].update(pack["maps"][key].json());
  }
  json["runtime"] = {{"switchPixels", frame["runtime"]["switchPixels"].json()},
                     {"uniforms", frame["runtime"]["uniforms"].json()},
                     {"framesRect", frame["runtime"]["framesRect"].json()},
                     {"textures", pack["runtime"]["textures"].json()}};
  for (const char* key : {"version", "export", "files"}) json[key] = pack[key].json();
  const Field style = frame["runtime"]["uniforms"]["impostorStyle"];
  const double mode = style.vector<4>().x;
  style.expect(mode >= 0 && mode <= static_cast<int>(DrawMode::March), "a mode that its maps allow");
  // The asset's own score, where a bake's manifest has one.
  json["measured"] = {{"screen", asset["screen"].json()},
                      {"screenSize", asset["screen"]["size"].json()},
                      {"bytes", asset["bytes"].json()},
                      {"switchPixels", frame["runtime"]["switchPixels"].json()},
                      {"mode", kDrawModeNames(static_cast<DrawMode>(mode))}};
  return json;
}

glm::ivec2 sizeOfShared(const Field& entry) {
  const glm::ivec2 size = entry["size"].vector<2>(&Field::integer);
  entry["size"].expect(size == glm::clamp(size, 1, limit::kAtlasSide), "within the limit of a texture");
  return size;
}

Rect partOfShared(const Field& field, glm::ivec2 size, glm::ivec2 whole, int step) {
  const glm::ivec4 numbers = field.vector<4>(&Field::integer);
  const Rect rect{{numbers.x, numbers.y}, {numbers.z, numbers.w}};
  field.expect(rect.size == size && rect.origin == glm::max(rect.origin, 0) &&
                   rect.end() == glm::min(rect.end(), whole) && numbers % step == glm::ivec4(0),
               "the atlas's own size, on whole blocks inside its texture");
  return rect;
}

}  // namespace impostor
