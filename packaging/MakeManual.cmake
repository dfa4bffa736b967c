# Fills the man page's commands and options from --help, so that they cannot drift apart.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${PROGRAM} --help
                OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)

function(entries_under heading variable)
  if(NOT help MATCHES "\n${heading}:((\n  [^\n]+)+)")
    message(FATAL_ERROR "--help has no section '${heading}'")
  endif()
  string(REPLACE "-" "\\-" text "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n" text "${text}")
  string(STRIP "${text}" text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

entries_under(Commands COMMANDS)
entries_under("Application Options" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/clgltst.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
