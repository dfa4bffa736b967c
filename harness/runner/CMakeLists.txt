add_library(clgltst-runner STATIC
  child.c crew.c launch.c os_posix.c pairing.c pool.c recorder.c schedule.c watchdog.c worker.c)
target_link_libraries(clgltst-runner PUBLIC clgltst-catalog clgltst-report)
