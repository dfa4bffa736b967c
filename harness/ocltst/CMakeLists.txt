add_library(clgltst-ocltst STATIC flags.c log.c messages.c names.c)
target_link_libraries(clgltst-ocltst PUBLIC clgltst-report)
