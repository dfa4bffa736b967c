add_library(clgltst-reference MODULE
  acquire.c command.c commands.c context.c device.c driver.c event.c extensions.c fence.c gates.c
  host_step.c kernel.c launch.c layer.c memory.c properties.c registry.c share.c
  gl/api.c gl/copy.c gl/describe.c gl/format.c gl/worker.c
  gl/winsys_egl.c gl/winsys_glx.c gl/winsys_unix.c)
target_include_directories(clgltst-reference PRIVATE .)
target_compile_definitions(clgltst-reference PRIVATE
  CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS)
target_link_libraries(clgltst-reference PRIVATE
  PkgConfig::GLib OpenCL::OpenCL OpenGL::GLX OpenGL::EGL X11::X11 m)
# The layer's threads can outlive a loader that unloads it at exit.
target_link_options(clgltst-reference PRIVATE LINKER:-z,nodelete)
set_target_properties(clgltst-reference PROPERTIES
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_LIB_DIR})
install(TARGETS clgltst-reference LIBRARY DESTINATION ${CLGLTST_LIB_DIR})
