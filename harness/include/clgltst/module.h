/* What a module exports: descriptors, which the harness expands into named cases. */
#ifndef CLGLTST_MODULE_H
#define CLGLTST_MODULE_H

#include <clgltst/format.h>

#define CLGLTST_API_VERSION 1

struct test;

/* A case whose needs the driver does not meet is skipped, with the reason. What its target and
 * format need is checked as well, without being listed here. */
struct test_needs {
    const char *cl_extension;
    const char *gl_extension;
    bool images;
    bool desktop_gl; /* not OpenGL ES */
    bool egl;        /* on another window system, the case is given EGL contexts */
};

enum test_isolation {
    ISOLATE_NONE,    /* shares a worker and its contexts with other cases */
    ISOLATE_PROCESS, /* gets a new worker, which ends with the case and must end cleanly */
    ISOLATE_BARE,    /* the same, with no driver started: see test_start_gl() */
};

/* Cases are named module.test[.variant][.target][.format]. A target named like the module is left
 * out. Each phase is optional but run. A failed check ends its phase; run follows only a clean
 * open; close always runs. Then the harness frees what the case made, newest first. */
struct test_desc {
    const char *name;
    const char *summary;
    /* Requirement ids, separated by spaces. @share, @read and @write stand for
     * rule_for_sharing(), rule_for_reading() and rule_for_writing() of each case. */
    const char *rules;
    const char *const *variants; /* NULL-terminated; test.variant is the index */
    unsigned targets;            /* enum target_bit */
    unsigned formats;            /* enum format_group */
    /* Optional: which of those pairs become cases. */
    bool (*spans)(const struct target *target, const struct format *format);
    struct test_needs needs;
    enum test_isolation isolation;
    bool alone;        /* no other case may use the device meanwhile */
    bool soak;         /* it runs for test_soak_seconds(), and takes a part of --duration */
    unsigned cost_ms;  /* a rough time, if far above 10 ms: long cases start first */
    unsigned limit_s;  /* a shorter time limit, for a quick case that looks for a hang */
    size_t state_size; /* the state starts zeroed */
    void (*open)(struct test *t, void *state);
    void (*run)(struct test *t, void *state);
    void (*close)(struct test *t, void *state);
};

struct test_module {
    unsigned api_version; /* first in every version */
    const char *name;
    const struct test_desc *tests;
    size_t test_count;
};

#define CLGLTST_MODULE_SYMBOL "clgltst_module"

#define TEST_MODULE(name, tests)                                                                   \
    __attribute__((visibility("default")))                                                         \
    const struct test_module clgltst_module = {CLGLTST_API_VERSION, name, tests, COUNT_OF(tests)}

#endif
