#include "cli/command.h"
#include "cli/report.h"
#include "options/settings_json.h"

namespace impostor {
namespace {

BakeSettings settingsFrom(const OptionValues& given) {
  OptionValues flags = given;
  std::erase_if(flags, [](const auto& entry) { return findOption(settingsKeys(), entry.first) == nullptr; });
  if (!given.contains("settings")) return parseSettings(flags);
  OptionValues values;
  const HashedFile file = readSettingsFile(given.at("settings")[0], values);
  BakeSettings settings = aboutFile(file.path, [&] { return parseSettings(overridden(values, flags)); });
  settings.files.push_back(file);
  return settings;
}

void runBakeCommand(const Invocation& call) {
  if (os::kindOf(call.arguments[0]) == os::Kind::Folder)
    throw Error(code::kFileUnreadable, "is a folder",
                "name one model, or run `impostor batch` to bake them all", call.arguments[0]);
  const BakeJob job{call.arguments[0], manifestPathFor(call.output()), settingsFrom(call.given),
                    call.run.depfile, call.run.keepUnchanged};
  ThreadPool pool = call.startThreads();
  ModelStore models(pool);
  const BakeResult result =
      runBake(job, models, pool, call.warnings, {[&](std::string_view stage, size_t done, size_t total) {
                call.console.progress(stage, done, total);
              }});
  call.report.update(toJson(result));

  const Tiling& tiling = result.manifest.framing.tiling;
  const std::optional<Score>& score = result.manifest.measured;
  call.console.summary(fmt::format(
      "{}: {} views of {} triangles, {}x{} texels, {:.2f} s on {}{}", textOf(job.manifest),
      tiling.layout.viewCount(), result.triangles, tiling.atlasSize().x, tiling.atlasSize().y,
      result.stopwatch.total(), kRendererNames(result.renderer), score ? "; " + describeScore(*score) : ""));
}

}  // namespace

Command bakeCommand(RunOptions& run) {
  OptionGroups options{run.rows({run.outputRow("MANIFEST", "The manifest; the images go beside it"),
                                 {"settings",
                                  {ValueType::File, "FILE"},
                                  "Options from a JSON file or a manifest; flags override them"}},
                                {"depfile", "keep-unchanged", "jobs", "json"})};
  options.insert(options.end(), settingsKeys().begin(), settingsKeys().end());
  return {"bake",
          "Render a model into diffuse, normal and depth atlases with a manifest",
          {{"MODEL", "A glTF, FBX, OBJ, COLLADA, PLY or STL file"}},
          options,
          {"impostor bake tree.glb -o out/tree.json",
           "impostor bake pine.glb -o out/pine.json --grid 16 --tile 64x128 --fit tight",
           "impostor bake oak.glb -o out/oak.json --optimize --min-screen-psnr 24",
           "impostor bake house.glb -o out/house.json --layout ring --views 8 --elevation 30",
           "impostor bake winter.glb -o out/winter.json --frame-from out/summer.json"},
          runBakeCommand,
          "A name that does not end in `.json` gets it added, and the folder is created. `--renderer auto` "
          "takes a hardware GPU through EGL if there is one, and else `cpu`. With `--frame-from`, layout and "
          "tile options must agree with that manifest or be left out. `--mode`, `--elevations` and "
          "`--screen-size` need `--optimize` or a gate.",
          {"output", "optimize", "screen-size", "grid", "tile", "include", "texture-path"}};
}

}  // namespace impostor
