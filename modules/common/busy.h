/* Work that keeps GL or OpenCL busy for the profile's busy_ms, however fast the device is. */
#ifndef CLGLTST_COMMON_BUSY_H
#define CLGLTST_COMMON_BUSY_H

#include "common/canvas.h"

struct busy {
    void (*issue)(struct test *t, const struct busy *busy, double steps);
    double steps;
    double seconds; /* what they should take */
    double started;
    unsigned doublings;

    struct canvas *canvas; /* GL draws here: what reads it has to wait */
    cl_mem sink;
};

/* Each measures the device, and leaves it idle. */
struct busy *busy_gl(struct test *t);
struct busy *busy_cl(struct test *t);

/* Issues the work, and neither flushes nor waits. */
void busy_start(struct test *t, struct busy *busy);

/* For a caller who finds the work already done. If it ended far too early, this makes it longer
 * and returns true, a few times at most. If the time has passed, as when the driver does its work
 * within the calls, more would not help. */
bool busy_lengthen(struct busy *busy);

#endif
