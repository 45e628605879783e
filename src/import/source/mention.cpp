// The textures that an FBX, COLLADA or PLY file names, found by their keywords. That takes far less time than
// parsing it, and works on a broken file too.
#include "base/text.h"
#include "import/readers.h"
#include "import/source/plain_text.h"

namespace impostor {
namespace {

constexpr size_t kLongestPath = 4096;

// `nameAfter` takes the name from the text that follows the keyword.
template <class NameAfter>
void mentionEach(std::string_view text, std::string_view keyword, NameAfter nameAfter, InputFiles& files) {
  for (size_t start = 0; (start = text.find(keyword, start)) != std::string_view::npos;) {
    start += keyword.size();
    const std::string_view name = trimmed(nameAfter(text.substr(start, kLongestPath)));
    if (!name.empty()) files.mentionTexture(unquoted(name), files.modelFolder());
  }
}

}  // namespace

void mentionSourceFiles(InputFiles& files) {
  const std::string_view text = decodedText(files.readModel(), files);
  const auto upTo = [](const char* ends) {
    return [ends](std::string_view rest) { return rest.substr(0, rest.find_first_of(ends)); };
  };
  const auto counted = [](std::string_view rest) {
    return rest.size() < 4 ? "" : rest.substr(4, loadAt<uint32_t>(asBytes(rest).data()));
  };
  if (text.starts_with("Kaydara")) {
    for (const char* keyword : {"FilenameS", "FileNameS"}) mentionEach(text, keyword, counted, files);
    return;
  }
  for (const char* keyword : {"Filename: \"", "FileName: \""}) mentionEach(text, keyword, upTo("\""), files);
  for (const char* keyword : {"<init_from>", "<ref>"}) mentionEach(text, keyword, upTo("<"), files);
  mentionEach(text.substr(0, text.find("end_header")), "TextureFile", upTo("\r\n"), files);
}

}  // namespace impostor
