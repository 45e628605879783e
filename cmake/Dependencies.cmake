# The target `libraries`. They are the system's, which scripts/lib/packages.sh lists for Debian and vcpkg.json for
# others, or else those that cmake/libraries has built.
set(IMPOSTOR_LIBRARIES "" CACHE PATH "Static libraries to use instead of the system's; scripts/package sets it")

find_package(Threads REQUIRED)
add_library(libraries INTERFACE)
target_link_libraries(libraries INTERFACE glad Threads::Threads)
target_compile_definitions(libraries INTERFACE TINYOBJLOADER_USE_DOUBLE)

if(IMPOSTOR_LIBRARIES)
  set(names astc-encoder draco fmtlib highway libdeflate libspng libsquish libtiff libturbojpeg libwebp libzstd
      meshoptimizer pugixml tinyobjloader utf8proc xxhash zlib)
  list(TRANSFORM names REPLACE ".+" "${IMPOSTOR_LIBRARIES}/lib/\\0.a")
  target_link_libraries(libraries INTERFACE ${names})
  target_include_directories(libraries SYSTEM INTERFACE "${IMPOSTOR_LIBRARIES}/include" "${IMPOSTOR_LIBRARIES}/include/stb")
  target_compile_definitions(libraries INTERFACE SPNG_STATIC UTF8PROC_STATIC)
  target_link_options(libraries INTERFACE -Wl,--gc-sections)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(PACKAGES REQUIRED IMPORTED_TARGET draco fmt libdeflate libhwy libturbojpeg libutf8proc libwebp libxxhash libzstd pugixml spng)
  foreach(package CLI11 glm meshoptimizer nlohmann_json)
    find_package(${package} REQUIRED)
    target_link_libraries(libraries INTERFACE ${package}::${package})
  endforeach()
  find_library(ASTCENC_LIBRARY NAMES astcenc astcenc-native-static astcenc-sse2-static astcenc-neon-static REQUIRED)
  if(NOT ASTCENC_LIBRARY MATCHES -static)
    target_compile_definitions(libraries INTERFACE ASTCENC_DYNAMIC_LIBRARY)
  endif()
  find_library(SQUISH_LIBRARY squish REQUIRED)
  find_library(TINYOBJLOADER_LIBRARY tinyobjloader_double REQUIRED)
  target_link_libraries(libraries INTERFACE PkgConfig::PACKAGES ${ASTCENC_LIBRARY} ${SQUISH_LIBRARY} ${TINYOBJLOADER_LIBRARY})
  foreach(header astcenc.h stb_image.h tiffio.h tiny_gltf.h utf8.h)
    find_path(FOLDER_OF_${header} ${header} PATH_SUFFIXES stb utf8cpp REQUIRED)
    target_include_directories(libraries SYSTEM INTERFACE "${FOLDER_OF_${header}}")
  endforeach()

  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # libtiff and OpenGL are then loaded when they are needed.
    target_compile_definitions(libraries INTERFACE IMPOSTOR_LOADS_LIBRARIES)
    target_link_libraries(libraries INTERFACE ${CMAKE_DL_LIBS})
  else()
    find_package(TIFF REQUIRED)
    target_link_libraries(libraries INTERFACE TIFF::TIFF)
  endif()
endif()

# glad generates the OpenGL loader offline. Of EGL, only its header is used.
find_program(GLAD glad REQUIRED)
set(generated "${PROJECT_BINARY_DIR}/generated")
# pip sets PYTHONPATH to hide the system's Python packages, of which glad is one.
set(glad "${CMAKE_COMMAND}" -E env --unset=PYTHONPATH "${GLAD}" --quiet --reproducible --out-path "${generated}")
add_custom_command(
  OUTPUT "${generated}/src/gl.c" "${generated}/include/glad/gl.h" "${generated}/include/glad/egl.h"
  COMMAND ${glad} --api gl:core=3.3 --extensions= c --mx
  COMMAND ${glad} --api egl=1.5
          --extensions=EGL_EXT_device_base,EGL_EXT_platform_base,EGL_EXT_platform_device,EGL_MESA_platform_surfaceless c
  VERBATIM)
add_library(glad STATIC "${generated}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${generated}/include" "${generated}")
