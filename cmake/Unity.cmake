# Compiles the sources as a few large units, since parsing the libraries' headers is most of the work.
# So names in anonymous namespaces must differ between the files of a unit.
foreach(source IN LISTS core_sources)
  # A file that includes itself for each instruction set, or a library's implementation, must stand alone.
  file(STRINGS "${source}" stands_alone REGEX "HWY_TARGET_INCLUDE|_IMPLEMENTATION$")
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/src" "${source}")
  if(stands_alone)
    list(APPEND standalone_sources "${source}")
  elseif(path MATCHES "^base/system/")  # The system's headers define macros with everyday names.
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP system)
  elseif(path MATCHES "^import/(collada|fbx|ply|source)/")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP formats)
  elseif(path MATCHES "^import/")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP import)
  elseif(path MATCHES "^(export|level|output)/")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP output)
  elseif(path MATCHES "^(options|jobs|pack|review)/")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP jobs)
  else()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP baking)
  endif()
endforeach()
set_target_properties(impostor_core PROPERTIES UNITY_BUILD_MODE GROUP)
