#include "import/far_cards.h"

#include "base/text.h"
#include "import/node_names.h"

namespace impostor {
namespace {

using Words = std::vector<std::string>;

// The words of its name before the one that makes it a card, without any level.
std::optional<Words> subjectOfCard(const std::string& name) {
  constexpr std::array kCardWords{"billboard", "billboards", "impostor", "impostors", "imposter"};
  Words words = wordsOfName(name);
  const auto mark = std::ranges::find_first_of(words, kCardWords);
  if (mark == words.end()) return std::nullopt;
  if (mark != words.begin()) return Words(words.begin(), std::find(words.begin(), mark, "lod"));
  return Words(mark + 1, std::ranges::find(words, "lod"));
}

// The nodes whose names start with a card's subject.
struct Subject {
  bool hasLevels = false;
  std::vector<int> meshes;
  std::optional<Box> largest;
};

bool standsInFor(const Box& card, Subject& subject, const FileNodes& all) {
  if (!subject.largest) {
    subject.largest.emplace();
    for (const int node : subject.meshes) {
      const Box box = all.boxOf(node);
      if (box.longestSide() > subject.largest->longestSide()) subject.largest = box;
    }
  }
  const double ratio = card.longestSide() / subject.largest->longestSide();
  return card.touches(*subject.largest) && ratio > 0.7 && ratio < 2.5;
}

}  // namespace

std::vector<bool> findFarCards(const std::vector<NodeCandidate>& nodes, const std::vector<bool>& isChosen,
                               const FileNodes& all) {
  std::map<size_t, Words> cards;
  std::map<Words, Subject> subjects;
  for (size_t index = 0; index < nodes.size(); ++index) {
    const std::optional<Words> subject = isChosen[index] ? subjectOfCard(nodes[index].name) : std::nullopt;
    if (subject) subjects.try_emplace(cards[index] = *subject);
  }
  for (size_t index = 0; index < nodes.size() && !cards.empty(); ++index) {
    if (!isChosen[index] || cards.contains(index)) continue;
    if (const std::optional<DetailLevel> level = detailLevelOf(nodes[index].name)) {
      if (const auto own = subjects.find(level->subject); own != subjects.end()) own->second.hasLevels = true;
      // One that is only called "Billboard" may be a hoarding, so its size must tell.
      if (const auto any = subjects.find({}); any != subjects.end() && nodes[index].hasMesh)
        any->second.meshes.push_back(nodes[index].index);
    }
    constexpr size_t kMostWords = 16;
    Words start = wordsOfName(nodes[index].name);
    for (start.resize(std::min(start.size(), kMostWords)); nodes[index].hasMesh && !start.empty();
         start.pop_back()) {
      if (const auto own = subjects.find(start); own != subjects.end())
        own->second.meshes.push_back(nodes[index].index);
    }
  }
  std::vector<bool> isCard(nodes.size());
  for (const auto& [index, words] : cards) {
    Subject& subject = subjects[words];
    isCard[index] = subject.hasLevels || (nodes[index].hasMesh && !subject.meshes.empty() &&
                                          standsInFor(all.boxOf(nodes[index].index), subject, all));
  }
  return isCard;
}

}  // namespace impostor
