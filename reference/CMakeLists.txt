add_library(clgltst-reference MODULE
  acquire.c command.c commands.c context.c device.c driver.c event.c extensions.c fence.c
  gates.c host_step.c image.c image_commands.c kernel.c launch.c layer.c mapping.c memory.c
  properties.c queue.c registry.c share.c
  emulate/formats.c emulate/program.c emulate/shadow.c emulate/texel.c emulate/variant.c
  gl/api.c gl/copy.c gl/describe.c gl/format.c gl/multisample.c gl/scratch.c gl/shader.c
  gl/worker.c)
if(WIN32)
  target_sources(clgltst-reference PRIVATE gl/winsys_wgl.c)
else()
  target_sources(clgltst-reference PRIVATE egl.c gl/winsys_egl.c gl/winsys_glx.c gl/winsys_unix.c)
endif()

# The layer is one file that works from anywhere, so its kernels and shaders are built into it.
foreach(path emulate/pocl.cl emulate/prelude.cl gl/copy.frag gl/cover.vert gl/samples.frag)
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER embedded_${name} symbol)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char ${symbol}[] = {${bytes}0};\n")
  target_sources(clgltst-reference PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()

target_include_directories(clgltst-reference PRIVATE .)
target_compile_definitions(clgltst-reference PRIVATE
  CL_TARGET_OPENCL_VERSION=300 CL_USE_DEPRECATED_OPENCL_1_1_APIS)
target_link_libraries(clgltst-reference PRIVATE
  PkgConfig::GLib OpenCL::OpenCL ${CLGLTST_WINSYS_LIBRARIES} m)
# The layer's threads can outlive a loader that unloads it at exit.
target_link_options(clgltst-reference PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
set_target_properties(clgltst-reference PROPERTIES
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_LIB_DIR})
install(TARGETS clgltst-reference LIBRARY DESTINATION ${CLGLTST_LIB_DIR})
