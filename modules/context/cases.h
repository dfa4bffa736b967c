#ifndef CLGLTST_CONTEXT_CASES_H
#define CLGLTST_CONTEXT_CASES_H

#include <clgltst/test.h>

/* extensions.c, entry_points.c */
void extension_listed_run(struct test *t, void *state);
void extension_dependencies_run(struct test *t, void *state);
void extension_lists_run(struct test *t, void *state);
void entry_points_run(struct test *t, void *state);
void egl_entry_points_run(struct test *t, void *state);
void event_entry_point_run(struct test *t, void *state);

/* create.c */
extern const char *const property_orders[], *const device_types[], *const current_contexts[];
void create_run(struct test *t, void *state);
void from_type_run(struct test *t, void *state);
void not_current_run(struct test *t, void *state);

/* groups.c */
void share_group_run(struct test *t, void *state);
void pairs_run(struct test *t, void *state);

/* info.c */
void current_device_run(struct test *t, void *state);
void all_devices_run(struct test *t, void *state);
void unknown_property_run(struct test *t, void *state);
void unknown_question_run(struct test *t, void *state);
void small_output_run(struct test *t, void *state);

/* refusals.c: the info_ cases ask clGetGLContextInfoKHR, the others make contexts both ways. */
extern const char *const binding_faults[];
void unsupported_binding_run(struct test *t, void *state);
void two_displays_run(struct test *t, void *state);
void cgl_with_context_run(struct test *t, void *state);
void info_binding_run(struct test *t, void *state);
void user_sync_run(struct test *t, void *state);
void incomplete_run(struct test *t, void *state);
void info_incomplete_run(struct test *t, void *state);
void destroyed_run(struct test *t, void *state);
void info_destroyed_run(struct test *t, void *state);

/* strangers.c */
extern const char *const window_systems[];
void other_devices_run(struct test *t, void *state);
void window_system_run(struct test *t, void *state);
void foreign_platforms_run(struct test *t, void *state);

/* start_up.c */
void gl_first_run(struct test *t, void *state);
void cl_first_run(struct test *t, void *state);
void teardown_run(struct test *t, void *state);

#endif
