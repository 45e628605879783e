// The man page and the completion scripts, from the same tables as --help.
#pragma once

#include "cli/command.h"

namespace impostor {

// `kind` is man, bash or zsh.
std::string generateShellSupport(std::string_view kind, const std::vector<Command>& commands);

}  // namespace impostor
