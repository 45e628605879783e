// What the English words of a name say of vegetation.
#pragma once

#include <string_view>

namespace impostor {

bool namesLeaves(std::string_view name);
bool namesPlant(std::string_view name);

// Grass grows on these, and trees stand beside them in one model.
bool namesSolid(std::string_view name);

}  // namespace impostor
