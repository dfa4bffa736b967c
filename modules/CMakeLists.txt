# Builds a loadable module. Modules see the module API and nothing else of the harness.
function(clgltst_add_module name)
  add_library(clgltst-module-${name} MODULE ${ARGN})
  target_link_libraries(clgltst-module-${name} PRIVATE clgltst-module-api)
  target_link_options(clgltst-module-${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
  set_target_properties(clgltst-module-${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} C_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN/.."
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_MODULE_DIR})
endfunction()

add_library(clgltst-module-api INTERFACE)
target_include_directories(clgltst-module-api INTERFACE ${PROJECT_SOURCE_DIR}/harness/include)
target_link_libraries(clgltst-module-api INTERFACE $<LINK_ONLY:clgltst-kit> OpenCL::OpenCL
                      GLEW::GLEW ${CLGLTST_GL} m)

# Scenarios that several modules run on their own targets and formats.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(clgltst-scenarios STATIC ${common_sources})
target_include_directories(clgltst-scenarios PUBLIC .)
target_link_libraries(clgltst-scenarios PUBLIC clgltst-module-api)
set_target_properties(clgltst-scenarios PROPERTIES C_VISIBILITY_PRESET hidden)

# A folder NAME with a file NAME.c is a module.
file(GLOB module_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
if(NOT TARGET OpenGL::EGL)
  list(REMOVE_ITEM module_sources egl/egl.c)
endif()
foreach(source IN LISTS module_sources)
  cmake_path(GET source PARENT_PATH name)
  if(source STREQUAL "${name}/${name}.c")
    file(GLOB sources ${name}/*.c)
    clgltst_add_module(${name} ${sources})
    target_link_libraries(clgltst-module-${name} PRIVATE clgltst-scenarios)
    install(TARGETS clgltst-module-${name} LIBRARY DESTINATION ${CLGLTST_MODULE_DIR})
  endif()
endforeach()
list(JOIN CLGLTST_WINSYS "\",\"" names)
target_compile_definitions(clgltst-module-context PRIVATE "WINSYS_NAMES=\"${names}\"")
if(TARGET OpenGL::EGL)
  target_link_libraries(clgltst-module-egl PRIVATE OpenGL::EGL)
endif()

include(sequence/standalone.cmake)
