#include "product.h"

const char *real_line(const char *fault, const char *line)
{
    const char *layer =
        fault ? text_of("export OPENCL_LAYERS='" FAULT_LAYER "' CLGLTST_FAULT=%s;", fault) : "";

    return text_of("unset CLGLTST_MODULE_DIR; MOCK=$REAL; %s %s", layer, line);
}
