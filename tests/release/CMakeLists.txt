# Release validation as a user does it: reports, comparison, diagnosis, ocltst's flags, packages.
set(topics compare diagnosis install junit ocltst page walk_through)
list(TRANSFORM topics APPEND .c OUTPUT_VARIABLE sources)

add_executable(test-release ../harness/main.c ../harness/rig.c browser.c product.c ${sources})
target_include_directories(test-release PRIVATE ../harness)
target_link_libraries(test-release PRIVATE PkgConfig::GLib PkgConfig::Jansson)
target_compile_definitions(test-release PRIVATE
  $<TARGET_PROPERTY:test-harness,COMPILE_DEFINITIONS>
  FAULT_LAYER="$<TARGET_FILE:clgltst-faults>"
  CMAKE_PROGRAM="${CMAKE_COMMAND}"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(harness-tests test-release)

foreach(topic IN LISTS topics)
  add_test(NAME release.${topic} COMMAND test-release ${topic})
  set_tests_properties(release.${topic} PROPERTIES LABELS unit TIMEOUT 300)
endforeach()
# These need no OpenCL runtime, so the sanitizers can judge them.
set_property(TEST release.compare release.junit APPEND PROPERTY LABELS harness)
