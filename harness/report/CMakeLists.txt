add_library(clgltst-report STATIC
  causes.c
  console.c
  csv.c
  gate.c
  journal.c
  matrix.c
  merge.c
  outputs.c
  progress.c
  results.c
  results_json.c
  status.c
  summary.c)
target_link_libraries(clgltst-report PUBLIC clgltst-kit PkgConfig::GLib PkgConfig::Jansson)
