#include "import/plant_names.h"

#include <algorithm>
#include <set>

#include "import/node_names.h"

namespace impostor {
namespace {

using Vocabulary = std::set<std::string, std::less<>>;

bool hasAnyOf(std::string_view name, const Vocabulary& wanted) {
  return std::ranges::any_of(wordsOfName(name), [&](std::string_view word) {
    return wanted.contains(word) || (word.ends_with('s') && wanted.contains(word.substr(0, word.size() - 1)));
  });
}

}  // namespace

bool namesLeaves(std::string_view name) {
  static const Vocabulary words{"leaf", "leave", "foliage", "frond", "needle", "petal", "blossom"};
  return hasAnyOf(name, words);
}

bool namesPlant(std::string_view name) {
  static const Vocabulary words{"tree",   "bush",   "bushe", "shrub",  "plant", "grass", "fern",   "flower",
                                "reed",   "pine",   "fir",   "spruce", "oak",   "birch", "maple",  "palm",
                                "willow", "bamboo", "twig",  "hedge",  "weed",  "crop",  "branch", "branche"};
  return namesLeaves(name) || hasAnyOf(name, words);
}

bool namesSolid(std::string_view name) {
  static const Vocabulary words{"rock",     "stone",  "boulder", "cliff",   "hill",
                                "mountain", "ground", "tile",    "terrain", "building",
                                "house",    "wall",   "log",     "stump",   "cactus"};
  return hasAnyOf(name, words);
}

}  // namespace impostor
