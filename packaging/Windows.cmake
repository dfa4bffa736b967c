# Windows has no packages to depend on, so the DLLs go beside the program. OpenCL.dll stays out: the
# driver's installer brings the one that its users get.
set(CPACK_GENERATOR ZIP)

cmake_path(GET CMAKE_C_COMPILER PARENT_PATH compiler_dir)
pkg_get_variable(glib_libdir glib-2.0 libdir)
install(CODE "
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND [[${CMAKE_OBJDUMP}]])
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES [[$<TARGET_FILE:clgltst>]]
    RESOLVED_DEPENDENCIES_VAR found UNRESOLVED_DEPENDENCIES_VAR of_the_system
    DIRECTORIES [[${glib_libdir}/../bin]] [[${compiler_dir}]]
    PRE_EXCLUDE_REGEXES ^api-ms- ^ext-ms- ^opencl
    POST_EXCLUDE_REGEXES [Ss]ystem32)
  list(FILTER found EXCLUDE REGEX clgltst-kit[.]dll)
  file(INSTALL \${found} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CLGLTST_BIN_DIR}\")")
