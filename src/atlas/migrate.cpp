// Brings the manifests of earlier releases up to today's form.
#include "atlas/manifest_field.h"

namespace impostor {
namespace {

// The first release baked every node, and its exports record no settings.
void migrateSettings(Json& atlas) {
  const Field field(atlas, "");
  Json settings{{"all-nodes", true}};
  for (const Map map : kAllMaps) {
    if (map != Map::Spread && field["maps"].has(std::string(kMapNames(map))))
      settings["maps"].push_back(kMapNames(map));
  }
  const std::vector<Field> transform = field.itemsOf("transform");
  const bool turnsZToY = transform.size() == 16 && transform[9].json() == 1;
  if (!field.has("sources") && turnsZToY) settings["up"] = "z";
  if (!field.has("settings")) atlas["settings"] = Json::object();
  if (!atlas["settings"].is_object()) return;
  for (const auto& [key, value] : settings.items()) atlas["settings"].emplace(key, value);
}

// These were in the spare lanes of other vectors, and the cut-off was a line over the mip levels.
// runtimes/threejs/page/migrate.js does the same for the glue.
void migrateUniforms(Json& atlas) {
  const Field uniforms = Field(atlas, "")["runtime"]["uniforms"];
  if (uniforms.has("impostorCutoffs")) return;
  const double cutoff = uniforms["impostorMaps"].vector<4>().w;
  const double rise = uniforms["impostorPivot"].vector<4>().w * uniforms["impostorTile"].vector<4>().z / 3;
  const glm::dvec4 style = uniforms["impostorStyle"].vector<4>();
  atlas["runtime"]["uniforms"].update(
      {{"impostorCutoffs", {cutoff, cutoff + rise, cutoff + 2 * rise, cutoff + 3 * rise}},
       {"impostorLighting", {0, 0, 0, 0}},
       {"impostorUnderside", {0, 0, 0, 0}},
       {"impostorStyle", {style.x, style.y, uniforms["impostorRing"].vector<4>().w, style.w}}});
}

void migrateAtlas(Json& atlas) {
  migrateSettings(atlas);
  if (atlas.contains("runtime")) migrateUniforms(atlas);
}

}  // namespace

Json parseAndMigrate(std::string_view text) {
  Json json = parseJson(text, code::kBadManifest);
  const Field root(json, "");
  const Json format = root.has("format") ? json["format"] : Json();
  if (format != kManifestFormat && format != kExportFormat && format != kPackFormat) return json;
  root["version"].expect(root["version"].integer() == kManifestVersion,
                         "1, the newest that this program reads");
  if (format != kManifestFormat) {
    const bool testsAlpha = !root["export"]["alphaCutoff"].json().is_null();
    json["export"].emplace("alpha", testsAlpha ? Json("test") : Json());
    json["export"].emplace("packDepth", false);
  }
  if (format != kPackFormat) migrateAtlas(json);
  for (size_t asset = 0; const Field& entry : root.itemsOf("assets")) {
    for (size_t frame = entry["frames"].items().size(); frame-- > 0;)
      migrateAtlas(json["assets"][asset]["frames"][frame]);
    ++asset;
  }
  return json;
}

}  // namespace impostor
