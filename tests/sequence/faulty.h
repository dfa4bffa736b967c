/* Shell lines for the real program on the reference driver, with a fault of the layer's or none. */
#ifndef CLGLTST_TESTS_SEQUENCE_FAULTY_H
#define CLGLTST_TESTS_SEQUENCE_FAULTY_H

#include "rig.h"

#define SOUND "unset CLGLTST_MODULE_DIR; real_clgltst --reference "
#define FAULTY(name) "export OPENCL_LAYERS='" FAULT_LAYER "' CLGLTST_FAULT=" name "; " SOUND

#endif
