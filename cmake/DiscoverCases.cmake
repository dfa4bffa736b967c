# CTest reads this each time it starts, with CLGLTST set to the program. It adds a test for each
# module and format, such as gpu.texture.rgba16f.
#
#   CLGLTST_CTEST_DRIVER      "reference" for the software driver; otherwise the machine's own
#   CLGLTST_CTEST_PROFILE     in place of release
#   CLGLTST_CTEST_OPTIONS     further options for each run, such as --baseline FILE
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

string(REGEX MATCHALL "[^\n]+" groups "${groups}")
foreach(group IN LISTS groups)
  string(REPLACE " " ";" fields "${group}")
  list(POP_FRONT fields module format cost company)
  set(name ${driver}.${module})
  set(labels conformance ${module})
  if(NOT format STREQUAL "none")
    string(APPEND name .${format})
    list(APPEND labels ${format})
  endif()

  # CTest runs tests side by side, so each has one worker.
  add_test(${name} ${CLGLTST} --jobs 1 ${profile} ${options} --module ${module} --format ${format})
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77)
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
endforeach()
