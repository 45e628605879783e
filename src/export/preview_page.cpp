#include "export/preview_page.h"

#include "embedded/runtime.h"
#include "export/text_template.h"
#include "export/texture_files.h"
#include "import/base64.h"
#include "runtime/picture.h"

namespace impostor {
namespace {

// With no "<", nothing in it can end its element.
void appendJson(Bytes& page, const OrderedJson& data) {
  for (const char letter : data.dump(-1, ' ', false, OrderedJson::error_handler_t::replace))
    append(page, asBytes(letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1)));
}

// The files are most of a page, so they go straight into it, and each is then freed. Their names are ours,
// and need no escapes.
void appendElement(Bytes& page, PageElement element) {
  append(page, asBytes(fmt::format(R"(<script id="{}" type="application/json">)", element.id)));
  appendJson(page, element.data);
  page.back() = ',';  // The object goes on.
  append(page, asBytes(std::string_view(R"("files":{)")));
  for (PackedFile& file : element.files) {
    append(page, asBytes(fmt::format(R"({}"{}":")", &file == element.files.data() ? "" : ",", file.name)));
    constexpr size_t kStep = 3 << 16;  // Whole groups of three bytes need no padding.
    for (size_t first = 0; first < file.bytes.size(); first += kStep)
      append(
          page,
          asBytes(toBase64(ByteSpan(file.bytes).subspan(first, std::min(kStep, file.bytes.size() - first)))));
    file.bytes = Bytes();
    page.push_back('"');
  }
  append(page, asBytes(std::string_view("}}</script>\n")));
}

Bytes thumbnailOf(const DrawableAtlas& atlas) {
  const glm::dvec3 direction = directionAt(30, 15);
  const Staging staging{atlas.has(Map::Normal) ? std::optional<glm::vec3>(directionAt(60, 40))
                                               : std::nullopt};
  return encodePicture(pictureOfImpostor(atlas, direction, 96, atlas.mode, staging), PictureKind::Lit,
                       direction);
}

OrderedJson overviewRowOf(const PreviewAsset& asset) {
  const AtlasDescription& atlas = asset.atlas;
  OrderedJson row{{"name", asset.name},
                  {"tiling", describeTiling(atlas.manifest.framing.tiling)},
                  {"bytes", asset.score ? asset.score->bytes : atlas.bytes()},
                  {"warnings", toJson(atlas.manifest.warnings)}};
  if (asset.score) {
    row["screen"] = describeScreen(*asset.score);
    row["screen"]["mode"] = kDrawModeNames(asset.score->mode);
  }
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

std::string describeShipping(const AtlasDescription& atlas) {
  const RuntimeSettings& settings = atlas.settings;
  return fmt::format("codec {}, {} mips, alpha {}, a card of {} corners", kCodecNames(settings.codec),
                     atlas.levelCount,
                     kAlphaDrawingNames(settings.showsCoverage() ? settings.alpha : AlphaDrawing::Test),
                     atlas.card.outline.size());
}

}  // namespace

// Browsers open no page over some hundreds of megabytes.
int PreviewPage::omittedLevelsOf(const EncodedAtlas& atlas) const {
  constexpr size_t kTexelsInOverview = 40'000'000;
  int omitted = 0;
  while (overviewOf_ && omitted + 1 < atlas.levelCount &&
         areaOf(atlas.blocks[Map::Diffuse].sizeAt(omitted)) * *overviewOf_ > kTexelsInOverview)
    ++omitted;
  return omitted;
}

void PreviewPage::add(PreviewAsset asset, ThreadPool& pool) {
  EncodedAtlas& atlas = asset.atlas;
  rows_.push_back(overviewRowOf(asset));
  // Drawing needs every map decoded at once, and only an overview shows the picture.
  if (overviewOf_) rows_.back()["thumbnail"] = toBase64(thumbnailOf(decodeAtlas(atlas, pool)));
  const int omitted = omittedLevelsOf(atlas);
  const ExportSettings settings{Target::Generic, Container::Png, "atlas", atlas.settings};
  ExportManifest manifest{.atlas = atlas, .settings = settings, .bytes = atlas.bytes()};
  OrderedJson data{{"omittedLevels", omitted}, {"shipsAs", describeShipping(atlas)}};
  std::vector<PackedFile> files;
  for (const Map map : kAllMaps) {
    if (!atlas.textures[map]) continue;
    atlas.blocks[map].levels.resize(atlas.levelCount);
    manifest.maps[map] = addPngs(map, std::move(atlas.blocks[map]), manifest.settings.name, pool, files);
    files.erase(files.end() - atlas.levelCount, files.end() - atlas.levelCount + omitted);
    data["bytesByMap"][std::string(kMapNames(map))] = atlas.mapBytes[map];
  }
  listPackedDepth(manifest);
  manifest.frames = addFramesTexture(atlas.inputs.frames, manifest.settings, files);
  data["manifest"] = describeExport(manifest);
  if (!asset.mesh.empty()) data["mesh"] = toBase64(asset.mesh);
  if (asset.measurement) data["directions"] = describeDirections(*asset.measurement);
  if (asset.measurement && asset.measurement->screen)
    data["psnrBySize"] = asset.measurement->screen->psnrBySize;
  elements_.push_back({fmt::format("asset-{}", rows_.size() - 1), std::move(data), std::move(files)});
}

void PreviewPage::addLevel(ExportManifest pack, PerMap<GpuTexture> maps, const Image<Rgba8>& frames,
                           const Json& runtime, ByteSpan placements, ThreadPool& pool) {
  constexpr size_t kMostTexels = 20'000'000;
  int omitted = 0;
  while (areaOf(maps[Map::Diffuse].sizeAt(omitted)) > kMostTexels) ++omitted;
  for (const GpuTexture& texture : maps.items) {
    if (!texture.levels.empty()) omitted = std::min(omitted, static_cast<int>(texture.levels.size()) - 1);
  }
  pack.settings = {Target::Generic, Container::Png, "level", pack.settings.runtime};
  std::vector<PackedFile> files;
  addMapFiles(std::move(maps), pack, pool, files);
  for (const std::optional<TextureFiles>& texture : pack.maps.items) {
    for (int level = 0; texture && level < omitted; ++level)
      std::erase_if(files, [&](const PackedFile& file) {
        return file.name ==
               (level == 0 ? texture->file : texture->mips.value_or(std::vector<std::string>())[level - 1]);
      });
  }
  pack.frames = addFramesTexture(frames, pack.settings, files);
  OrderedJson level{{"omittedLevels", omitted}, {"placements", toBase64(placements)}};
  addFilesAndOrigin(pack, level["manifest"]);
  // They go into the shader's text, so they are made here.
  level["manifest"]["runtime"].update(
      {{"uniforms",
        {{"impostorStyle", toJson(Field(runtime, "runtime")["uniforms"]["impostorStyle"].vector<4>())}}},
       {"table",
        {{"columns", tableColumns()},
         {"size", runtime["table"]["size"]},
         {"values", runtime["table"]["values"]}}}});
  elements_.push_back({"level-data", std::move(level), std::move(files)});
  hasLevel_ = true;
}

Bytes PreviewPage::finish() {
  constexpr std::string_view kData = "@@data@@";
  const std::string_view html = embedded::preview_html;
  const size_t place = html.find(kData);
  Bytes page = filled(html.substr(0, place), {{"style", embedded::preview_css}});
  size_t fileBytes = 0;
  for (const PageElement& element : elements_) {
    if (element.data.contains("mesh")) fileBytes += element.data["mesh"].get_ref<const std::string&>().size();
    for (const PackedFile& file : element.files) fileBytes += file.bytes.size();
  }
  page.reserve(3 * fileBytes / 2);  // Base 64 takes four thirds.
  appendElement(page, {"page",
                       {{"title", title_},
                        {"core", embedded::impostor_glsl},
                        {"hasOverview", overviewOf_.has_value()},
                        {"hasLevel", hasLevel_},
                        {"packBytes", packBytes_},
                        {"rows", rows_}},
                       {}});
  for (PageElement& element : elements_) appendElement(page, std::move(element));
  append(page, filled(html.substr(place + kData.size()), {{"script", embedded::preview_bundle_js}}));
  return page;
}

}  // namespace impostor
