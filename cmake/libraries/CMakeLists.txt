# Builds the parts of each library that the program uses, statically, from Debian's source packages. scripts/package
# unpacks those into SOURCES, one folder for each, and installs the result where IMPOSTOR_LIBRARIES then points.
cmake_minimum_required(VERSION 3.25)
project(impostor_libraries LANGUAGES C CXX)
include(ExternalProject)

set(CMAKE_CXX_STANDARD 17)
set(flags -w -ffp-contract=off -fsigned-char -ffunction-sections -fdata-sections)
add_compile_options(${flags})
list(JOIN flags " " flags)
set(headers "${CMAKE_INSTALL_PREFIX}/include")

# library(PACKAGE FILES <glob>... [EXCEPT <regex>] [INCLUDE <folder>...] [DEFINE <macro>...] [HEADERS <path>...] [UNITY])
# Paths are relative to the package. HEADERS are files, or folders of them, and later libraries can include them.
function(library package)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNITY EXCEPT "FILES;INCLUDE;DEFINE;HEADERS")
  foreach(paths arg_FILES arg_INCLUDE arg_HEADERS)
    list(TRANSFORM ${paths} PREPEND "${SOURCES}/${package}/" REGEX "^[^/]")
  endforeach()
  file(GLOB files ${arg_FILES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(${package} STATIC ${files})
  target_include_directories(${package} PRIVATE ${arg_INCLUDE} "${headers}")
  target_compile_definitions(${package} PRIVATE ${arg_DEFINE})
  set_target_properties(${package} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 24 PREFIX "")
  file(COPY ${arg_HEADERS} DESTINATION "${headers}" FILES_MATCHING REGEX "\\.(h|hpp|inl)$")
  install(TARGETS ${package} DESTINATION lib)
endfunction()

# For those that must probe the system.
function(configured_library package)
  ExternalProject_Add(${package} SOURCE_DIR "${SOURCES}/${package}" CMAKE_ARGS
    -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE} -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}
    -DCMAKE_INSTALL_LIBDIR:PATH=lib "-DCMAKE_C_FLAGS=${flags}" --log-level=WARNING ${ARGN})
endfunction()

# These are only headers, the same for every processor.
foreach(path CLI glm nlohmann stb tiny_gltf.h utf8cpp/utf8 utf8cpp/utf8.h)
  file(COPY "/usr/include/${path}" DESTINATION "${headers}")
endforeach()

library(fmtlib FILES src/format.cc HEADERS include/fmt)
library(highway FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc INCLUDE . HEADERS hwy)
library(libdeflate FILES lib/*.c lib/*/*.c HEADERS libdeflate.h)
library(zlib FILES adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c HEADERS zlib.h zconf.h)
library(libspng FILES spng/spng.c DEFINE SPNG_STATIC HEADERS spng/spng.h)
library(libsquish FILES *.cpp HEADERS squish.h)
library(libwebp FILES src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT "(/cost|enc|/ssim|writer|mips|msa)[^/]*$" INCLUDE . HEADERS src/webp)
library(libzstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM XXH_NAMESPACE=ZSTD_ HEADERS lib/zstd.h lib/zstd_errors.h)
library(meshoptimizer FILES src/*.cpp HEADERS src/meshoptimizer.h)
library(pugixml FILES src/pugixml.cpp DEFINE PUGIXML_NO_XPATH HEADERS src/)
library(tinyobjloader FILES tiny_obj_loader.cc DEFINE TINYOBJLOADER_USE_DOUBLE HEADERS tiny_obj_loader.h)
library(utf8proc FILES utf8proc.c DEFINE UTF8PROC_STATIC HEADERS utf8proc.h)
library(xxhash FILES xxhash.c HEADERS xxhash.h)

# Every processor of the target has these instructions, and astcenc gives the same blocks with any of them.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(astc_vectors ASTCENC_NEON=1 ASTCENC_SSE=0)
else()
  set(astc_vectors ASTCENC_NEON=0 ASTCENC_SSE=20)
endif()
library(astc-encoder FILES Source/astcenc_*.cpp HEADERS Source/astcenc.h
  DEFINE ${astc_vectors} ASTCENC_SVE=0 ASTCENC_AVX=0 ASTCENC_POPCNT=0 ASTCENC_F16C=0)

set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
string(JOIN "" features ${features})
file(CONFIGURE OUTPUT "${headers}/draco/draco_features.h" CONTENT "${features}")
set(parts attributes compression compression/* compression/*/* core mesh metadata point_cloud)
list(TRANSFORM parts REPLACE ".+" "src/draco/\\0/*.cc")
library(draco FILES ${parts} EXCEPT "(test|encod|kd_tree|algorithms/)[^/]*$|/mesh_(are|cleanup|features|misc|split|strip|utils)|builder"
  HEADERS src/draco UNITY)
target_sources(draco PRIVATE "${SOURCES}/draco/src/draco/core/encoder_buffer.cc")

configured_library(libjpeg-turbo -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON)
configured_library(tiff -DBUILD_SHARED_LIBS=OFF -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF
  -Dcxx=OFF -Djbig=OFF -Djpeg12=OFF -Dlerc=OFF -Dlibdeflate=OFF -Dlzma=OFF -Dwebp=OFF -Dzstd=OFF
  -DZLIB_INCLUDE_DIR=${headers} -DZLIB_LIBRARY=$<TARGET_FILE:zlib>
  -DJPEG_INCLUDE_DIR=${headers} -DJPEG_LIBRARY=${CMAKE_INSTALL_PREFIX}/lib/libjpeg.a)
add_dependencies(tiff zlib libjpeg-turbo)
