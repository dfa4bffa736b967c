# What an installed product has beside its programs and data, and the packages of it all.
if(NOT WIN32)
  set(manual ${PROJECT_BINARY_DIR}/share/man/man1/clgltst.1)
  add_custom_command(OUTPUT ${manual}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:clgltst> -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/MakeManual.cmake
    DEPENDS clgltst MakeManual.cmake clgltst.1.in VERBATIM)
  add_custom_target(manual ALL DEPENDS ${manual})
  add_dependencies(product manual)

  install(FILES ${manual} DESTINATION share/man/man1)
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME clgltst)
endif()
install(DIRECTORY ../harness/include/clgltst DESTINATION include)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/clgltst)
install(FILES ../README.md DESTINATION share/doc/clgltst OPTIONAL)

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/clgltst)
configure_package_config_file(clgltstConfig.cmake.in clgltstConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(clgltstConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clgltstConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/clgltstConfigVersion.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
  include(Windows.cmake)
elseif(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME
    clgltst-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The clgltst developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks a GPU driver's sharing of buffers, textures and renderbuffers\nagainst the specification, and reports what broke.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/${CLGLTST_LIB_DIR})
# For --reference, and for building a module.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "pocl-opencl-icd, libegl-mesa0, libgl1-mesa-dri, ocl-icd-opencl-dev, libglew-dev")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
