# What differs between systems:
#   CLGLTST_SYSTEM             the ending of the files that call the system
#   CLGLTST_BINDINGS           the files of harness/binding
#   CLGLTST_WINSYS             their window systems, in the order that `auto` tries them
#   CLGLTST_GL                 the library with OpenGL's functions
#   CLGLTST_WINSYS_LIBRARIES   and CLGLTST_GLUT: what the bindings need
if(WIN32)
  find_package(OpenGL REQUIRED)
  set(CLGLTST_SYSTEM windows)
  set(CLGLTST_BINDINGS wgl.c)
  set(CLGLTST_WINSYS wgl)
  set(CLGLTST_GL OpenGL::GL)
  set(CLGLTST_WINSYS_LIBRARIES OpenGL::GL gdi32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN __USE_MINGW_ANSI_STDIO=1)
  add_link_options(-static-libgcc)
  enable_language(RC)
elseif(APPLE)
  find_package(OpenGL REQUIRED)
  set(CLGLTST_SYSTEM posix)
  set(CLGLTST_BINDINGS cgl.c)
  set(CLGLTST_WINSYS cgl)
  set(CLGLTST_GL OpenGL::GL)
  add_compile_definitions(GL_SILENCE_DEPRECATION CL_SILENCE_DEPRECATION)
else()
  find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
  find_package(GLUT REQUIRED)
  find_package(X11 REQUIRED)
  set(CLGLTST_SYSTEM posix)
  set(CLGLTST_BINDINGS glx.c egl.c)
  set(CLGLTST_WINSYS glx egl gles)
  set(CLGLTST_GL OpenGL::OpenGL)
  set(CLGLTST_WINSYS_LIBRARIES OpenGL::GLX OpenGL::EGL X11::X11)
  set(CLGLTST_GLUT GLUT::GLUT)
endif()
