/* The layer's OpenCL C and GLSL files, which the build turns into strings. */
#ifndef REFERENCE_EMBEDDED_H
#define REFERENCE_EMBEDDED_H

extern const char embedded_pocl_cl[];
extern const char embedded_prelude_cl[];
extern const char embedded_copy_frag[];
extern const char embedded_cover_vert[];
extern const char embedded_samples_frag[];

#endif
