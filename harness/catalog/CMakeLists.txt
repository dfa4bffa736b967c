add_library(clgltst-catalog STATIC catalog.c module_file.c selection.c shard.c)
target_link_libraries(clgltst-catalog PUBLIC clgltst-kit PkgConfig::GLib PRIVATE PkgConfig::GModule)
