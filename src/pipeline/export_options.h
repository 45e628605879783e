// The options of `export`, which a batch's jobs share.
#pragma once

#include "export/export_settings.h"
#include "pipeline/options.h"

namespace impostor {

const OptionGroup& exportOptions();

// The name defaults to that of `manifest`.
ExportSettings parseExportSettings(const OptionValues& values, const std::filesystem::path& manifest);

}  // namespace impostor
