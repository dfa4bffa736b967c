add_executable(test-reference buffers.c egl.c emulated.c errors.c images.c main.c rig.c sync.c)
target_compile_definitions(test-reference PRIVATE
  CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_2_APIS
  KERNELS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl")
target_link_libraries(test-reference PRIVATE
  PkgConfig::GLib OpenCL::OpenCL OpenGL::OpenGL OpenGL::GLX OpenGL::EGL X11::X11 m)
add_dependencies(test-reference clgltst-reference)

foreach(system glx egl gles)
  add_test(NAME reference.${system} COMMAND test-reference ${system})
  set_tests_properties(reference.${system} PROPERTIES
    LABELS unit SKIP_RETURN_CODE 77 TIMEOUT 120
    ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:clgltst-reference>)
endforeach()
