/* A frame loop: GL draws, a kernel applies a sepia filter, GL presents. */
#include "perf.h"

#include "common/events.h"

/* Only in a run of frames can a driver overlap one with the next. */
#define FRAMES_PER_RUN 8

/* The scene repeats after this many. */
#define SCENE_FRAMES 256

enum mode {
    MODE_FINISH,  /* glFinish; clFinish */
    MODE_EVENT,   /* glFinish; clWaitForEvents */
    MODE_FENCE,   /* the acquire waits for a fence's event; clWaitForEvents */
    MODE_IMPLICIT /* neither side waits */
};

struct loop {
    struct surface *scene, *filtered, *screen;
    GLuint draw, present;
    cl_kernel sepia;
    int frame;
};

static struct surface *new_texture(struct test *t, struct extent size)
{
    return gl_surface(
        t, (struct surface_desc){target_named("2d"), format_named("rgba8"), .size = size});
}

static struct loop make_loop(struct test *t, const char *size_key)
{
    struct extent size = test_shapes(t, size_key, target_named("2d")).sizes[0];
    struct loop loop = {new_texture(t, size),
                        new_texture(t, size),
                        new_texture(t, size),
                        load_gl_program(t, "cover.vert", "frame_scene.frag", NULL),
                        load_gl_program(t, "cover.vert", "frame_present.frag", NULL),
                        .sepia = load_kernel(t, "sepia.cl", NULL, "sepia")};

    share_surface(t, loop.scene, CL_MEM_READ_ONLY);
    share_surface(t, loop.filtered, CL_MEM_WRITE_ONLY);
    return loop;
}

static void draw_scene(struct test *t, struct loop *loop)
{
    struct extent size = loop->scene->size;

    loop->frame = (loop->frame + 1) % SCENE_FRAMES;
    gl_begin_drawing(t, loop->scene, 0);
    glUseProgram(loop->draw);
    glUniform1i(glGetUniformLocation(loop->draw, "frame"), loop->frame);
    glUniform2i(glGetUniformLocation(loop->draw, "centre"), (GLint)size.width / 2,
                (GLint)size.height / 2);
    gl_cover_viewport();
    gl_end_drawing(t);
}

static void apply_filter(struct test *t, const struct loop *loop, enum mode mode)
{
    struct surface *both[] = {loop->scene, loop->filtered};

    if (mode == MODE_FENCE) {
        GLsync fence = gl_fence(t);

        glFlush();
        cl_event drawn = event_from_fence(t, fence);

        acquire_after(t, both, 2, AFTER(drawn));
    } else {
        (mode == MODE_IMPLICIT ? acquire_surfaces : hand_to_cl)(t, both, 2);
    }
    LAUNCH(t, loop->sepia, loop->scene->size, ARG(loop->scene->mem), ARG(loop->filtered->mem));
    if (mode == MODE_EVENT || mode == MODE_FENCE) {
        cl_event released = release_after(t, both, 2, NO_WAIT);

        CHECK_CL(t, clWaitForEvents(1, &released));
    } else {
        (mode == MODE_IMPLICIT ? release_surfaces : hand_to_gl)(t, both, 2);
    }
}

static void draw_filtered(const struct loop *loop)
{
    glUseProgram(loop->present);
    glBindTexture(GL_TEXTURE_2D, loop->filtered->name);
    gl_cover_viewport();
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void make_frame(struct test *t, struct loop *loop, enum mode mode)
{
    draw_scene(t, loop);
    apply_filter(t, loop, mode);
    gl_begin_drawing(t, loop->screen, 0);
    draw_filtered(loop);
    gl_end_drawing(t);
}

/* As frame_scene.frag and sepia.cl. */
static void compute_texel(const struct loop *loop, size_t index, union value *texel)
{
    static const float sepia[3][3] = {
        {0.393F, 0.769F, 0.189F}, {0.349F, 0.686F, 0.168F}, {0.272F, 0.534F, 0.131F}};
    struct extent size = loop->scene->size;
    int x = (int)(index % size.width), y = (int)(index / size.width);
    int dx = x - (int)size.width / 2, dy = y - (int)size.height / 2;
    int red = ((dx * dx + dy * dy) / 256 + 253 * loop->frame) & 255;
    int green = (((x + loop->frame) ^ y) & 64) + (y & 127), blue = (x + 2 * loop->frame) & 255;

    for (size_t c = 0; c < 3; c++)
        texel[c].f =
            (sepia[c][0] * (float)red + sepia[c][1] * (float)green + sepia[c][2] * (float)blue) /
            255;
    texel[3].f = 1;
}

static void verify_screen(struct test *t, const struct loop *loop)
{
    size_t texels = extent_volume(loop->screen->size);
    union value *expected = test_alloc(t, 4 * texels * sizeof *expected);

    for (size_t i = 0; i < texels; i++)
        compute_texel(loop, i, expected + 4 * i);
    gl_download(t, loop->screen);
    expect_written_values(t, &loop->screen->content, expected, "the presented frame");
}

static void run_frames(struct test *t, struct loop *loop, enum mode mode)
{
    test_rule(t, mode == MODE_IMPLICIT ? "SYNC-05" : mode == MODE_FENCE ? "EVENT-01" : "SYNC-02");
    for (int i = 0; i < FRAMES_PER_RUN; i++)
        make_frame(t, loop, mode);
    glFinish();
}

#define DEFINE_RUN(function, mode)                                                                 \
    static void function(struct test *t, void *loop)                                               \
    {                                                                                              \
        run_frames(t, loop, mode);                                                                 \
    }

DEFINE_RUN(run_with_finish, MODE_FINISH)
DEFINE_RUN(run_with_event, MODE_EVENT)
DEFINE_RUN(run_with_fence, MODE_FENCE)
DEFINE_RUN(run_implicit, MODE_IMPLICIT)

/* In the order of the modes. Those from the fence on need cl_khr_gl_event. */
static const struct probe probes[] = {
    {"glFinish, clFinish", .run = run_with_finish},
    {"glFinish, release event", .run = run_with_event},
    {"fence, release event", .run = run_with_fence},
    {"implicit", .run = run_implicit},
};

static enum mode best_mode(struct test *t)
{
    return test_has_cl_extension(t, "cl_khr_gl_event") ? MODE_IMPLICIT : MODE_EVENT;
}

static void time_modes(struct test *t, struct loop *loop)
{
    size_t count = best_mode(t) + 1;

    time_probes(t, (struct timing){probes, count, loop, size_name(t, loop->scene->size),
                                   .repeats = FRAMES_PER_RUN});
    for (size_t i = 0; i < count; i++) {
        probes[i].run(t, loop);
        verify_screen(t, loop);
    }
}

void sync_run(struct test *t, void *state)
{
    struct loop loop = make_loop(t, "perf_sync");

    (void)state;
    time_modes(t, &loop);
}

/* Apart from the timed frames, which a window would hold to the display's rate. */
static void show_frames(struct test *t, struct loop *loop)
{
    double end = test_seconds() + (double)test_count(t, "window_seconds");

    while (test_seconds() < end) {
        uint64_t mark = test_mark(t);

        test_allow_time(t, 0);
        make_frame(t, loop, best_mode(t));
        gl_begin_window(t, loop->screen->size);
        draw_filtered(loop);
        gl_end_window(t);
        if (loop->frame % 32 == 0)
            verify_screen(t, loop);
        test_unwind(t, mark);
    }
}

void frames_run(struct test *t, void *state)
{
    struct loop loop = make_loop(t, "perf_frames");

    (void)state;
    time_modes(t, &loop);
    if (test_wants_window(t))
        show_frames(t, &loop);
}
