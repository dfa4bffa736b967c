# Sequences, soaking and performance. No test here depends on how long anything takes.
set(topics programs statistics order replay measuring charts)
list(TRANSFORM topics APPEND .c OUTPUT_VARIABLE sources)
set(module ${PROJECT_SOURCE_DIR}/modules/sequence)

add_executable(test-sequence ../harness/main.c ../harness/rig.c ../release/browser.c ${sources}
  ${module}/generate.c ${module}/shrink.c ${module}/machine/law.c ${module}/machine/step.c)
target_include_directories(test-sequence PRIVATE ../harness ${module})
target_link_libraries(test-sequence PRIVATE clgltst-base PkgConfig::GLib PkgConfig::Jansson)
target_compile_definitions(test-sequence PRIVATE
  $<TARGET_PROPERTY:test-harness,COMPILE_DEFINITIONS>
  FAULT_LAYER="$<TARGET_FILE:clgltst-faults>"
  REFERENCE_LAYER="$<TARGET_FILE:clgltst-reference>"
  C_COMPILER="${CMAKE_C_COMPILER}")
add_dependencies(harness-tests test-sequence)

foreach(topic IN LISTS topics)
  add_test(NAME sequences.${topic} COMMAND test-sequence ${topic})
  set_tests_properties(sequences.${topic} PROPERTIES LABELS unit TIMEOUT 400)
endforeach()
# These need no OpenCL runtime, so the sanitizers can judge them.
set_property(TEST sequences.programs sequences.statistics APPEND PROPERTY LABELS harness)
