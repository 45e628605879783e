// What the model fuzzers share: a folder that nothing is read outside of, and a tiny bake of whatever loads.
#pragma once

#include <unistd.h>

#include <fstream>

#include "bake/bake_maps.h"
#include "bake/frame_model.h"
#include "import/import.h"

namespace impostor {

class FuzzFolder {
 public:
  FuzzFolder() { std::filesystem::create_directories(path_); }
  ~FuzzFolder() { std::filesystem::remove_all(path_); }

  void write(const char* name, std::string_view text) const {
    std::ofstream(path_ / name, std::ios::binary) << text;
  }

  // A clear error is a right answer. Any other exception, or an internal error, ends the run.
  void bake(const char* name, ImportOptions options) const {
    options.root = path_;
    ThreadPool pool(1);
    Warnings warnings;
    try {
      const Model model = importModel(path_ / name, options, pool, warnings);
      if (model.scene.triangleCount > 10000) return;
      const Tiling tiling{{LayoutType::HemiOct, 2, 2}, {8, 8}, 1, FrameFit::Tight};
      const MapSet all{{true, true, true}};
      bakeMaps(ShadedScene(model.scene, model.bounds, RendererKind::Cpu, pool),
               frameModel(model.scene, model.bounds, tiling, {}, pool), 4, all, pool);
    } catch (const Error& error) {
      if (error.diagnostic.code.exit == Exit::Internal) throw;
    }
  }

 private:
  Path path_ = std::filesystem::temp_directory_path() / fmt::format("impostor-fuzz-{}", getpid());
};

}  // namespace impostor
