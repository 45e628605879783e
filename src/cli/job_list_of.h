// `inspect --job-list`.
#pragma once

#include "base/json.h"
#include "import/import.h"
#include "options/options.h"

namespace impostor {

// One job for each asset of the model. The options that it was inspected with become the defaults.
OrderedJson jobListOf(const Model& model, const ImportOptions& options);

}  // namespace impostor
