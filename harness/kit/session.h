/* A worker's side of the drivers: finds a GL context and a CL device that share, and runs cases on
 * them. Any call here may crash, hang or exit, so only workers make them. */
#ifndef CLGLTST_KIT_SESSION_H
#define CLGLTST_KIT_SESSION_H

#include "base/profile.h"

#include <clgltst/module.h>
#include <jansson.h>

/* The window systems of this build, in the order that `auto` tries them; NULL-terminated. */
const char *const *winsys_names(void);

struct session_options {
    const char *winsys;   /* NULL for auto */
    const char *platform; /* an index, or part of a name or vendor in any case; NULL for any */
    const char *device;   /* the same, within the platform */
    bool reference;       /* without a platform, PoCL is tried first */

    /* An attempt is one GL device with one CL platform, named like "egl:0/2". on_attempt is
     * called before each. If the worker dies in one, the next gets its name in `fatal_attempts`. */
    void (*on_attempt)(const char *attempt, const char *description);
    const char *const *fatal_attempts; /* NULL-terminated, or NULL */
    /* "pairing" from another session's identity: goes straight to the same pair. */
    const char *pairing;
    bool bare; /* start no driver; needs `pairing` */

    const struct profile *profile;
    const struct extent *size; /* --size, or NULL */
    const char *evidence_dir;  /* where pictures of wrong data go, or NULL */
    const char *replay;        /* --replay, or NULL */
    double soak_seconds;       /* for each soak case; 0 for the profile's */
    bool window;               /* --window */

    /* Called when the phase or the rule changes, from any thread but one at a time, so that a
     * crash or a hang can be put down to them. The rule may be NULL. */
    void (*on_step)(const char *phase, const char *rule);
    /* The running case is to have this long from now. */
    void (*on_progress)(double seconds);
};

struct session;

/* On failure the message says, a line for each attempt, why it cannot share. `options` must
 * outlive the session. */
struct session *session_open(const struct session_options *options, GError **error);

/* Releases CL, then GL and the display; or, after test_leave_drivers_running(), ends the process.
 */
void session_close(struct session *session);

/* {pairing, winsys, platform: {name, vendor, version, extensions: []},
 *  device: {name, vendor, version, driver_version, type, extensions: [], image_formats: []},
 *  gl: {vendor, renderer, version}}. Not for a bare session. */
json_t *session_identity(const struct session *session);

/* Every platform, without GL: [{name, vendor, version, extensions, devices: [as above]}]. */
json_t *session_inventory(void);

struct case_spec {
    const char *name;
    const char *command;     /* the line that has a worker run this case */
    const char *module_path; /* a private module's kernels lie beside it */
    const struct test_desc *desc;
    unsigned variant;
    const struct target *target;
    const struct format *format;
    uint64_t seed; /* the run's; the kit mixes the name in */
    double time_limit;
    bool rerun; /* after a failure */
};

/* Runs open, run and close. All text in the result is valid UTF-8; keys that do not apply are
 * left out:
 *   status         Pass, Fail, Warn, Skip or Missing; Crash or Timeout after test_died()
 *   message        why, for all but Pass
 *   cause          the same without positions or values, for grouping
 *   rule, phase, call, error
 *   texel          {position: [x, y, z], expected, actual, wrong, total}
 *   diagnosis      the pattern in wrong data
 *   pictures       {expected, actual, difference}: file names in evidence_dir
 *   log            GL debug messages, context callbacks and build logs
 *   warnings       [text], beside the first finding
 *   texels         how many were compared (bytes, for buffers)
 *   rules_checked  [id]
 *   phase_seconds  {open, run, close}
 *   listing, files, metrics, curves, soaked   see docs/results.md
 *   restart        true: the contexts are no longer fit for another case */
json_t *session_run_case(struct session *session, const struct case_spec *spec);

#endif
