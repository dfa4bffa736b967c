add_library(clgltst-report STATIC
  causes.c
  changes.c
  changes_console.c
  console.c
  csv.c
  evidence.c
  gate.c
  html.c
  journal.c
  junit.c
  matrix.c
  measurements.c
  merge.c
  outputs.c
  page.c
  page_pictures.c
  progress.c
  results.c
  results_json.c
  results_load.c
  status.c
  summary.c)
target_link_libraries(clgltst-report PUBLIC clgltst-kit PkgConfig::GLib PkgConfig::Jansson)
