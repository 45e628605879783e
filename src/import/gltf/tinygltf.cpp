// Compiled here and not linked, so that its configuration holds and the sanitizers see into it.
#include <fstream>  // Its writer needs this even without file access.

#define TINYGLTF_IMPLEMENTATION
#include "import/gltf/tinygltf.h"
