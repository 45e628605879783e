// The options that choose and repair a model.
#pragma once

#include "import/import.h"
#include "options/options.h"

namespace impostor {

// The files that they name are looked for from the working folder, and then from the model's.
OptionGroup modelOptions(ImportOptions& options, bool& strict);

// Those that are not as by default, but for the root. Files are spelled from the folder of `model`, so that a
// manifest holds no path of this machine.
OptionValues recordImportOptions(ImportOptions options, const Path& model);

// A --material that was written in a file of `folder`, as it would be on the command line.
std::string materialFrom(const Path& folder, const std::string& text);

}  // namespace impostor
