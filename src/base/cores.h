#pragma once

namespace impostor {

// How many threads this process can keep busy, given its CPU affinity.
int usableCores();

}  // namespace impostor
