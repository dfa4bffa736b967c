#ifndef REFERENCE_SHARE_H
#define REFERENCE_SHARE_H

#include "memory.h"

/* Given a record with its context, origin, flags, worker and the name of a GL object, creates the
 * CL object and registers the record. */
cl_int share_object(struct memory *memory);

#endif
