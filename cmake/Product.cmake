# The target "product": what a run needs, without the tests.
get_directory_property(module_targets DIRECTORY modules BUILDSYSTEM_TARGETS)
add_custom_target(product)
add_dependencies(product clgltst ${module_targets})
if(TARGET clgltst-reference)
  add_dependencies(product clgltst-reference)
endif()
