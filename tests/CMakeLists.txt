add_subdirectory(cl_event)
add_subdirectory(faults)
add_subdirectory(harness)
add_subdirectory(kit)
add_subdirectory(reference)
add_subdirectory(release)
add_subdirectory(sequence)

# The conformance cases are found when CTest starts, so a new one needs no change here.
set(discovery ${CMAKE_CURRENT_BINARY_DIR}/conformance.cmake)
file(GENERATE OUTPUT ${discovery} CONTENT "set(CLGLTST [==[$<TARGET_FILE:clgltst>]==])
include([==[${PROJECT_SOURCE_DIR}/cmake/DiscoverCases.cmake]==])
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${discovery})

add_test(NAME reference.conformance-egl COMMAND clgltst --reference --winsys egl --format rgba8)
set_tests_properties(reference.conformance-egl PROPERTIES LABELS egl)
