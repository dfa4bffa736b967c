# The machine is compiled into the module, and its text is built in too, for standalone files.
set(folder ${CMAKE_CURRENT_LIST_DIR})
set(machine step.h machine.h step.c law.c model.c gl_steps.c cl_steps.c sharing_steps.c machine.c)
list(TRANSFORM machine PREPEND ${folder}/machine/)
target_sources(clgltst-module-sequence PRIVATE ${machine})

function(embed_for_standalone symbol)
  set(text "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} part)
    string(REGEX REPLACE "#include \"[^\n]*\n" "" part "${part}")
    string(APPEND text "\n${part}")
  endforeach()
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char ${symbol}[] = {${bytes}0};\n")
  target_sources(clgltst-module-sequence PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

embed_for_standalone(standalone_prelude ${folder}/standalone/prelude.h)
embed_for_standalone(standalone_machine ${machine} ${folder}/standalone/main.c)
embed_for_standalone(standalone_glx ${folder}/standalone/glx.c)
embed_for_standalone(standalone_egl ${folder}/standalone/egl.c)

# Never linked: this puts the standalone parts before the compiler's warnings and the linter.
if(TARGET OpenGL::GLX)
  add_library(sequence-standalone-parts OBJECT
    ${folder}/standalone/main.c ${folder}/standalone/glx.c ${folder}/standalone/egl.c)
  target_link_libraries(sequence-standalone-parts PRIVATE OpenCL::OpenCL OpenGL::GLX OpenGL::EGL)
endif()
