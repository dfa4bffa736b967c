cmake_minimum_required(VERSION 3.21)
project(clgltst VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Conformance suite for OpenCL/OpenGL sharing")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Platform.cmake)
include(cmake/Layout.cmake)
enable_testing()

add_subdirectory(harness)
add_subdirectory(modules)
if(NOT APPLE) # its OpenCL has no layers
  add_subdirectory(reference)
  add_subdirectory(tests)
endif()
include(cmake/Product.cmake)
add_subdirectory(packaging)
