// The text of --help, and of the other pages that follow from the commands.
#pragma once

#include "cli/command.h"

namespace impostor {

inline constexpr std::string_view kTagline = "bake a mesh into impostor atlases, with no GPU and no display";

// "impostor bake MODEL -o MANIFEST [options]"
std::string synopsisOf(const Command& command);

// "-o, --output MANIFEST"
std::string flagsOf(const Option& option);

// Empty if it has none.
std::string defaultOf(const Option& option);

// With its default.
std::string descriptionOf(const Option& option);

std::string programHelp(const std::vector<Command>& commands);
std::string commandHelp(const Command& command);

// `kind` is man, bash, zsh, markdown, settings-schema or jobs-schema.
std::string generateText(std::string_view kind, const std::vector<Command>& commands);

}  // namespace impostor
