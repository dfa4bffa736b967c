# A module whose cases crash and hang, for scripts/test-windows.
add_library(windows-mishaps MODULE mishaps.c)
target_link_libraries(windows-mishaps PRIVATE clgltst-module-api)
set_target_properties(windows-mishaps PROPERTIES PREFIX "" OUTPUT_NAME mishaps)
