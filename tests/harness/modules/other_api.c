/* Only the version may be read: the rest could have any layout. */
#include <clgltst/module.h>

const unsigned clgltst_module = CLGLTST_API_VERSION + 1;
