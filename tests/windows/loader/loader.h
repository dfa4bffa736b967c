#ifndef CLGLTST_TESTS_LOADER_H
#define CLGLTST_TESTS_LOADER_H

#define CL_TARGET_OPENCL_VERSION 300

#include <CL/cl_layer.h>
#include <glib.h>

extern cl_icd_dispatch wine;

/* Makes a whole OpenCL 1.2 of Wine's. */
void fill_gaps(cl_icd_dispatch *table);

#endif
