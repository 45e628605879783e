// The text of --help.
#pragma once

#include "cli/command.h"

namespace impostor {

inline constexpr std::string_view kTagline = "bake a mesh into impostor atlases, with no GPU and no display";

// "impostor bake MODEL -o MANIFEST [options]"
std::string synopsisOf(const Command& command);

// "-o, --output MANIFEST"
std::string flagsOf(const Option& option);

// With its default.
std::string descriptionOf(const Option& option);

std::string programHelp(const std::vector<Command>& commands);
std::string commandHelp(const Command& command);

}  // namespace impostor
