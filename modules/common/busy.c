#include "common/busy.h"

#include <math.h>

/* One tile: a software renderer then leaves its other threads to the consumer. */
#define CANVAS_SIDE 64

/* llvmpipe ends a shader's loops after 65,535 turns. */
#define STEPS_PER_DRAW 60000
#define FEWEST_STEPS 16
#define MOST_STEPS 2e9
#define MOST_DOUBLINGS 4
#define LONGEST_PROBE_SECONDS 0.2

/* The best speed that this worker has seen. Other load only ever makes a device look slower. */
struct pace {
    void (*finish)(struct test *t);
    double steps_per_second;
};

static void issue_draws(struct test *t, const struct busy *busy, double steps)
{
    GLuint program = load_gl_program(t, "cover.vert", "busy.frag", NULL);
    unsigned draws = (unsigned)ceil(steps / STEPS_PER_DRAW);

    canvas_bind(busy->canvas);
    glUseProgram(program);
    glUniform1ui(glGetUniformLocation(program, "steps"), (GLuint)(steps / draws));
    for (unsigned i = 0; i < draws; i++)
        gl_cover_viewport();
    glUseProgram(0);
    canvas_unbind();
}

static void issue_kernel(struct test *t, const struct busy *busy, double steps)
{
    cl_uint count = (cl_uint)steps;

    LAUNCH(t, load_kernel(t, "busy.cl", NULL, "stay_busy"), ((struct extent){1, 1, 1}),
           ARG(busy->sink), ARG(count));
}

static void finish_gl(struct test *t)
{
    glFinish();
    setup_gl(t, "timing a draw");
}

static void finish_cl(struct test *t)
{
    SETUP_CL(t, clFinish(t->queue));
}

static double probe(struct test *t, const struct busy *busy, struct pace *pace, double steps)
{
    double start = test_seconds();

    busy->issue(t, busy, steps);
    pace->finish(t);
    double seconds = fmax(test_seconds() - start, 1e-6);

    pace->steps_per_second = fmax(pace->steps_per_second, steps / seconds);
    return seconds;
}

/* A probe says something of the device only if it takes well longer than an empty one, which on a
 * crowded device spends its time waiting for a turn. */
static struct busy *calibrate(struct test *t, struct busy fields, struct pace *pace)
{
    struct busy *busy = test_alloc(t, sizeof *busy);
    unsigned wanted = pace->steps_per_second > 0 ? 1 : 3;

    *busy = fields;
    busy->seconds = (double)test_count(t, "busy_ms") / 1000;
    double first = probe(t, busy, pace, 1); /* it may have compiled something */
    double idle = fmin(first, probe(t, busy, pace, 1));
    double telling = fmin(busy->seconds / 8 + 2 * idle, LONGEST_PROBE_SECONDS);
    double steps = fmax(FEWEST_STEPS, pace->steps_per_second * busy->seconds / 5);

    while (wanted > 0 && steps < MOST_STEPS) {
        if (probe(t, busy, pace, steps) >= telling)
            wanted--;
        else
            steps *= 2;
    }
    busy->steps = fmax(pace->steps_per_second * busy->seconds, FEWEST_STEPS);
    return busy;
}

struct busy *busy_gl(struct test *t)
{
    static struct pace pace = {finish_gl, 0};
    struct canvas *canvas = canvas_new(t, CANVAS_SIDE, CANVAS_SIDE);

    return calibrate(t, (struct busy){.issue = issue_draws, .canvas = canvas}, &pace);
}

struct busy *busy_cl(struct test *t)
{
    static struct pace pace = {finish_cl, 0};
    cl_mem sink = cl_plain_buffer(t, sizeof(cl_uint), NULL);

    return calibrate(t, (struct busy){.issue = issue_kernel, .sink = sink}, &pace);
}

void busy_start(struct test *t, struct busy *busy)
{
    busy->started = test_seconds();
    busy->issue(t, busy, fmin(busy->steps, MOST_STEPS));
}

bool busy_lengthen(struct busy *busy)
{
    if (test_seconds() - busy->started > busy->seconds / 2 || busy->doublings == MOST_DOUBLINGS)
        return false;
    busy->doublings++;
    busy->steps *= 2;
    return true;
}
