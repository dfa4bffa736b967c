add_subdirectory(base)

# What modules link against: the kit, the window-system bindings and the base.
file(GLOB kit_sources CONFIGURE_DEPENDS kit/*.c binding/*.c)
list(FILTER kit_sources EXCLUDE REGEX "/(process_posix|process_windows|glx|egl|wgl|cgl)\\.c$")
list(TRANSFORM CLGLTST_BINDINGS PREPEND binding/ OUTPUT_VARIABLE bindings)
add_library(clgltst-kit SHARED ${kit_sources} ${bindings} kit/process_${CLGLTST_SYSTEM}.c)
list(JOIN CLGLTST_WINSYS ",&winsys_" table)
set_property(SOURCE binding/winsys.c PROPERTY COMPILE_DEFINITIONS "WINDOW_SYSTEMS=&winsys_${table}")
target_include_directories(clgltst-kit PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(clgltst-kit
  PUBLIC OpenCL::OpenCL GLEW::GLEW ${CLGLTST_GL}
  PRIVATE clgltst-base ${CLGLTST_WINSYS_LIBRARIES} ${CLGLTST_GLUT} PkgConfig::GLib
          PkgConfig::Jansson PNG::PNG m)
target_compile_options(clgltst-kit PRIVATE -fno-semantic-interposition)
set_target_properties(clgltst-kit PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_BIN_DIR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_LIB_DIR})
install(TARGETS clgltst-kit LIBRARY DESTINATION ${CLGLTST_LIB_DIR})

add_subdirectory(catalog)
add_subdirectory(report)
add_subdirectory(ocltst)
add_subdirectory(runner)
add_subdirectory(cli)
