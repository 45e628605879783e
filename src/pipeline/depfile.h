#pragma once

#include <string>
#include <vector>

#include "import/import.h"

namespace impostor {

// A depfile that both Make and Ninja read rightly. Throws `depfile-name` if a name has no such spelling.
std::string formatDepfile(const Path& target, const std::vector<HashedFile>& inputs);

}  // namespace impostor
