/* A kernel copies one GL texture to another: through sharing, and through the host as a program
 * without sharing would. The same kernel on plain images is what sharing would cost if it were
 * free.
 */
#include "perf.h"

struct copy {
    struct surface *from, *to;
    cl_mem plain[2];
    GLuint pixel_buffer; /* drivers move data fastest through their own memory */
    size_t bytes;
};

static void launch_copy(struct test *t, const struct copy *c, cl_mem from, cl_mem to)
{
    enum encoding encoding = t->format->encoding;
    struct extent size = c->from->size;
    cl_int4 origin = {.s = {0}}, extent = {.s = {(cl_int)size.width, (cl_int)size.height, 1}};
    cl_int kind = encoding == ENCODING_SINT ? 1 : encoding == ENCODING_UINT ? 2 : 0;

    LAUNCH(t, load_kernel(t, "image_access.cl image.cl", NULL, "copy_2d"), size, ARG(from), ARG(to),
           ARG(origin), ARG(extent), ARG(kind));
}

/* A driver that copies may know when GL has left a texture alone. */
static void touch_source(struct test *t, void *subject)
{
    const struct copy *c = subject;

    glBindTexture(GL_TEXTURE_2D, c->from->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, t->format->gl_format, t->format->gl_type,
                    c->from->content.data);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFinish();
}

static void copy_plain(struct test *t, void *subject)
{
    const struct copy *c = subject;

    launch_copy(t, c, c->plain[0], c->plain[1]);
    SETUP_CL(t, clFinish(t->queue));
}

static void copy_shared(struct test *t, void *subject)
{
    const struct copy *c = subject;
    struct surface *both[] = {c->from, c->to};

    hand_to_cl(t, both, 2);
    launch_copy(t, c, c->from->mem, c->to->mem);
    hand_to_gl(t, both, 2);
    glFinish();
}

static void *map_pixels(struct test *t, const struct copy *c, GLenum binding)
{
    void *pixels =
        glMapBufferRange(binding, 0, (GLsizeiptr)c->bytes, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);

    if (!pixels)
        test_broken(t, "GL cannot map a pixel buffer of %zu bytes", c->bytes);
    return pixels;
}

static void copy_through_host(struct test *t, void *subject)
{
    const struct copy *c = subject;
    const size_t origin[3] = {0}, region[3] = {c->from->size.width, c->from->size.height, 1};

    glBindBuffer(GL_PIXEL_PACK_BUFFER, c->pixel_buffer);
    glBindTexture(GL_TEXTURE_2D, c->from->name);
    glGetTexImage(GL_TEXTURE_2D, 0, t->format->gl_format, t->format->gl_type, NULL);
    void *pixels = map_pixels(t, c, GL_PIXEL_PACK_BUFFER);

    SETUP_CL(t, clEnqueueWriteImage(t->queue, c->plain[0], CL_TRUE, origin, region, 0, 0, pixels, 0,
                                    NULL, NULL));
    launch_copy(t, c, c->plain[0], c->plain[1]);
    SETUP_CL(t, clEnqueueReadImage(t->queue, c->plain[1], CL_TRUE, origin, region, 0, 0, pixels, 0,
                                   NULL, NULL));
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, c->pixel_buffer);
    glBindTexture(GL_TEXTURE_2D, c->to->name);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)region[0], (GLsizei)region[1],
                    t->format->gl_format, t->format->gl_type, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFinish();
}

static const struct probe probes[] = {
    {"through the host", touch_source, copy_through_host},
    {"shared", touch_source, copy_shared},
    {"kernel alone", NULL, copy_plain},
};

static struct surface *shared_texture(struct test *t, struct extent size, cl_mem_flags access)
{
    struct surface *surface =
        gl_surface(t, (struct surface_desc){target_named("2d"), t->format, .size = size});

    share_surface(t, surface, access);
    return surface;
}

static cl_mem plain_image(struct test *t, struct extent size)
{
    cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, .image_width = size.width,
                          .image_height = size.height};
    cl_int code = CL_SUCCESS;
    cl_mem image = clCreateImage(t->context, CL_MEM_READ_WRITE, &t->format->cl, &desc, NULL, &code);

    setup_cl(t, code, "clCreateImage");
    return own_mem(t, image);
}

static void verify(struct test *t, struct copy *c, const struct probe *probe)
{
    gl_poison(t, c->to);
    probe->run(t, c);
    texels_copy(&c->to->content, (struct position){0}, &c->from->content,
                (struct region){.size = c->from->size});
    gl_check(t, c->to);
    settle_checks(t);
}

static void measure_size(struct test *t, struct extent size)
{
    struct copy c = {shared_texture(t, size, CL_MEM_READ_ONLY),
                     shared_texture(t, size, CL_MEM_WRITE_ONLY),
                     {plain_image(t, size), plain_image(t, size)},
                     .bytes = extent_volume(size) * format_texel_bytes(t->format)};

    c.pixel_buffer = gl_buffer(t, c.bytes)->name;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, c.pixel_buffer);
    glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)c.bytes, NULL, GL_STREAM_READ);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl_upload_new(t, c.from);
    test_rule_disputed(t, "SYNC-02"); /* the way through the host shares nothing */
    verify(t, &c, &probes[0]);
    test_rule(t, "SYNC-02");
    verify(t, &c, &probes[1]);
    time_probes(
        t, (struct timing){probes, COUNT_OF(probes), &c, size_name(t, size), .bytes = c.bytes});
    setup_gl(t, "copying through the host");
}

void bandwidth_run(struct test *t, void *state)
{
    struct shape_list shapes = test_shapes(t, "perf_bandwidth", target_named("2d"));
    const char *reason = why_unwritable(t, target_named("2d"), t->format);

    (void)state;
    if (reason)
        test_skip(t, "%s", reason);
    for (size_t i = 0; i < shapes.count; i++) {
        uint64_t mark = test_mark(t);

        measure_size(t, shapes.sizes[i]);
        test_unwind(t, mark);
    }
}
