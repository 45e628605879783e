// Warnings about a valid model that will probably not look as its author meant.
#pragma once

#include "import/import.h"
#include "import/model_warnings.h"

namespace impostor {

void reviewModel(const Model& model, const ImportOptions& options, ModelWarnings& warnings);

}  // namespace impostor
