# What `cmake --install` lays out, and the .deb and tarball that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data "${CMAKE_INSTALL_DATADIR}")
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/impostor")

install(TARGETS impostor EXPORT impostorTargets)
install(DIRECTORY schemas shaders DESTINATION "${data}/impostor" PATTERN generator EXCLUDE)
install(FILES LICENSE README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs samples schemas TYPE DOC PATTERN generator EXCLUDE)  # The manual links to the other two.

function(install_generated kind name destination)
  set(file "${PROJECT_BINARY_DIR}/generated/${kind}/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated/${kind}")
  add_custom_command(OUTPUT "${file}" COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:impostor> --generate ${kind} > "${file}" DEPENDS impostor VERBATIM)
  add_custom_target(generate_${kind} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "${destination}")
endfunction()
if(NOT WIN32)
  install_generated(man impostor.1 "${CMAKE_INSTALL_MANDIR}/man1")
  install_generated(bash impostor "${data}/bash-completion/completions")
  install_generated(zsh _impostor "${data}/zsh/vendor-completions")
endif()

write_basic_package_version_file(impostorConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(EXPORT impostorTargets NAMESPACE impostor:: DESTINATION "${package}")
install(FILES cmake/impostorConfig.cmake "${PROJECT_BINARY_DIR}/impostorConfigVersion.cmake" DESTINATION "${package}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The impostor contributors")
set(CPACK_PACKAGE_DESCRIPTION "Renders a mesh from a grid of directions into diffuse, normal and depth atlases.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libtiff6)  # Loaded at run time, so the scan of the program misses it.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libegl1, libegl-mesa0, libgl1-mesa-dri, libosmesa6")
include(CPack)
