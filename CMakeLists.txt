cmake_minimum_required(VERSION 3.25)
project(impostor VERSION 0.2.0 DESCRIPTION "Offline impostor atlas baker" LANGUAGES C CXX)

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
list(FILTER runtime_files EXCLUDE REGEX "/page/|\\.mjs$|threejs/[^/]*\\.ts$|package/(package.json|README|LICENSE|.*tgz)")  # Those modules come in their bundles.
impostor_embed(runtime ${runtime_files})

# Fused multiply-add, or Arm's unsigned char, would make the output depend on the processor.
set(flags -ffp-contract=off -fsigned-char -fno-math-errno -Wall -Wextra)
if(MSVC)  # That is clang-cl: the code needs Clang's or GCC's vector types.
  list(TRANSFORM flags PREPEND /clang:)
endif()
add_compile_options(${flags} $<$<BOOL:${IMPOSTOR_WERROR}>:-Werror>)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)  # False alarms.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)  # NEON. The kernels need a width that is known, so not SVE.
  # Highway asks GCC for this extension, and then nothing without it can call a kernel's parts. No code uses it.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
endif()
if(IMPOSTOR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(IMPOSTOR_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -DHWY_COMPILE_ONLY_STATIC)
  add_link_options(-fsanitize=thread)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(REMOVE_ITEM core_sources ${cli_sources})
if(WIN32)
  enable_language(RC)
  list(FILTER core_sources EXCLUDE REGEX /system/posix/)
  list(APPEND cli_sources src/cli/windows/impostor.rc)
  # As much stack as Linux gives, which the limits on nesting assume.
  add_link_options("$<IF:$<BOOL:${MSVC}>,/STACK:8388608;/MANIFEST:NO,LINKER:--stack=8388608>")
else()
  list(FILTER core_sources EXCLUDE REGEX /system/windows/)
endif()

add_library(impostor_core STATIC ${core_sources})
target_include_directories(impostor_core PUBLIC src)
target_compile_definitions(impostor_core PUBLIC IMPOSTOR_VERSION="${PROJECT_VERSION}")
target_link_libraries(impostor_core PUBLIC libraries)

set_source_files_properties(src/image/stb.cpp PROPERTIES COMPILE_FLAGS -w)

include(cmake/Unity.cmake)
if(NOT CMAKE_UNITY_BUILD)
  # Nearly every file includes these, and parsing them is a third of the build.
  target_precompile_headers(impostor_core PUBLIC
    <algorithm> <filesystem> <functional> <map> <optional> <thread> <fmt/format.h> <glm/glm.hpp> <glm/gtc/type_precision.hpp>)
endif()

add_executable(impostor ${cli_sources})
target_link_libraries(impostor PRIVATE impostor_core)

if(IMPOSTOR_UNIT_TESTS)
  find_package(GTest REQUIRED)
  file(GLOB unit_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE impostor_core GTest::gtest_main)
endif()

option(IMPOSTOR_SHADER_STATISTICS "Build the benchmark's tool that counts a shader's instructions, which needs Vulkan's headers" OFF)
if(IMPOSTOR_SHADER_STATISTICS)
  add_executable(pipeline_statistics bench/pipeline_statistics.cpp)
  target_link_libraries(pipeline_statistics PRIVATE ${CMAKE_DL_LIBS})
endif()

if(IMPOSTOR_SANITIZE)
  include(cmake/Fuzzers.cmake)
endif()

include(cmake/Packaging.cmake)
