#include "export/shared_near_files.h"

#include "image/image_files.h"
#include "scene/glb_builder.h"

namespace impostor {
namespace {

constexpr size_t kHashDigits = 16;

std::string uriOfFile(std::string_view name) {
  std::string uri;
  for (const char letter : name) {
    const bool isPlain = (letter >= '0' && letter <= '9') || (letter >= 'A' && letter <= 'Z') ||
                         (letter >= 'a' && letter <= 'z') || letter == '-' || letter == '.' || letter == '_';
    uri += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<uint8_t>(letter));
  }
  return uri;
}

Error changedNearMesh(const std::string& name) {
  return {code::kAtlasMismatch, "is not the near mesh that its pack wrote", "pack it again with --force",
          name};
}

ByteSpan rangeOfGlb(ByteSpan bytes, size_t start, size_t length, const std::string& name) {
  if (start > bytes.size() || length > bytes.size() - start) throw changedNearMesh(name);
  return bytes.subspan(start, length);
}

}  // namespace

std::string sharedFileName(const std::string& exportName, ByteSpan content, std::string_view suffix) {
  return fmt::format("{}.{}.{}", exportName, contentHash(content).substr(0, kHashDigits), suffix);
}

std::optional<PackedFile> godotImportFileFor(const std::string& file, const std::string& exportName) {
  const std::string_view suffix =
      std::string_view(file).substr(std::min(exportName.size() + kHashDigits + 2, file.size()));
  if (!kImageSuffixes.find(suffix)) return std::nullopt;
  return PackedFile{file + ".import",
                    toBytes("[remap]\n\nimporter=\"texture\"\n\n[params]\n\nmipmaps/generate=true\n")};
}

SharedNearFiles::Part* SharedNearFiles::partFor(ByteSpan bytes, Parts& parts) {
  Part& part = parts[contentHash(bytes)];
  if (part.users.empty()) part.bytes = toBytes(bytes);
  if (part.users.empty() || part.users.back() != assets_.size()) part.users.push_back(assets_.size());
  return &part;
}

// The files that the GLB refers to are taken from `beside`, which holds them by their URIs.
void SharedNearFiles::takeApart(Asset& asset, std::map<std::string, PackedFile>& beside) {
  constexpr size_t kJsonLength = 12;
  constexpr size_t kChunkHeader = 8;
  const Bytes file = std::exchange(asset.glb.bytes, {});
  const std::string& name = asset.glb.name;
  const size_t textLength = loadAt<uint32_t>(rangeOfGlb(file, kJsonLength, 4, name).data());
  Json& document = asset.document =
      Json::parse(asText(rangeOfGlb(file, kJsonLength + kChunkHeader, textLength, name)));
  const ByteSpan binary =
      ByteSpan(file).subspan(std::min(kJsonLength + 2 * kChunkHeader + textLength, file.size()));
  std::set<std::string> taken;
  const auto fileOf = [&](const Json& item) -> ByteSpan {
    const auto found = beside.find(*taken.insert(item.at("uri").get<std::string>()).first);
    if (found == beside.end()) throw changedNearMesh(name);
    return found->second.bytes;
  };
  const auto dataOf = [&](const Json& view) {
    const Json& buffer = document.at("buffers").at(view.at("buffer").get<size_t>());
    return rangeOfGlb(buffer.contains("uri") ? fileOf(buffer) : binary, view.at("byteOffset").get<size_t>(),
                      view.at("byteLength").get<size_t>(), name);
  };
  Json& views = document.at("bufferViews");
  for (size_t index = 0; document.contains("images") && index < document["images"].size(); ++index) {
    Json& image = document["images"].at(index);
    asset.images.push_back(partFor(
        image.contains("uri") ? fileOf(image) : dataOf(views.at(image.at("bufferView").get<size_t>())),
        images_));
    image.erase("uri");
    image.erase("bufferView");
  }
  while (!views.empty() && !views.back().contains("target")) views.erase(views.size() - 1);  // The images'.
  for (const Json& view : views) asset.views.push_back(partFor(dataOf(view), views_));
  document.erase("buffers");
  for (const std::string& uri : taken) beside.erase(uri);
}

void SharedNearFiles::add(std::vector<PackedFile> files) {
  Asset asset{std::move(files[0])};
  std::map<std::string, PackedFile> beside;
  for (PackedFile& file : std::span(files).subspan(1)) {
    const std::string uri = uriOfFile(file.name);
    beside[uri] = std::move(file);
  }
  try {
    takeApart(asset, beside);
  } catch (const Json::exception&) {
    throw changedNearMesh(asset.glb.name);
  }
  for (auto& entry : beside)
    others_.try_emplace(asset.otherFiles.emplace_back(entry.second.name), std::move(entry.second));
  assets_.push_back(std::move(asset));
}

void SharedNearFiles::moveImagesOut() {
  for (auto& [hash, image] : images_) {
    if (image.users.size() < 2) continue;
    image.file = sharedFileName(settings_.name, image.bytes,
                                kImageSuffixes(portableTypeOf(image.bytes).value_or(ImageType::Png)));
    others_[image.file] = {image.file, std::move(image.bytes)};
  }
}

// The views that the same assets use make one file, so that nobody fetches what they do not draw.
void SharedNearFiles::moveViewsOut() {
  constexpr size_t kWorthARequest = 4096;
  std::map<std::vector<size_t>, std::vector<Part*>> byUsers;
  for (auto& [hash, view] : views_) {
    if (view.users.size() > 1) byUsers[view.users].push_back(&view);
  }
  for (const auto& [users, views] : byUsers) {
    Bytes buffer;
    for (Part* view : views) {
      view->offset = buffer.size();
      append(buffer, view->bytes);
      padToMultiple(buffer, 4);
    }
    if (buffer.size() * (users.size() - 1) < kWorthARequest) continue;
    const std::string name = sharedFileName(settings_.name, buffer, "bin");
    for (Part* view : views) view->file = name;
    others_[name] = {name, std::move(buffer)};
  }
}

// `names` gains the files that it refers to.
Bytes SharedNearFiles::putTogether(Asset& asset, std::vector<std::string>& names) {
  Json document = std::move(asset.document);
  const auto isOwn = [](const Part* part) { return part->file.empty(); };
  Json& buffers = document["buffers"];
  if (std::ranges::any_of(asset.views, isOwn) || std::ranges::any_of(asset.images, isOwn))
    buffers.push_back(Json::object());  // The file's own must be the first.
  Bytes binary;
  std::map<std::string, size_t> bufferOfFile{{"", 0}};
  const auto place = [&](const Part* part, Json& view) {
    const auto [entry, isNew] = bufferOfFile.try_emplace(part->file, buffers.size());
    if (isNew) buffers.push_back({{"uri", uriOfFile(names.emplace_back(part->file))}});
    const size_t offset = isOwn(part) ? binary.size() : part->offset;
    view.update({{"buffer", entry->second}, {"byteOffset", offset}, {"byteLength", part->bytes.size()}});
    Json& buffer = buffers[entry->second];
    buffer["byteLength"] =
        std::max(buffer.value("byteLength", size_t{0}), (offset + part->bytes.size() + 3) / 4 * 4);
    if (!isOwn(part)) return;
    append(binary, part->bytes);
    padToMultiple(binary, 4);
  };
  Json& views = document["bufferViews"];
  for (size_t index = 0; index < asset.views.size(); ++index) place(asset.views[index], views[index]);
  for (size_t index = 0; index < asset.images.size(); ++index) {
    const Part* image = asset.images[index];
    if (isOwn(image)) {
      document["images"][index]["bufferView"] = views.size();
      place(image, views.emplace_back(Json::object()));
    } else {
      document["images"][index]["uri"] = uriOfFile(names.emplace_back(image->file));
    }
  }
  return encodeGlb(document.dump(), binary);
}

std::vector<std::vector<std::string>> SharedNearFiles::finish(std::vector<PackedFile>& files) {
  moveImagesOut();
  // Editors import each mesh into a form of their own, so their games would gain nothing.
  if (!needsPlainFiles(settings_.target)) moveViewsOut();
  std::vector<std::vector<std::string>> namesByAsset;
  for (Asset& asset : assets_) {
    std::vector<std::string>& names = namesByAsset.emplace_back(std::move(asset.otherFiles));
    names.insert(names.begin(), asset.glb.name);
    asset.glb.bytes = putTogether(asset, names);
    files.push_back(std::move(asset.glb));
  }
  for (auto& entry : others_) files.push_back(std::move(entry.second));
  return namesByAsset;
}

}  // namespace impostor
