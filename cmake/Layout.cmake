# The build tree has the same shape as an installed one, and the program finds its parts relative
# to itself, so either can be moved.
set(CLGLTST_BIN_DIR bin)
set(CLGLTST_LIB_DIR lib/clgltst)
set(CLGLTST_MODULE_DIR lib/clgltst/modules)
set(CLGLTST_SHARE_DIR share/clgltst)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CLGLTST_SHARE_DIR})
foreach(folder data kernels)
  if(CMAKE_HOST_WIN32) # where links take a privilege
    add_custom_target(copy-${folder} ALL ${CMAKE_COMMAND} -E copy_directory
      ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${CLGLTST_SHARE_DIR}/${folder})
  else()
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder}
         ${PROJECT_BINARY_DIR}/${CLGLTST_SHARE_DIR}/${folder} SYMBOLIC)
  endif()
  install(DIRECTORY ${folder} DESTINATION ${CLGLTST_SHARE_DIR})
endforeach()
