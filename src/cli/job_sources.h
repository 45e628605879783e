// How `batch`, `pack` and `level` get their jobs: from a list, or from models and folders.
#pragma once

#include "cli/command.h"

namespace impostor {

// A job's keys as flags, but for those whose names the command's `own` options have.
OptionGroups withJobKeys(OptionGroups own);

// From the flags that withJobKeys() added to `own`.
JobRules jobRulesOf(const Invocation& call, const OptionGroups& own, SettingsUse use);

// False if the arguments are models and folders. Throws `usage` if they mix those with a list.
bool namesJobList(const Invocation& call);

std::vector<FoundModel> modelsOf(const Invocation& call);

// The one argument, or else nothing.
Path sourceOf(const Invocation& call);

}  // namespace impostor
