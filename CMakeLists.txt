cmake_minimum_required(VERSION 3.25)
project(impostor VERSION 0.1.0 DESCRIPTION "Offline impostor atlas baker" LANGUAGES C CXX)

option(IMPOSTOR_WERROR "Treat compiler warnings as errors" OFF)
option(IMPOSTOR_SANITIZE "Build with ASan and UBSan, and build the fuzzers; needs Clang" OFF)
option(IMPOSTOR_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(IMPOSTOR_UNIT_TESTS "Build the unit tests, which need GoogleTest" OFF)

option(CMAKE_UNITY_BUILD "Halve the time of a first build; OFF makes rebuilds quick" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
impostor_embed(bake_shaders shaders/bake/visibility.vert shaders/bake/visibility.frag)
file(GLOB_RECURSE runtime_files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS shaders/runtime/* runtimes/*)
impostor_embed(runtime ${runtime_files})

# Fused multiply-add would make the output depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra $<$<BOOL:${IMPOSTOR_WERROR}>:-Werror>)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)  # GCC 12 raises it on plain std::string sums.
if(IMPOSTOR_SANITIZE)
  # The vptr check opens pipes, which the process that runs assimp may not.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(IMPOSTOR_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -DHWY_COMPILE_ONLY_STATIC)
  add_link_options(-fsanitize=thread)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(REMOVE_ITEM core_sources ${cli_sources})

add_library(impostor_core STATIC ${core_sources})
target_include_directories(impostor_core PUBLIC src)
target_compile_definitions(impostor_core PUBLIC IMPOSTOR_VERSION="${PROJECT_VERSION}" TINYOBJLOADER_USE_DOUBLE)
target_link_libraries(impostor_core PUBLIC
  PkgConfig::LIBRARIES glad glm::glm meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json Threads::Threads
  ${ASTCENC_LIBRARY} ${SQUISH_LIBRARY} ${CMAKE_DL_LIBS})

include(cmake/Unity.cmake)
if(NOT CMAKE_UNITY_BUILD)
  # Nearly every file includes these, and parsing them is a third of the build.
  target_precompile_headers(impostor_core PUBLIC
    <algorithm> <filesystem> <functional> <map> <optional> <thread> <fmt/format.h> <glm/glm.hpp> <glm/gtc/type_precision.hpp>)
endif()

add_executable(impostor ${cli_sources})
target_link_libraries(impostor PRIVATE impostor_core CLI11::CLI11)

if(IMPOSTOR_UNIT_TESTS)
  find_package(GTest REQUIRED)
  file(GLOB unit_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE impostor_core GTest::gtest_main)
endif()

if(IMPOSTOR_SANITIZE)
  include(cmake/Fuzzers.cmake)
endif()

include(cmake/Packaging.cmake)
