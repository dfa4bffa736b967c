# CTest reads this each time it starts, with CLGLTST set to the program. It adds a test for each
# module and format, such as gpu.texture.rgba16f.
#
#   CLGLTST_CTEST_DRIVER      "reference" for the software driver; otherwise the machine's own
#   CLGLTST_CTEST_PROFILE     in place of release
#   CLGLTST_CTEST_OPTIONS     further options for each run, such as --baseline FILE
#   CLGLTST_CTEST_SPLIT       "module" for one test for each module, which starts the driver far less
if(NOT "$ENV{CLGLTST_CTEST_PROFILE}" STREQUAL "")
  set(profile --profile "$ENV{CLGLTST_CTEST_PROFILE}")
endif()
separate_arguments(options UNIX_COMMAND "$ENV{CLGLTST_CTEST_OPTIONS}")
set(driver gpu)
if("$ENV{CLGLTST_CTEST_DRIVER}" STREQUAL "reference")
  set(driver reference)
  list(APPEND options --reference)
endif()

execute_process(COMMAND ${CLGLTST} list --groups ${profile}
                OUTPUT_VARIABLE groups RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
  # Fails, and shows why.
  add_test(${driver}.list ${CLGLTST} list ${profile})
  set_tests_properties(${driver}.list PROPERTIES LABELS conformance)
endif()

function(add_conformance_test name labels cost company)
  add_test(${name} ${CLGLTST} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS "conformance;${labels}" SKIP_RETURN_CODE 77)
  if(cost GREATER 3000)
    math(EXPR seconds "${cost} / 1000")
    set_tests_properties(${name} PROPERTIES COST ${seconds})
  endif()
  if(driver STREQUAL "gpu")
    set_tests_properties(${name} PROPERTIES RESOURCE_GROUPS gpus:1)
    if(company STREQUAL "alone")
      set_tests_properties(${name} PROPERTIES RUN_SERIAL TRUE)
    endif()
  endif()
endfunction()

set(split "$ENV{CLGLTST_CTEST_SPLIT}")
if(NOT split MATCHES "^(format|module|)$")
  message(FATAL_ERROR "CLGLTST_CTEST_SPLIT is format or module, not '${split}'")
endif()

string(REGEX MATCHALL "[^\n]+" groups "${groups}")
foreach(group IN LISTS groups)
  string(REPLACE " " ";" fields "${group}")
  list(POP_FRONT fields module format cost company)
  if(split MATCHES module)
    list(APPEND modules ${module})
    math(EXPR ${module}_cost "${${module}_cost} + ${cost}")
    if(company STREQUAL "alone")
      set(${module}_company alone)
    endif()
    continue()
  endif()

  set(labels ${module})
  if(NOT format STREQUAL "none")
    list(APPEND labels ${format})
  endif()
  list(JOIN labels . name)
  # CTest runs tests side by side, so each has one worker.
  add_conformance_test(${driver}.${name} "${labels}" ${cost} ${company}
                       --jobs 1 ${profile} ${options} --module ${module} --format ${format})
endforeach()

list(REMOVE_DUPLICATES modules)
foreach(module IN LISTS modules)
  add_conformance_test(${driver}.${module} ${module} ${${module}_cost} "${${module}_company}"
                       ${profile} ${options} --module ${module})
endforeach()
