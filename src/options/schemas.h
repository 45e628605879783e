// The JSON schemas of settings files and job lists, from the option tables.
#pragma once

#include <string>

namespace impostor {

std::string settingsSchema();
std::string jobsSchema();

}  // namespace impostor
