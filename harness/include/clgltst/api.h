/* The OpenCL and OpenGL headers, set up the same way for the harness and every module. */
#ifndef CLGLTST_API_H
#define CLGLTST_API_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define GLEW_NO_GLU

#include <GL/glew.h>

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#if defined(__MINGW32__) && !defined(__clang__) /* where "printf" means one without %zu */
#define CLGLTST_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define CLGLTST_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#endif

#endif
