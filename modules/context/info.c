/* clGetGLContextInfoKHR with a valid GL context. */
#include "calls.h"
#include "cases.h"

#include "common/canary.h"

#include <string.h>

static const cl_gl_context_info questions[] = {CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                               CL_DEVICES_FOR_GL_CONTEXT_KHR};

static cl_int ask(struct test *t, cl_gl_context_info question, size_t capacity, void *value,
                  size_t *size)
{
    return context_info_function(t)(sharing_properties(t->gl, t->platform).list, question, capacity,
                                    value, size);
}

static void expect_any_output_works(struct test *t, cl_gl_context_info question,
                                    const struct device_list *devices)
{
    size_t bytes = devices->count * sizeof(cl_device_id);
    size_t *size = guarded_output(t, sizeof *size);
    void *exact = guarded_output(t, bytes);

    test_step(t, "asking for the size alone");
    check_cl(t, ask(t, question, 0, NULL, size), "clGetGLContextInfoKHR");
    EXPECT_EQUAL(t, *size, bytes, "the size");
    expect_canaries(t, size, sizeof *size, "the size");
    /* Less room than a device takes may be refused, even when there is none to tell. */
    if (devices->count == 0)
        return;
    test_step(t, "with room for just the answer");
    check_cl(t, ask(t, question, bytes, exact, NULL), "clGetGLContextInfoKHR");
    expect_canaries(t, exact, bytes, "the answer");
    for (size_t i = 0; i < devices->count; i++)
        EXPECT(t, has_device(devices, ((cl_device_id *)exact)[i]), "the answer changes");
}

static void expect_any_order_works(struct test *t, cl_gl_context_info question,
                                   const struct device_list *devices)
{
    for (unsigned order = 0; order < 6; order++) {
        unsigned first = order / 2, second = (first + 1 + order % 2) % 3;
        const enum property_slot slots[] = {2 * first, 2 * second, 2 * (3 - first - second)};
        struct context_properties properties = pick_properties(t, slots, COUNT_OF(slots));
        struct device_list again;

        test_step(t, "order %u of the properties", order + 1);
        check_cl(t, try_devices_for_gl(t, &properties, question, &again), "clGetGLContextInfoKHR");
        EXPECT(t, again.count == devices->count && has_device(devices, again.items[0]),
               "the answer depends on the order of the properties");
    }
}

static void expect_sound_answer(struct test *t, cl_gl_context_info question,
                                const struct device_list *devices)
{
    struct device_list known = platform_devices(t->platform, CL_DEVICE_TYPE_ALL),
                       earlier = *devices;

    for (earlier.count = 0; earlier.count < devices->count; earlier.count++) {
        cl_device_id device = devices->items[earlier.count];

        EXPECT(t, has_device(&known, device), "a device in the answer is not the platform's");
        EXPECT(t, !has_device(&earlier, device), "a device is in the answer twice");
    }
    expect_any_output_works(t, question, devices);
    expect_any_order_works(t, question, devices);
}

static bool gl_runs_on_device(struct test *t)
{
    const char *name = test_device_text(t, t->device, CL_DEVICE_NAME);

    return *name && strstr((const char *)glGetString(GL_RENDERER), name);
}

void current_device_run(struct test *t, void *state)
{
    struct device_list current = devices_for_gl(t, questions[0]);

    (void)state;
    /* GL may well run on hardware that is none of the platform's. */
    if (current.count == 0 && !gl_runs_on_device(t)) {
        test_rule(t, "INFO-03");
        expect_any_output_works(t, questions[0], &current);
        test_warn(t, "the platform names no current device for the GL context");
        return;
    }
    EXPECT_EQUAL(t, current.count, 1, "the number of current devices");
    expect_sound_answer(t, questions[0], &current);
    /* The answer is about the context that is named. */
    gl_make_current(t, NULL);
    test_step(t, "no GL context is current");
    test_rule_disputed(t, "INFO-01");
    EXPECT(t, devices_for_gl(t, questions[0]).items[0] == current.items[0], "the answer changes");
}

void all_devices_run(struct test *t, void *state)
{
    struct device_list all = devices_for_gl(t, questions[1]);

    (void)state;
    EXPECT(t, has_device(&all, t->device), "the device shares, but is not among the candidates");
    expect_sound_answer(t, questions[1], &all);
}

void unknown_property_run(struct test *t, void *state)
{
    /* The second is next to the extension's own names. */
    static const cl_context_properties names[] = {0x7ffe, CL_GL_OBJECT_BUFFER, CL_DEVICE_NAME};
    struct context_properties valid = sharing_properties(t->gl, t->platform);
    struct device_list devices;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t at = 0; at <= valid.length; at += 2) {
            struct context_properties properties = valid;

            memcpy(&properties.list[at + 2], &valid.list[at],
                   (valid.length - at) * sizeof *valid.list);
            properties.list[at] = names[i];
            properties.list[at + 1] = 1;
            test_step(t, "property 0x%x at index %zu", (unsigned)names[i], at);
            EXPECT_CL_CODE(t, try_devices_for_gl(t, &properties, questions[i % 2], &devices),
                           "clGetGLContextInfoKHR", CL_INVALID_VALUE);
        }
    }
}

void unknown_question_run(struct test *t, void *state)
{
    static const cl_gl_context_info names[] = {0, CL_GL_MIPMAP_LEVEL, CL_GL_CONTEXT_KHR,
                                               CL_CONTEXT_DEVICES, UINT32_MAX};
    struct device_list devices;
    size_t size;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_step(t, "param_name 0x%x", names[i]);
        EXPECT_CL_CODE(t, ask(t, names[i], sizeof devices.items, devices.items, &size),
                       "clGetGLContextInfoKHR", CL_INVALID_VALUE);
        EXPECT_CL_CODE(t, ask(t, names[i], 0, NULL, &size), "clGetGLContextInfoKHR",
                       CL_INVALID_VALUE);
    }
}

void small_output_run(struct test *t, void *state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        size_t needed = devices_for_gl(t, questions[i]).count * sizeof(cl_device_id), size;

        for (size_t capacity = 0; capacity < needed; capacity++) {
            void *output = guarded_output(t, needed);

            test_step(t, "param_name 0x%x, %zu bytes of %zu", questions[i], capacity, needed);
            EXPECT_CL_CODE(t, ask(t, questions[i], capacity, output, capacity % 2 ? &size : NULL),
                           "clGetGLContextInfoKHR", CL_INVALID_VALUE);
            expect_canaries(t, output, capacity, "the answer");
        }
    }
}
