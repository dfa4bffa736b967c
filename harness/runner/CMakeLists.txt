add_library(clgltst-runner STATIC
  child.c crew.c launch.c pairing.c pool.c recorder.c schedule.c watchdog.c worker.c
  os_${CLGLTST_SYSTEM}.c)
target_link_libraries(clgltst-runner PUBLIC clgltst-catalog clgltst-report m)
