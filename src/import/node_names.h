// What engines' conventions read in a node's name.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace impostor {

// In lower case. They end at punctuation, at a capital after a small letter, and where digits start or stop.
std::vector<std::string> wordsOfName(std::string_view name);

struct DetailLevel {
  std::vector<std::string> subject;  // The words before "lod".
  int number;
};

// As in Oak_LOD1, oak.lod_2.001 and OakLOD3_Leaves.
std::optional<DetailLevel> detailLevelOf(std::string_view name);

// Unreal's prefixes, Godot's suffixes for what it does not draw, and plain words.
bool namesCollider(std::string_view name);

}  // namespace impostor
