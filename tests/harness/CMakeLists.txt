# The harness's own tests drive the whole program, with mock modules on a mock driver.
add_executable(clgltst-mock mock_driver.c)
target_link_libraries(clgltst-mock PRIVATE clgltst-cli)
set_target_properties(clgltst-mock PROPERTIES ENABLE_EXPORTS ON)

add_executable(test-harness
  commands.c
  gate.c
  isolation.c
  labs.c
  main.c
  outputs.c
  properties.c
  real_driver.c
  resume.c
  rig.c
  scheduling.c
  selection.c
  startup.c)
target_link_libraries(test-harness PRIVATE clgltst-runner)
target_compile_definitions(test-harness PRIVATE
  MOCK_PROGRAM="$<TARGET_FILE:clgltst-mock>"
  REAL_PROGRAM="$<TARGET_FILE:clgltst>"
  MOCK_MODULES="${CMAKE_CURRENT_BINARY_DIR}/modules")

add_custom_target(harness-tests)
add_dependencies(harness-tests test-harness clgltst clgltst-mock clgltst-reference)

foreach(path usual/good usual/bad odd/big odd/other_api odd/unresolved)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  add_library(mock-${name} MODULE modules/${name}.c)
  target_link_libraries(mock-${name} PRIVATE clgltst-module-api PkgConfig::GLib)
  set_target_properties(mock-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY modules/${folder})
  add_dependencies(harness-tests mock-${name})
endforeach()

foreach(topic commands gate isolation labs outputs properties resume scheduling selection startup)
  add_test(NAME harness.${topic} COMMAND test-harness ${topic})
  set_tests_properties(harness.${topic} PROPERTIES LABELS "unit;harness" TIMEOUT 240)
endforeach()

# Not under the sanitizers, which would judge the OpenCL runtime.
add_test(NAME harness.real-driver COMMAND test-harness real-driver)
set_tests_properties(harness.real-driver PROPERTIES LABELS unit TIMEOUT 240)
