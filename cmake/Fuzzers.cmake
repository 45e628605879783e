# The rest of the sanitizer build: the libFuzzer targets, and what keeps it quick to compile.
foreach(target gltf obj source manifest)
  add_executable(fuzz_${target} tests/fuzz/${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE impostor_core -fsanitize=fuzzer)
endforeach()
target_compile_options(impostor_core PRIVATE -fsanitize=fuzzer-no-link)

# Checks on every inlined temporary, for every instruction set, would take the kernels minutes to compile.
target_compile_definitions(impostor_core PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3|HWY_AVX3_DL)")
set_source_files_properties(${standalone_sources} PROPERTIES COMPILE_OPTIONS
  "-fno-sanitize=fuzzer-no-link,null,alignment,pointer-overflow,object-size;-fno-sanitize-address-use-after-scope")
set_property(SOURCE src/image/stb.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=shift,signed-integer-overflow)
