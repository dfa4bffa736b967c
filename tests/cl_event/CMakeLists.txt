# The cases for GL_ARB_cl_event, on a stand-in for the extension: they pass on it, and each of its
# faults fails under the rule that it breaks.
add_library(cl-event-shim MODULE shim.c)
target_link_libraries(cl-event-shim PRIVATE PkgConfig::GLib OpenCL::OpenCL ${CMAKE_DL_LIBS})

function(add_cl_event_test fault cases expected)
  add_test(NAME cl_event.${fault} COMMAND clgltst --reference --jobs 1 ${cases})
  # AddressSanitizer would refuse to come second.
  set_tests_properties(cl_event.${fault} PROPERTIES
    LABELS faults TIMEOUT 120 PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "Warn"
    ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE:cl-event-shim>;CL_EVENT_FAULT=${fault}"
    ENVIRONMENT_MODIFICATION "ASAN_OPTIONS=string_append::verify_asan_link_order=0")
endfunction()

add_cl_event_test(none fence.sync_* "\n[1-9][0-9]* passed, 0 failed, 0 skipped")
add_cl_event_test(signalled_at_once fence.sync_held "ARB-01 .* 1 failed")
add_cl_event_test(server_does_not_wait fence.sync_server_wait "ARB-01 .* 1 failed")
add_cl_event_test(type_of_fence fence.sync_properties "ARB-02 .* 1 failed")
add_cl_event_test(event_not_held fence.sync_reference "ARB-03 .* 1 failed")
add_cl_event_test(high_flags_ignored fence.sync_flags "ARB-04 .* 1 failed")
add_cl_event_test(acquire_accepted fence.sync_other_events "ARB-05 .* 1 failed")
