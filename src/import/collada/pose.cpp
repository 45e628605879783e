#include "import/collada/pose.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "base/portable_math.h"
#include "base/text.h"
#include "import/source/plain_text.h"

namespace impostor::collada {
namespace {

struct Clip {
  std::string name;
  std::vector<Element> animations;
  double start = 0;
  std::optional<double> end = {};
};

std::vector<Clip> clipsOf(const Document& document) {
  std::vector<Clip> clips;
  for (const Element clip : document.root().child("library_animation_clips").children("animation_clip")) {
    Clip& own = clips.emplace_back(Clip{std::string(nameOf(clip)),
                                        {},
                                        parsePrinted(clip.attribute("start").value()).value_or(0),
                                        parsePrinted(clip.attribute("end").value())});
    for (const Element use : clip.children("instance_animation"))
      own.animations.push_back(document.find("animation", use.attribute("url").value()));
  }
  const Element library = document.root().child("library_animations");
  const Element first = library.child("animation");
  if (clips.empty() && first) {
    const bool isNamed = !first.next_sibling("animation") && !nameOf(first).empty();
    clips.push_back({std::string(isNamed ? nameOf(first) : "animation"), {library}});
  }
  return clips;
}

// In the file's order, since a later one overrides an earlier.
std::vector<Element> channelsOf(const Clip& clip) {
  std::vector<Element> channels;
  std::set<Element> seen;
  for (const Element animation : clip.animations) {
    if (!seen.insert(animation).second) continue;
    forEachDescendant(animation, [&](Element element) {
      if (element.name() == std::string_view("channel")) channels.push_back(element);
    });
  }
  return channels;
}

Element samplerOf(const Document& document, Element channel) {
  return document.find("sampler", channel.attribute("source").value());
}

SourceAnimation measured(const Document& document, const Clip& clip) {
  if (clip.end) return {clip.name, *clip.end - clip.start};
  double first = std::numeric_limits<double>::infinity();
  double last = 0;
  for (const Element channel : channelsOf(clip)) {
    for (const double time : Table(sourceOf(document, samplerOf(document, channel), "INPUT")).numbers) {
      first = std::min(first, time - clip.start);
      last = std::max(last, time - clip.start);
    }
  }
  return {clip.name, last, std::clamp(first, 0.0, last)};
}

// A straight line between two matrices would shrink what turns, so their axes keep their lengths.
void keepAxisLengths(const double* from, const double* to, double share, std::vector<double>& between) {
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto lengthIn = [&](const double* rows) {
      return glm::length(glm::dvec3(rows[axis], rows[4 + axis], rows[8 + axis]));
    };
    const double length = lengthIn(between.data());
    if (!(length > 0)) continue;
    for (size_t row = 0; row < 3; ++row)
      between[4 * row + axis] *= glm::mix(lengthIn(from), lengthIn(to), share) / length;
  }
}

// Curved segments are taken as straight.
std::vector<double> sampled(const Document& document, Element sampler, double seconds) {
  const std::vector<double> times = Table(sourceOf(document, sampler, "INPUT")).numbers;
  const Table values(sourceOf(document, sampler, "OUTPUT"));
  const size_t keys = std::min(times.size(), values.size());
  if (keys == 0) return {};
  size_t key = 0;
  while (key + 1 < keys && times[key + 1] <= seconds) ++key;
  std::vector<double> result(values.item(key), values.item(key) + values.stride);
  const std::vector<std::string_view> kinds = namesIn(sourceOf(document, sampler, "INTERPOLATION"));
  if (key + 1 == keys || seconds <= times[key] || (key < kinds.size() && kinds[key] == "STEP")) return result;
  const double share = (seconds - times[key]) / (times[key + 1] - times[key]);
  for (size_t index = 0; index < result.size(); ++index)
    result[index] = glm::mix(result[index], values.item(key + 1)[index], share);
  if (result.size() == 16) keepAxisLengths(values.item(key), values.item(key + 1), share, result);
  return result;
}

// ".X" to ".ANGLE", "(index)", or "(column)(row)" of a matrix.
size_t placeOfMember(std::string_view member) {
  constexpr std::array<std::string_view, 4> kNamed{".X", ".Y", ".Z", ".ANGLE"};
  if (!member.starts_with('(')) return (std::ranges::find(kNamed, member) - kNamed.begin()) % kNamed.size();
  const std::vector<std::string_view> parts = split(member, ')');
  const auto numberAt = [&](size_t part) {
    return parts[part].empty() ? 0 : parseNumber<uint8_t>(parts[part].substr(1)).value_or(0);
  };
  return numberAt(0) + (parts.size() > 2 ? 4 * numberAt(1) : 0);
}

// As in RenderMan: points move along `shift`, as far as turns `turned` towards it by the angle.
glm::dmat4 skewOf(double degrees, glm::dvec3 turned, glm::dvec3 shift) {
  shift = glm::normalize(shift);
  const double along = glm::dot(turned, shift);
  const glm::dvec3 across = turned - along * shift;
  const double width = glm::length(across);
  const double sine = sinDegrees(degrees);
  const double cosine = cosDegrees(degrees);
  const double slope = (along * cosine + width * sine) / (width * cosine - along * sine) - along / width;
  return std::isfinite(slope) ? glm::dmat4(glm::dmat3(1) + slope * glm::outerProduct(shift, across / width))
                              : glm::dmat4(1);
}

glm::dmat4 transformOf(std::string_view kind, const std::vector<double>& numbers) {
  const glm::dvec3 first = glm::make_vec3(numbers.data());
  if (kind == "matrix") return matrixFrom(numbers.data());
  if (kind == "translate") return glm::translate(glm::dmat4(1), first);
  if (kind == "scale") return glm::scale(glm::dmat4(1), first);
  if (kind == "skew") return skewOf(numbers[0], glm::make_vec3(&numbers[1]), glm::make_vec3(&numbers[4]));
  if (kind == "lookat")
    return glm::inverse(glm::lookAt(first, glm::make_vec3(&numbers[3]), glm::make_vec3(&numbers[6])));
  if (first == glm::dvec3(0)) return glm::dmat4(1);
  return glm::mat4_cast(
      glm::dquat(cosDegrees(numbers[3] / 2), glm::normalize(first) * sinDegrees(numbers[3] / 2)));
}

}  // namespace

Pose::Pose(const Document& document, SceneBuilder& builder) : document_(document) {
  const std::vector<Clip> clips = clipsOf(document);
  std::vector<SourceAnimation> animations;
  animations.reserve(clips.size());
  for (const Clip& clip : clips)
    animations.push_back(builder.options().measuresAnimations ? measured(document, clip)
                                                              : SourceAnimation{clip.name});
  const std::optional<int> chosen = chooseAnimation(animations, builder);
  if (!chosen) return;
  const Clip& clip = clips[*chosen];
  const double seconds = clip.start + builder.options().time;
  for (const Element channel : channelsOf(clip)) play(channel, std::min(seconds, clip.end.value_or(seconds)));
}

// A target is a node's id, a slash, the sid of one of its transforms, and perhaps a member of that.
void Pose::play(Element channel, double seconds) {
  const std::string_view target = channel.attribute("target").value();
  const size_t slash = target.rfind('/');
  if (slash == std::string_view::npos) return;
  const std::string_view rest = target.substr(slash + 1);
  const std::string sid(rest.substr(0, rest.find_first_of(".(")));
  const Element transform =
      document_.find("node", target.substr(0, slash)).find_child_by_attribute("sid", sid.c_str());
  if (!transform) return;
  changes_[transform].push_back(
      {placeOfMember(rest.substr(sid.size())), sampled(document_, samplerOf(document_, channel), seconds)});
}

glm::dmat4 Pose::localTransformOf(Element node) const {
  static const std::map<std::string_view, size_t> counts{{"matrix", 16}, {"translate", 3}, {"rotate", 4},
                                                         {"scale", 3},   {"lookat", 9},    {"skew", 7}};
  glm::dmat4 result(1);
  for (const Element element : node.children()) {
    const auto count = counts.find(element.name());
    if (count == counts.end()) continue;
    std::vector<double> numbers = numbersIn(element);
    if (numbers.size() < count->second)
      throw badModel(
          fmt::format("a {} of node {} has too few numbers", count->first, inQuotes(nameOf(node))));
    if (const auto own = changes_.find(element); own != changes_.end()) {
      for (const Change& change : own->second) {
        if (change.first + change.numbers.size() <= numbers.size())
          std::ranges::copy(change.numbers, &numbers[0] + change.first);
      }
    }
    result *= transformOf(count->first, numbers);
  }
  return result;
}

}  // namespace impostor::collada
