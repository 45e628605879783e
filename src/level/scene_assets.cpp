#include "level/scene_assets.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "base/limits.h"
#include "import/plant_names.h"
#include "import/selection.h"
#include "level/ground.h"
#include "level/group_pieces.h"

namespace impostor {
namespace {

// Objects that are alike. An object's own space is that of its first part's original.
struct Kind {
  const SceneObject* first;
  std::vector<glm::dmat4> parts;  // Each one's transform in that space.
  std::vector<const SceneObject*> objects = {};
};

std::vector<const Piece::Part*> partsOf(const SceneObject& object) {
  std::vector<const Piece::Part*> parts;
  for (const Piece* piece : object.pieces) {
    for (const Piece::Part& part : piece->parts) parts.push_back(&part);
  }
  std::ranges::stable_sort(parts, {}, &Piece::Part::original);
  return parts;
}

glm::dmat4 spaceOf(const SceneObject& object) {
  return partsOf(object)[0]->fromOriginal;
}

// The places of its parts, and of any GPU instances within it. Each is that of a vertex, since the
// origin of an applied transform is far away, where a slight turn would count as a large move.
std::vector<glm::dmat4> arrangementOf(const SceneObject& object, const Survey& survey) {
  const glm::dmat4 toOwn = glm::inverse(spaceOf(object));
  const auto placeOf = [&](const Piece::Part& part) {
    const auto& [mesh, toOriginal] = survey.shapes[part.original];
    return glm::translate(part.fromOriginal * toOriginal, glm::dvec3(mesh.positions[0]));
  };
  std::vector<glm::dmat4> arrangement;
  for (const Piece::Part* part : partsOf(object)) arrangement.push_back(toOwn * placeOf(*part));
  for (const Piece* piece : object.pieces) {
    for (const glm::dmat4x3& copy : piece->copies.first(object.isCopied ? 0 : piece->copies.size()))
      arrangement.push_back(toOwn * glm::dmat4(copy) * placeOf(piece->parts[0]));
  }
  return arrangement;
}

// The longest side of its first part's original, which does not depend on where the object stands.
double ownSizeOf(const SceneObject& object, const Survey& survey) {
  return survey.shapes[partsOf(object)[0]->original].toOriginal[0][0];
}

std::vector<Kind> kindsOf(const std::vector<SceneObject>& objects, const Survey& survey) {
  constexpr double kTolerance = 4e-3;  // Of its size. Files round each node's transform by itself.
  std::vector<Kind> kinds;
  std::map<std::vector<int>, std::vector<size_t>> byShapes;
  for (const SceneObject& object : objects) {
    std::vector<int> shapes;
    for (const Piece::Part* part : partsOf(object)) shapes.push_back(part->original);
    std::vector<glm::dmat4> parts = arrangementOf(object, survey);
    const double size = ownSizeOf(object, survey);
    const auto isAlike = [&](const glm::dmat4& ours, const glm::dmat4& theirs) {
      return largestEntry(ours - theirs) <= kTolerance * largestEntry(ours) &&
             glm::distance(ours[3], theirs[3]) <= kTolerance * std::max(size, largestEntry(ours));
    };
    std::vector<size_t>& candidates = byShapes[shapes];
    const auto found = std::ranges::find_if(
        candidates, [&](size_t kind) { return std::ranges::equal(parts, kinds[kind].parts, isAlike); });
    const size_t kind = found == candidates.end() ? candidates.emplace_back(kinds.size()) : *found;
    if (kind == kinds.size()) kinds.push_back({&object, std::move(parts)});
    limit::kPackSlots.check(kinds.size());
    kinds[kind].objects.push_back(&object);
  }
  return kinds;
}

template <class Visit>
void forEachInstance(const Kind& kind, Visit visit) {
  for (const SceneObject* object : kind.objects) {
    const glm::dmat4 space = spaceOf(*object);
    if (!object->isCopied) visit(space);
    for (const glm::dmat4x3& copy :
         object->pieces[0]->copies.first(object->isCopied ? object->pieces[0]->copies.size() : 0))
      visit(glm::dmat4(copy) * space);
  }
}

// From an object's own space to the one that it is baked in: standing as most of its instances do, and near
// their size and proportions. It goes in coarse steps, so that moving or turning one changes nothing.
glm::dmat3 bakingSpaceOf(const Kind& kind) {
  constexpr int kSides = 6;  // +x, +y, +z, -x, -y and -z.
  std::array<size_t, kSides> votes{};
  std::array<std::map<int, size_t>, 3> octaves;
  forEachInstance(kind, [&](const glm::dmat4& toWorld) {
    int up = 1;
    const auto riseOf = [&](int side) {
      return (side < 3 ? 1 : -1) * glm::normalize(glm::dvec3(toWorld[side % 3])).y;
    };
    for (int side = 0; side < kSides; ++side) up = riseOf(side) > riseOf(up) + 1e-3 ? side : up;
    ++votes[up];
    for (int axis = 0; axis < 3; ++axis)
      ++octaves[axis][std::ilogb(1.45 * glm::length(glm::dvec3(toWorld[axis])))];
  });
  int up = 1;
  for (int side = 0; side < kSides; ++side) up = votes[side] > votes[up] ? side : up;
  glm::ivec3 usual;
  for (int axis = 0; axis < 3; ++axis)
    usual[axis] =
        std::ranges::max_element(octaves[axis], {}, [](const auto& entry) { return entry.second; })->first;
  // Neighbouring octaves may be one scale, rounded two ways.
  if (std::max({usual.x, usual.y, usual.z}) - std::min({usual.x, usual.y, usual.z}) < 2)
    usual = glm::ivec3(usual[up % 3]);

  glm::dvec3 ownUp(0);
  ownUp[up % 3] = up < 3 ? 1 : -1;
  const glm::dvec3 ownRight = up % 3 == 0 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
  glm::dmat3 space = glm::transpose(glm::dmat3(ownRight, ownUp, glm::cross(ownRight, ownUp)));
  for (int axis = 0; axis < 3; ++axis) space[axis] *= std::ldexp(1.0, usual[axis]);
  return space;
}

// See ObjectChoice::keptHash. Objects that differ only in this are still one asset, which follows the first.
std::string keptHashOf(const SceneObject& object, const Survey& survey) {
  const KeptScene& kept = survey.kept;
  std::string text;
  for (const KeptJson& json : {kept.extras, kept.fileExtras, kept.assetExtras, kept.copyright})
    text += textOfKept(json) + " ";
  std::set<int> nodes;
  for (const Piece* piece : object.pieces) {
    for (int node = kept.nodes.empty() ? -1 : piece->node; node >= 0 && nodes.insert(node).second;
         node = kept.nodes[node].parent)
      text += textOfKept(kept.nodes[node].extras);
    for (const Piece::Part& part : piece->parts) {
      const Mesh& mesh = survey.shapes[part.use->shape].mesh;
      text += hashOfKept(mesh.kept) + survey.looks[mesh.material].keptHash;
    }
  }
  return contentHash(asBytes(text));
}

ObjectChoice choiceOf(const SceneObject& object, const glm::dmat3& bakingSpace, const Survey& survey) {
  ObjectChoice choice{{},
                      object.isCopied,
                      glm::dmat4(bakingSpace) * glm::inverse(spaceOf(object)),
                      ownSizeOf(object, survey) * largestEntry(bakingSpace),
                      {}};
  Bytes content;
  for (const Piece* piece : object.pieces) {
    choice.nodes.insert(survey.contents.nodes[piece->node].index);
    const std::vector<glm::dmat4x3> once{glm::dmat4x3(1)};
    for (const Piece::Part& part : piece->parts) {
      const int material = survey.shapes[part.use->shape].mesh.material;
      append(content, asBytes(hashOfShape(survey, part.use->shape) + survey.looks[material].name));
      for (const glm::dmat4x3& copy :
           object.isCopied || piece->copies.empty() ? std::span(once) : piece->copies)
        append<glm::dmat4>(
            content, {roundedTransform(choice.toAsset * glm::dmat4(copy) * part.use->toWorld, choice.size)});
    }
  }
  // A bake reads this much in the nodes' names.
  for (const auto names : {namesPlant, namesSolid}) {
    const auto isNamed = [&](int node) { return node >= 0 && names(survey.contents.nodes[node].name); };
    content.push_back(isNamed(object.node) || std::ranges::any_of(object.pieces, isNamed, &Piece::node) ? 1
                                                                                                        : 0);
  }
  choice.hash = contentHash(content);
  choice.keptHash = keptHashOf(object, survey);
  return choice;
}

// Without an ending of these separators and digits, unless nothing would be left.
std::string withoutNumber(const std::string& name, const char* separators) {
  const size_t digits = name.find_last_not_of("0123456789)");
  const size_t end = name.find_last_not_of(separators, digits);
  const bool isNumbered = digits != std::string::npos && digits + 1 < name.size();
  return isNumbered && end != std::string::npos && end != digits ? name.substr(0, end + 1) : name;
}

// Editors number copies as Oak.001 or Oak (3). Oak_2 may as well be a second model, unless Oak_3 is a copy of
// it.
std::string stemOf(const std::set<std::string>& names) {
  const auto withoutCopyNumber = [](const std::string& name) {
    return withoutNumber(name, name.ends_with(')') ? " (" : ".");
  };
  const std::string first = withoutCopyNumber(*names.begin());
  const bool allAgree =
      std::ranges::all_of(names, [&](const std::string& name) { return withoutCopyNumber(name) == first; });
  return allAgree ? first : withoutNumber(first, "_- ");
}

// They do not depend on the order of the nodes, so that deleting one never gives a name to another model.
std::vector<std::string> namesOf(const std::vector<Kind>& kinds, const std::vector<Contents::Node>& nodes) {
  std::vector<std::string> stems;
  std::vector<std::string> names;
  std::map<std::string, int> sharers;
  for (const Kind& kind : kinds) {
    std::set<std::string> own;
    for (const SceneObject* object : kind.objects) own.insert(nodes[object->node].name);
    if (own.size() > 1) own.erase("");
    ++sharers[stems.emplace_back(stemOf(own))];
    names.push_back(*own.begin());
  }
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    if (sharers[stems[kind]] == 1) names[kind] = stems[kind];
  }
  return names;
}

struct SortedScene {
  std::vector<Piece> pieces;
  std::vector<SceneObject> objects;  // They point into those.
  std::vector<int> ground;           // Nodes.
};

// Nothing under a node that one of the globs matches is ground.
SortedScene sortScene(const Survey& survey, const std::vector<std::string>& keptGlobs) {
  std::vector<NodeCandidate> nodes;
  for (const Contents::Node& node : survey.contents.nodes)
    nodes.push_back({node.index, node.name, node.depth, node.hasMesh});
  const std::vector<bool> isKept = underGlobs(nodes, keptGlobs);
  SortedScene sorted{piecesOf(survey), {}, {}};
  GroundFinder finder(survey, sorted.pieces);
  const auto leaveOut = [&](const Piece& piece, bool isGround) {
    if (isGround && !isKept[piece.node]) sorted.ground.push_back(piece.node);
    return isGround && !isKept[piece.node];
  };
  std::erase_if(sorted.pieces,
                [&](const Piece& piece) { return leaveOut(piece, finder.isLandscape(piece)); });
  sorted.objects = groupPieces(sorted.pieces, survey.contents.nodes);
  std::erase_if(sorted.objects, [&](const SceneObject& object) {
    return object.pieces.size() == 1 && leaveOut(*object.pieces[0], finder.isSheet(*object.pieces[0]));
  });
  std::ranges::sort(sorted.ground);
  return sorted;
}

// As --include elsewhere, it chooses what there is. But one that finds only ground asks for that as well as
// the rest.
Survey surveyForLevel(const Path& path, ImportOptions options, ThreadPool& pool, Warnings& warnings) {
  options.cache = std::make_shared<ImportCache>();
  const std::vector<std::string> include = std::exchange(options.include, {});
  Warnings ofWhole;
  Survey whole = surveyModel(path, options, pool, ofWhole);
  if (!include.empty()) {
    std::set<int> ground;
    for (const int node : sortScene(whole, {}).ground) ground.insert(whole.contents.nodes[node].index);
    options.include = include;
    Warnings ofPart;
    Survey part = surveyModel(path, options, pool, ofPart);
    if (!std::ranges::all_of(part.uses, [&](const Survey::Use& use) {
          return ground.contains(part.contents.nodes[use.node].index);
        })) {
      whole = std::move(part);
      ofWhole = std::move(ofPart);
    }
  }
  // Each asset's bake repeats the others, as far as they are about it.
  std::ranges::copy_if(ofWhole, std::back_inserter(warnings),
                       [](const Diagnostic& each) { return each.code.name == code::kNodesLeftOut.name; });
  return whole;
}

void addInstances(const Kind& kind, const glm::dmat3& bakingSpace, SceneAssets& found) {
  const glm::dmat3 fromBaked = glm::inverse(bakingSpace);
  forEachInstance(kind, [&](const glm::dmat4& toWorld) {
    const glm::dmat3 axes = glm::dmat3(toWorld) * fromBaked;
    if (!(glm::length(toWorld[3]) + largestEntry(axes) < kFarthestPlacement))
      throw Error(code::kBadPlacement, "has an object that is too large or too far out for an engine",
                  "scale or move the scene");
    found.placements.push_back({toWorld[3], axes, static_cast<uint16_t>(found.assets.size())});
  });
}

// By name and then by content, so that the order of the nodes does not matter.
void addAssets(const std::vector<Kind>& kinds, const Survey& survey, SceneAssets& found) {
  struct Chosen {
    const Kind* kind;
    glm::dmat3 bakingSpace;
    SceneAssets::Asset asset;
  };
  const std::vector<std::string> names = namesOf(kinds, survey.contents.nodes);
  std::vector<Chosen> all;
  all.reserve(kinds.size());
  for (const Kind& kind : kinds) {
    const glm::dmat3 space = bakingSpaceOf(kind);
    all.push_back(
        {&kind,
         space,
         {names[all.size()], std::make_shared<ObjectChoice>(choiceOf(*kind.first, space, survey))}});
  }
  std::ranges::stable_sort(
      all, {}, [](const Chosen& each) { return std::tie(each.asset.name, each.asset.object->hash); });
  for (const Chosen& each : all) {
    addInstances(*each.kind, each.bakingSpace, found);
    found.assets.push_back(each.asset);
  }
}

}  // namespace

SceneAssets findSceneAssets(const Path& path, const ImportOptions& options, ThreadPool& pool,
                            Warnings& warnings) {
  return aboutFile(path, [&] {
    const Survey survey = surveyForLevel(path, options, pool, warnings);
    const std::vector<Contents::Node>& nodes = survey.contents.nodes;
    const SortedScene sorted = sortScene(survey, options.include);
    SceneAssets found{{}, {}, {}, survey.files};
    for (const int node : sorted.ground)
      found.leftOut.push_back({nodes[node].index, nodes[node].name, Contents::LeftOut::Reason::Ground});
    ModelWarnings notes(path, warnings);
    noteLeftOut(found.leftOut, notes);
    found.leftOut.insert(found.leftOut.end(), survey.contents.leftOut.begin(), survey.contents.leftOut.end());
    if (sorted.objects.empty()) {
      throw Error(code::kNothingVisible, sorted.ground.empty() ? "has no objects" : "has nothing but ground",
                  "export the objects with it, or name what is not ground with --include");
    }
    addAssets(kindsOf(sorted.objects, survey), survey, found);
    return found;
  });
}

}  // namespace impostor
