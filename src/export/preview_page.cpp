#include "export/preview_page.h"

#include "embedded/runtime.h"
#include "export/javascript.h"
#include "export/text_template.h"
#include "import/base64.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

// With no "<", nothing in it can end its element.
std::string dataElement(std::string_view id, const OrderedJson& data) {
  std::string text = fmt::format(R"(<script id="{}" type="application/json">)", id);
  for (const char letter : data.dump(-1, ' ', false, OrderedJson::error_handler_t::replace)) {
    letter == '<' ? text += "\\u003c" : text += letter;
  }
  return text + "</script>\n";
}

std::string pageScript() {
  using namespace embedded;
  return joinedModules({page_data_js, page_elements_js, page_state_js, gestures_js, gl_target_js,
                        impostor_drawer_js, mesh_drawer_js, picture_maths_js, stage_pane_js, stand_pane_js,
                        atlas_pane_js, direction_plot_js, figures_pane_js, page_controls_js, inspector_js,
                        overview_table_js, preview_js});
}

OrderedJson overviewRowOf(const PreviewAsset& asset) {
  const RuntimeAtlas& atlas = asset.atlas;
  const glm::dvec3 direction = directionAt(30, 15);
  const Staging staging{atlas.has(Map::Normal) ? std::optional<glm::vec3>(directionAt(60, 40))
                                               : std::nullopt};
  OrderedJson row{
      {"name", asset.name},
      {"thumbnail", toBase64(encodePicture(pictureOfImpostor(atlas, direction, 96, atlas.mode(), staging),
                                           PictureKind::Lit, direction))},
      {"tiling", describeTiling(atlas.manifest.framing.tiling)},
      {"bytes", asset.score ? asset.score->bytes : atlas.bytes},
      {"warnings", toJson(atlas.manifest.warnings)}};
  if (asset.score) (row["screen"] = toJson(*asset.score)["screen"])["size"] = asset.score->screenSize;
  return row;
}

OrderedJson describeDirections(const Measurement& found) {
  const auto angles = [](glm::dvec3 direction) {
    return OrderedJson{{"azimuth", azimuthOf(direction)}, {"elevation", elevationOf(direction)}};
  };
  OrderedJson directions;
  for (size_t index = 0; index < found.directions.size(); ++index) {
    directions.push_back(angles(found.directions[index]));
    directions.back().update(
        {{"psnr", found.screenByDirection[index]}, {"sun", angles(sunFor(found.directions[index], index))}});
  }
  return directions;
}

std::string describeShipping(const RuntimeAtlas& atlas) {
  const RuntimeSettings& settings = atlas.settings;
  return fmt::format("codec {}, {} mips, alpha {}, a card of {} corners", kCodecNames(settings.codec),
                     atlas.levels.size(),
                     kAlphaDrawingNames(settings.showsCoverage() ? settings.alpha : AlphaDrawing::Test),
                     atlas.card.outline.size());
}

}  // namespace

// Browsers open no page over some hundreds of megabytes.
int PreviewPage::omittedLevelsOf(const RuntimeAtlas& atlas) const {
  constexpr size_t kTexelsInOverview = 40'000'000;
  int omitted = 0;
  while (overviewOf_ && omitted + 1 < std::ssize(atlas.levels) &&
         atlas.levels[omitted].diffuse.pixels.size() * *overviewOf_ > kTexelsInOverview)
    ++omitted;
  return omitted;
}

void PreviewPage::add(const PreviewAsset& asset, ThreadPool& pool) {
  const RuntimeAtlas& atlas = asset.atlas;
  const int omitted = omittedLevelsOf(atlas);
  Package package = packageAtlas(atlas, {Target::Generic, Container::Png, "atlas", atlas.settings}, pool);
  OrderedJson data{
      {"manifest", package.manifest}, {"omittedLevels", omitted}, {"shipsAs", describeShipping(atlas)}};
  for (PackedFile& file : package.files) {
    if (file.name.ends_with(".png")) data["files"][file.name] = toBase64(std::exchange(file.bytes, {}));
  }
  for (const Map map : kAllMaps) {
    if (!hasMap(atlas.levels[0], map)) continue;
    const std::string name(kMapNames(map));
    data["bytesByMap"][name] = atlas.mapBytes[map];
    const OrderedJson& entry = package.manifest["maps"][name];
    for (int level = 0; level < omitted; ++level)
      data["files"].erase((level == 0 ? entry["file"] : entry["mips"][level - 1]).get<std::string>());
  }
  if (!asset.mesh.empty()) data["mesh"] = toBase64(asset.mesh);
  if (asset.measurement) data["directions"] = describeDirections(*asset.measurement);
  assets_.push_back(std::move(data));
  rows_.push_back(overviewRowOf(asset));
}

Bytes PreviewPage::finish() {
  std::map<std::string_view, std::string> parts{{"style", embedded::preview_css}, {"script", pageScript()}};
  std::string& data = parts["data"] = dataElement("page", {{"title", title_},
                                                           {"core", embedded::impostor_glsl},
                                                           {"hasOverview", overviewOf_.has_value()},
                                                           {"rows", rows_}});
  for (size_t index = 0; index < assets_.size(); ++index)
    data += dataElement(fmt::format("asset-{}", index), std::exchange(assets_[index], {}));
  return filled(embedded::preview_html, parts);
}

}  // namespace impostor
