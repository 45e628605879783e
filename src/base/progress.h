#pragma once

#include <functional>
#include <string_view>

namespace impostor {

// Tells whoever is listening, if anyone, how far a stage has come. Any thread may call it.
struct Progress {
  std::function<void(std::string_view stage, size_t done, size_t total)> listener;

  void operator()(std::string_view stage, size_t done, size_t total) const {
    if (listener) listener(stage, done, total);
  }
};

}  // namespace impostor
