// The Python module's function for each command, with a typed keyword for each option.
#pragma once

#include "cli/command.h"

namespace impostor {

// The text of python/impostor/_commands.py.
std::string pythonFunctions(const std::vector<Command>& commands);

}  // namespace impostor
