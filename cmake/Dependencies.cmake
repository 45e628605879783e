# Everything comes from system packages; scripts/lib/packages.sh lists Debian's.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_library(ASTCENC_LIBRARY astcenc REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
# These two are loaded at run time, so only their headers are used.
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_path(TIFF_INCLUDE_DIR tiffio.h REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  draco fmt libdeflate libhwy libturbojpeg libwebp libxxhash spng stb tinyobjloader_double)

# glad generates the OpenGL loader offline. Of EGL, only its header is used.
find_program(GLAD glad REQUIRED)
set(generated "${PROJECT_BINARY_DIR}/generated")
add_custom_command(
  OUTPUT "${generated}/src/gl.c" "${generated}/include/glad/gl.h" "${generated}/include/glad/egl.h"
  COMMAND "${GLAD}" --quiet --reproducible --out-path "${generated}" --api gl:core=3.3 --extensions= c --mx
  COMMAND "${GLAD}" --quiet --reproducible --out-path "${generated}" --api egl=1.5
          --extensions=EGL_EXT_device_base,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless c
  VERBATIM)
add_library(glad STATIC "${generated}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${generated}/include" "${generated}")
