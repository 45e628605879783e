// Option values to and from JSON objects, whose keys are the flags without their dashes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "import/import.h"
#include "options/options.h"

namespace impostor {

// Sets each member in `values`; a null unsets it. Paths are relative to `folder`. An unknown key or a value
// of the wrong type throws `usage`. `place` starts the messages, as in "jobs[3].".
void readOptions(const nlohmann::json& object, const OptionGroups& known, const Path& folder,
                 const std::string& place, OptionValues& values);

// A settings file, or a manifest, whose recorded settings are then read.
HashedFile readSettingsFile(const Path& path, OptionValues& values);

// The text of a JSON object.
std::string formatSettings(const OptionValues& values);

}  // namespace impostor
