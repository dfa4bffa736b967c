add_subdirectory(base)

# What modules link against: the kit, the window-system bindings and the base.
file(GLOB kit_sources CONFIGURE_DEPENDS kit/*.c binding/*.c)
add_library(clgltst-kit SHARED ${kit_sources})
target_include_directories(clgltst-kit PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(clgltst-kit
  PUBLIC OpenCL::OpenCL GLEW::GLEW OpenGL::OpenGL
  PRIVATE clgltst-base OpenGL::GLX OpenGL::EGL GLUT::GLUT X11::X11 PkgConfig::GLib
          PkgConfig::Jansson PNG::PNG m)
target_compile_options(clgltst-kit PRIVATE -fno-semantic-interposition)
set_target_properties(clgltst-kit PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_LIB_DIR})
install(TARGETS clgltst-kit LIBRARY DESTINATION ${CLGLTST_LIB_DIR})

add_subdirectory(catalog)
add_subdirectory(report)
add_subdirectory(ocltst)
add_subdirectory(runner)
add_subdirectory(cli)
