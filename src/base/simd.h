// Which instruction set the vector kernels use. Every one gives the same bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace impostor {

// Those that this build has and this processor runs, best first, in lower case.
std::vector<std::string> instructionSets();

// Call before any kernel runs.
void forceInstructionSet(std::string_view name);

}  // namespace impostor
