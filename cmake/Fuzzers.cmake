# The rest of the sanitizer build: the libFuzzer targets, and unity builds to keep it and clang-tidy quick.
foreach(target gltf obj manifest)
  add_executable(fuzz_${target} tests/fuzz/${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE impostor_core -fsanitize=fuzzer)
endforeach()
target_compile_options(impostor_core PRIVATE -fsanitize=fuzzer-no-link)

set_target_properties(impostor_core impostor PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources cli_sources)
  # A file that includes itself for each instruction set, or a library's implementation, must stand alone.
  file(STRINGS "${source}" stands_alone REGEX "HWY_TARGET_INCLUDE|_IMPLEMENTATION$")
  get_filename_component(folder "${source}" DIRECTORY)
  get_filename_component(folder "${folder}" NAME)
  if(stands_alone)
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  else()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endif()
endforeach()
