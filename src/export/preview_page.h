#pragma once

#include "atlas/atlas.h"

namespace impostor {

// One HTML file that holds the atlas and all that draws it. `title` may be any text.
Bytes previewPage(const Atlas& atlas, const std::string& title, ThreadPool& pool);

}  // namespace impostor
