# The kit's verdicts, and its arithmetic against values worked out another way. No driver is started.
add_executable(test-kit comparison.c conversion.c main.c outstanding.c pattern.c tolerance.c)
target_link_libraries(test-kit PRIVATE clgltst-kit PkgConfig::GLib PkgConfig::Jansson m)

foreach(topic comparison conversion outstanding pattern tolerance)
  add_test(NAME kit.${topic} COMMAND test-kit --run-prefix /${topic})
  set_tests_properties(kit.${topic} PROPERTIES LABELS unit TIMEOUT 60)
endforeach()
