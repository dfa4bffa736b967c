# An object library, so that the tests can link the whole program against a mock driver.
add_library(clgltst-cli OBJECT
  choice.c
  compare.c
  devices.c
  list.c
  main.c
  merge.c
  option_values.c
  options.c
  out_folder.c
  requests.c resume.c
  run.c)
target_link_libraries(clgltst-cli PUBLIC clgltst-ocltst clgltst-runner)
target_compile_definitions(clgltst-cli PRIVATE CLGLTST_VERSION="${PROJECT_VERSION}")

add_executable(clgltst)
target_link_libraries(clgltst PRIVATE clgltst-cli)
set_target_properties(clgltst PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_BIN_DIR}
  INSTALL_RPATH "$ORIGIN/../${CLGLTST_LIB_DIR}")
install(TARGETS clgltst RUNTIME DESTINATION ${CLGLTST_BIN_DIR})
if(WIN32)
  target_sources(clgltst PRIVATE windows.rc)
  target_link_options(clgltst PRIVATE LINKER:--stack,8388608) # as on Linux, for every thread
endif()
