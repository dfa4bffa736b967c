file(GLOB sources CONFIGURE_DEPENDS calls/*.c effects/*.c rows/*.c)
add_library(fault-objects OBJECT layer.c object.c table.c ${sources})
target_include_directories(fault-objects PUBLIC .)
target_compile_definitions(fault-objects PRIVATE
  PRELUDE_FILE="${CMAKE_CURRENT_SOURCE_DIR}/prelude.cl")
target_include_directories(fault-objects SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_link_libraries(fault-objects PUBLIC PkgConfig::GLib ${CLGLTST_GL} ${CLGLTST_WINSYS_LIBRARIES})
if(WIN32) # opengl32.dll stops at OpenGL 1.1; the worker has loaded the rest into GLEW's DLL
  target_compile_options(fault-objects PUBLIC -DGLEW_NO_GLU -includeGL/glew.h)
  target_link_libraries(fault-objects PUBLIC GLEW::GLEW)
endif()
set_target_properties(fault-objects PROPERTIES C_VISIBILITY_PRESET hidden)

add_library(clgltst-faults MODULE)
target_link_libraries(clgltst-faults PRIVATE fault-objects)
# The layer's threads can outlive a loader that unloads it at exit.
target_link_options(clgltst-faults PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)

add_executable(test-faults test_faults.c)
target_link_libraries(test-faults PRIVATE fault-objects PkgConfig::Jansson)
target_compile_definitions(test-faults PRIVATE
  CLGLTST_FILE="$<TARGET_FILE:clgltst>" LAYER_FILE="$<TARGET_FILE:clgltst-faults>"
  RESULTS_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/results")
add_dependencies(test-faults clgltst clgltst-faults)

# A test for each row of the layer's table, found when CTest starts.
set(discovery ${CMAKE_CURRENT_BINARY_DIR}/rows.cmake)
file(GENERATE OUTPUT ${discovery} CONTENT "set(TEST_FAULTS [==[$<TARGET_FILE:test-faults>]==])
include([==[${CMAKE_CURRENT_SOURCE_DIR}/DiscoverRows.cmake]==])
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${discovery})

foreach(check rules-have-cases rules-have-faults)
  add_test(NAME fault.${check} COMMAND test-faults ${check})
  set_tests_properties(fault.${check} PROPERTIES LABELS fault)
endforeach()
