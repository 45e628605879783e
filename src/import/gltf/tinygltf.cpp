// tinygltf is compiled here, with no access to files or images (see CMakeLists.txt), so that sanitizers and
// fuzzers see into it. Debian 12's shared build of it corrupts the model in this program.
#include <fstream>  // Its writer needs this even without file access.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
