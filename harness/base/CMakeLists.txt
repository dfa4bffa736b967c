# What both the supervisor and the kit need: paths, requirements, profiles and reading text files.
add_library(clgltst-base OBJECT errors.c paths.c profile.c rules.c statistics.c text_file.c
  system_${CLGLTST_SYSTEM}.c)
target_include_directories(clgltst-base PUBLIC .. ../include)
target_link_libraries(clgltst-base PUBLIC PkgConfig::GLib ${CMAKE_DL_LIBS})
