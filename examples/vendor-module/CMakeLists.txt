cmake_minimum_required(VERSION 3.21)
project(vendor LANGUAGES C)

find_package(clgltst 0.1 REQUIRED)
clgltst_add_module(vendor vendor.c invert.cl)
