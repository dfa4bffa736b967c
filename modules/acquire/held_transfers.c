/* Transfers on a shared object, as commands. A driver may carry them out by other means than for a
 * plain object, and has to give them the same place in the queue, and the same event. */
#include "acquire_tests.h"
#include "common/exchange.h"
#include "common/hold.h"

#include <string.h>

struct transfer {
    struct surface *object, *source; /* both shared */
    bool is_buffer;
    size_t bytes, box[3];
    void *host, *mapped;
    size_t row_pitch;
    cl_event gate, event;
};

static const size_t corner[3] = {0, 0, 0};

#define HELD 1, &x->gate, &x->event

static void enqueue_read(struct test *t, struct transfer *x)
{
    cl_mem mem = x->object->mem;

    if (x->is_buffer)
        CHECK_CL(t, clEnqueueReadBuffer(t->queue, mem, CL_FALSE, 0, x->bytes, x->host, HELD));
    else
        CHECK_CL(t,
                 clEnqueueReadImage(t->queue, mem, CL_FALSE, corner, x->box, 0, 0, x->host, HELD));
    own_event(t, x->event);
}

static void enqueue_write(struct test *t, struct transfer *x)
{
    cl_mem mem = x->object->mem;

    surface_new_pattern(t, x->object);
    const void *data = x->object->content.data;

    if (x->is_buffer)
        CHECK_CL(t, clEnqueueWriteBuffer(t->queue, mem, CL_FALSE, 0, x->bytes, data, HELD));
    else
        CHECK_CL(t, clEnqueueWriteImage(t->queue, mem, CL_FALSE, corner, x->box, 0, 0, data, HELD));
    own_event(t, x->event);
}

static void enqueue_copy(struct test *t, struct transfer *x)
{
    cl_mem from = x->source->mem, to = x->object->mem;

    memcpy(x->object->content.data, x->source->content.data, x->bytes);
    if (x->is_buffer)
        CHECK_CL(t, clEnqueueCopyBuffer(t->queue, from, to, 0, 0, x->bytes, HELD));
    else
        CHECK_CL(t, clEnqueueCopyImage(t->queue, from, to, corner, corner, x->box, HELD));
    own_event(t, x->event);
}

static void enqueue_fill(struct test *t, struct transfer *x)
{
    surface_new_pattern(t, x->object);
    x->event = fill_whole(t, x->object, AFTER(x->gate));
}

static void enqueue_map(struct test *t, struct transfer *x)
{
    cl_mem mem = x->object->mem;
    cl_int code = CL_SUCCESS;

    if (x->is_buffer)
        x->mapped =
            clEnqueueMapBuffer(t->queue, mem, CL_FALSE, CL_MAP_WRITE, 0, x->bytes, HELD, &code);
    else
        x->mapped = clEnqueueMapImage(t->queue, mem, CL_FALSE, CL_MAP_WRITE, corner, x->box,
                                      &x->row_pitch, NULL, HELD, &code);
    check_cl(t, code, x->is_buffer ? "clEnqueueMapBuffer" : "clEnqueueMapImage");
    own_event(t, x->event);
}

static void enqueue_unmap(struct test *t, struct transfer *x)
{
    size_t row = x->bytes / x->box[1];

    surface_new_pattern(t, x->object);
    for (size_t y = 0; y < x->box[1]; y++)
        memcpy((char *)x->mapped + y * x->row_pitch, x->object->content.data + y * row, row);
    CHECK_CL(t, clEnqueueUnmapMemObject(t->queue, x->object->mem, x->mapped, HELD));
    own_event(t, x->event);
}

/* The objects stay acquired after one that does not write, so the unmap ends the map before it. */
static const struct command {
    const char *name;
    void (*enqueue)(struct test *t, struct transfer *x);
    cl_command_type of_buffer, of_image;
    bool writes;
} commands[] = {
    {"a read", enqueue_read, CL_COMMAND_READ_BUFFER, CL_COMMAND_READ_IMAGE, false},
    {"a write", enqueue_write, CL_COMMAND_WRITE_BUFFER, CL_COMMAND_WRITE_IMAGE, true},
    {"a copy", enqueue_copy, CL_COMMAND_COPY_BUFFER, CL_COMMAND_COPY_IMAGE, true},
    {"a fill", enqueue_fill, CL_COMMAND_FILL_BUFFER, CL_COMMAND_FILL_IMAGE, true},
    {"a map", enqueue_map, CL_COMMAND_MAP_BUFFER, CL_COMMAND_MAP_IMAGE, false},
    {"an unmap", enqueue_unmap, CL_COMMAND_UNMAP_MEM_OBJECT, CL_COMMAND_UNMAP_MEM_OBJECT, true},
};

static void watch_release(struct test *t, struct object_set set, struct hold *hold)
{
    test_rule(t, "ACQ-09");
    cl_event released = release_after(t, set.surfaces, set.count, NO_WAIT);

    CHECK_CL(t, clFlush(t->queue));
    hold_linger(hold);
    expect_held(t, hold, event_status(t, released) == CL_COMPLETE, "the next release completes");
}

void held_transfer_run(struct test *t, void *state)
{
    struct object_set set = shared_set(t, t->variant, 2, SMALL_SIDE);
    struct surface *object = set.surfaces[0];
    struct transfer x = {object, set.surfaces[1], t->variant == KIND_BUFFER,
                         texels_bytes(&object->content),
                         .box = {object->size.width, object->size.height, 1}};
    const char *rule = x.is_buffer ? "BUF-06" : "TEX-14";
    double usual_seconds = warm_up(t, set);

    (void)state;
    x.host = test_alloc(t, x.bytes);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        test_rule(t, rule);
        test_step(t, "%s", commands[i].name);
        if (i == 0 || commands[i - 1].writes)
            hand_to_cl(t, set.surfaces, set.count);
        CHECK_CL(t, clFinish(t->queue));
        struct hold *hold = hold_new(t, usual_seconds);

        x.gate = hold->event;
        commands[i].enqueue(t, &x);
        CHECK_CL(t, clFlush(t->queue));
        /* A release may block until the hold has ended, so the transfer is looked at first. */
        if (commands[i].writes)
            test_sleep(hold->window);
        else
            hold_linger(hold);
        expect_held(t, hold, event_status(t, x.event) == CL_COMPLETE, "a transfer completes");
        if (commands[i].writes)
            watch_release(t, set, hold);
        hold_lift(t, hold);
        test_rule(t, rule);
        CHECK_CL(t, clFinish(t->queue));
        expect_event_type(t, x.event, x.is_buffer ? commands[i].of_buffer : commands[i].of_image);
        if (commands[i].writes)
            set_gl_check(t, set);
    }
}
