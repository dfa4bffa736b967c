/* Where the product's parts are, relative to the running program. */
#ifndef CLGLTST_BASE_PATHS_H
#define CLGLTST_BASE_PATHS_H

/* The folder above bin/. */
const char *product_root(void);

/* Below share/clgltst, such as "kernels/image.cl". The caller frees it. */
char *product_share_path(const char *relative);

/* Below lib/clgltst, such as "modules". The caller frees it. */
char *product_lib_path(const char *relative);

#endif
