/* Faults in clCreateEventFromGLsyncKHR, and its events where they do not belong. */
#include "cases.h"
#include "probe.h"

#include "common/events.h"

#define CREATE_CALL "clCreateEventFromGLsyncKHR"
#define SIDE ((size_t)4)
#define BYTES (SIDE * SIDE * 4)

static GLsync finished_sync(struct test *t)
{
    GLsync sync = gl_fence(t);

    glFinish();
    return sync;
}

static cl_event event_from_sync(struct test *t, cl_context context, GLsync sync, cl_int *code)
{
    __typeof__(clCreateEventFromGLsyncKHR) *create = test_cl_function(t, CREATE_CALL);

    return create(context, sync, code);
}

static cl_int refusal_of(struct test *t, cl_context context, GLsync sync)
{
    cl_int code = CL_SUCCESS;
    cl_event event = event_from_sync(t, context, sync, &code);

    if (code == CL_SUCCESS) {
        own_event(t, event);
        return code;
    }
    EXPECT(t, !event, CREATE_CALL " gives an event together with %s", cl_error_name(code));
    EXPECT(t, !event_from_sync(t, context, sync, NULL),
           CREATE_CALL " gives an event when errcode_ret is NULL");
    return code;
}

static cl_event valid_fence_event(struct test *t)
{
    cl_event event = own_event(t, event_from_sync(t, t->context, finished_sync(t), NULL));

    if (!event) {
        test_rule(t, "EVENT-01");
        test_fail(t, CREATE_CALL " refuses a valid fence when errcode_ret is NULL");
    }
    return event;
}

static void expect_fences_healthy(struct test *t)
{
    test_step(t, "a valid call after the refused ones");
    valid_fence_event(t);
    expect_healthy(t, FROM_BUFFER);
}

void fence_context_run(struct test *t, void *state)
{
    GLsync sync = finished_sync(t);

    (void)state;
    test_step(t, "a NULL context");
    EXPECT_CL_CODE(t, refusal_of(t, NULL, sync), CREATE_CALL, CL_INVALID_CONTEXT);
    test_step(t, "a plain context");
    EXPECT_CL_CODE(t, refusal_of(t, cl_context_new(t, NULL), sync), CREATE_CALL, NOT_A_GL_CONTEXT);
    expect_fences_healthy(t);
}

/* glIsSync can tell each of these from a sync of the share group, and so can a driver. */
static void refuse_sync(struct test *t, GLsync sync, const char *what)
{
    test_step(t, "%s", what);
    if (!glIsSync(sync))
        EXPECT_CL_CODE(t, refusal_of(t, t->context, sync), CREATE_CALL, CL_INVALID_GL_OBJECT);
}

void fence_sync_run(struct test *t, void *state)
{
    struct test *apart = test_using_gl(t, gl_context_new(t, (struct gl_context_desc){0}));
    GLsync foreign = finished_sync(apart);

    (void)state;
    gl_make_current(t, t->gl);
    refuse_sync(t, NULL, "a NULL sync");
    refuse_sync(t, foreign, "a sync of another share group");
    GLsync deleted = finished_sync(t);

    test_release(t, deleted);
    refuse_sync(t, deleted, "a deleted sync");
    expect_fences_healthy(t);
}

const char *const fence_commands[] = {"buffer", "image", "kernel", "marker", "release", NULL};

/* Plain objects, so that the wait list is the only thing wrong. */
struct bench {
    cl_event *waits;
    cl_uint wait_count;
    cl_mem buffers[2];
    unsigned char host[BYTES];
};

#define WAITING bench->wait_count, bench->waits, NULL
#define REFUSE(t, call) EXPECT_CL(t, call, CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST)

static const size_t origin[3], box[3] = {SIDE, SIDE, 1};

static void refuse_mapping(struct test *t, cl_mem mem, void *mapped, cl_int code, const char *call)
{
    if (code == CL_SUCCESS)
        clEnqueueUnmapMemObject(t->queue, mem, mapped, 0, NULL, NULL);
    EXPECT_CL_CODE(t, code, call, CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST);
}

static void misplace_in_maps(struct test *t, struct bench *bench)
{
    cl_mem buffer = bench->buffers[0];
    cl_int code = CL_SUCCESS;
    void *mapped =
        clEnqueueMapBuffer(t->queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, WAITING, &code);

    refuse_mapping(t, buffer, mapped, code, "clEnqueueMapBuffer");
    mapped =
        clEnqueueMapBuffer(t->queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, &code);
    setup_cl(t, code, "clEnqueueMapBuffer");
    code = clEnqueueUnmapMemObject(t->queue, buffer, mapped, WAITING);
    if (code != CL_SUCCESS)
        clEnqueueUnmapMemObject(t->queue, buffer, mapped, 0, NULL, NULL);
    EXPECT_CL_CODE(t, code, "clEnqueueUnmapMemObject", CL_INVALID_EVENT,
                   CL_INVALID_EVENT_WAIT_LIST);
}

static void misplace_in_buffer_commands(struct test *t, struct bench *bench)
{
    cl_mem from = bench->buffers[0], to = bench->buffers[1];
    cl_command_queue queue = t->queue;

    REFUSE(t, clEnqueueReadBuffer(queue, from, CL_TRUE, 0, BYTES, bench->host, WAITING));
    REFUSE(t, clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, BYTES, bench->host, WAITING));
    REFUSE(t, clEnqueueCopyBuffer(queue, from, to, 0, 0, BYTES, WAITING));
    REFUSE(t, clEnqueueFillBuffer(queue, to, bench->host, 4, 0, BYTES, WAITING));
    REFUSE(t, clEnqueueReadBufferRect(queue, from, CL_TRUE, origin, origin, box, 0, 0, 0, 0,
                                      bench->host, WAITING));
    REFUSE(t, clEnqueueWriteBufferRect(queue, to, CL_TRUE, origin, origin, box, 0, 0, 0, 0,
                                       bench->host, WAITING));
    REFUSE(t, clEnqueueCopyBufferRect(queue, from, to, origin, origin, box, 0, 0, 0, 0, WAITING));
    REFUSE(t, clEnqueueMigrateMemObjects(queue, 1, &from, 0, WAITING));
    misplace_in_maps(t, bench);
}

static void misplace_in_image_commands(struct test *t, struct bench *bench)
{
    if (!test_has_images(t))
        test_skip(t, "the device has no images");
    cl_mem from = cl_plain_image(t, SIDE, SIDE), to = cl_plain_image(t, SIDE, SIDE);
    cl_command_queue queue = t->queue;
    cl_int code = CL_SUCCESS;
    size_t pitch;

    REFUSE(t, clEnqueueReadImage(queue, from, CL_TRUE, origin, box, 0, 0, bench->host, WAITING));
    REFUSE(t, clEnqueueWriteImage(queue, to, CL_TRUE, origin, box, 0, 0, bench->host, WAITING));
    REFUSE(t, clEnqueueCopyImage(queue, from, to, origin, origin, box, WAITING));
    REFUSE(t, clEnqueueFillImage(queue, to, &(cl_float4){0}, origin, box, WAITING));
    REFUSE(t, clEnqueueCopyImageToBuffer(queue, from, bench->buffers[0], origin, box, 0, WAITING));
    REFUSE(t, clEnqueueCopyBufferToImage(queue, bench->buffers[0], to, 0, origin, box, WAITING));
    void *mapped = clEnqueueMapImage(queue, from, CL_TRUE, CL_MAP_READ, origin, box, &pitch, NULL,
                                     WAITING, &code);

    refuse_mapping(t, from, mapped, code, "clEnqueueMapImage");
}

static void misplace_in_kernels(struct test *t, struct bench *bench)
{
    cl_kernel kernel = load_kernel(t, "bytes.cl", NULL, "copy_bytes");
    cl_ulong zero = 0, count = BYTES;
    size_t items = 1;

    /* Leaves the arguments set. */
    LAUNCH(t, kernel, ((struct extent){1, 1, 1}), ARG(bench->buffers[1]), ARG(zero),
           ARG(bench->buffers[0]), ARG(zero), ARG(count));
    REFUSE(t, clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &items, NULL, WAITING));
    REFUSE(t, clEnqueueTask(t->queue, kernel, WAITING));
}

static void misplace_in_markers(struct test *t, struct bench *bench)
{
    REFUSE(t, clEnqueueMarkerWithWaitList(t->queue, WAITING));
    REFUSE(t, clEnqueueBarrierWithWaitList(t->queue, WAITING));
}

/* The specification bars GL fences from a release, but not EGL ones. */
static void misplace_in_release(struct test *t, struct bench *bench)
{
    cl_mem mem = shared_surfaces(t, KIND_PLAIN_BUFFER).surfaces[0]->mem;

    CHECK_CL(t, clEnqueueAcquireGLObjects(t->queue, 1, &mem, 0, NULL, NULL));
    cl_int code = clEnqueueReleaseGLObjects(t->queue, 1, &mem, WAITING);

    if (code != CL_SUCCESS)
        CHECK_CL(t, clEnqueueReleaseGLObjects(t->queue, 1, &mem, 0, NULL, NULL));
    test_rule_disputed(t, "EVENT-10");
    EXPECT_CL_CODE(t, code, "clEnqueueReleaseGLObjects", CL_INVALID_EVENT,
                   CL_INVALID_EVENT_WAIT_LIST);
    test_rule(t, "EVENT-10");
}

void fence_misplaced_run(struct test *t, void *state)
{
    static void (*const misplace[])(struct test *, struct bench *) = {
        misplace_in_buffer_commands, misplace_in_image_commands, misplace_in_kernels,
        misplace_in_markers, misplace_in_release};
    /* The start and length of each wait list: the fence alone, last, first and in the middle. */
    static const cl_uint lists[][2] = {{1, 1}, {0, 2}, {1, 2}, {0, 3}};
    cl_event events[] = {cl_user_event(t), valid_fence_event(t), cl_user_event(t)};
    struct bench *bench = test_alloc(t, sizeof *bench);

    (void)state;
    SETUP_CL(t, clSetUserEventStatus(events[0], CL_COMPLETE));
    SETUP_CL(t, clSetUserEventStatus(events[2], CL_COMPLETE));
    for (size_t i = 0; i < COUNT_OF(bench->buffers); i++)
        bench->buffers[i] = cl_plain_buffer(t, BYTES, bench->host);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        bench->waits = &events[lists[i][0]];
        bench->wait_count = lists[i][1];
        test_step(t, "event %u of %u", 2 - lists[i][0], lists[i][1]);
        misplace[t->variant](t, bench);
    }
    expect_fences_healthy(t);
}
