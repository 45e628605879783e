# find_package(impostor) gives the program as impostor::impostor, and:
#
#   impostor_bake(<target> MODEL <file> OUTPUT <manifest> [SETTINGS <file>] [OPTIONS <argument>...] [EXCLUDE_FROM_ALL])
#
# MODEL and SETTINGS are relative to the current source folder, and OUTPUT to the current binary folder. The bake
# runs again when the program, its options, or any file that it read changes.
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "impostor_bake() needs CMake 3.20 or newer, for depfiles")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/impostorTargets.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)
function(impostor_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "MODEL;OUTPUT;SETTINGS" "OPTIONS")
  if(NOT arg_MODEL OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: impostor_bake(<target> MODEL <file> OUTPUT <manifest> [SETTINGS <file>] [OPTIONS ...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_MODEL NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  if(NOT arg_OUTPUT MATCHES "\\.json$")
    string(APPEND arg_OUTPUT ".json")
  endif()
  if(arg_SETTINGS)
    cmake_path(ABSOLUTE_PATH arg_SETTINGS NORMALIZE)
    list(PREPEND arg_OPTIONS --settings "${arg_SETTINGS}")
  endif()

  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.d")
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND impostor::impostor bake "${arg_MODEL}" -o "${arg_OUTPUT}" --depfile "${depfile}" ${arg_OPTIONS}
    DEPENDS "${arg_MODEL}" impostor::impostor
    DEPFILE "${depfile}"
    COMMENT "Baking ${arg_MODEL}"
    VERBATIM)
  if(arg_EXCLUDE_FROM_ALL)
    add_custom_target(${target} DEPENDS "${arg_OUTPUT}")
  else()
    add_custom_target(${target} ALL DEPENDS "${arg_OUTPUT}")
  endif()
endfunction()
cmake_policy(POP)
