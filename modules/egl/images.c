/* Data through EGL images. */
#include "egl_tests.h"

static void destroy_image(void *image)
{
    eglDestroyImage(eglGetCurrentDisplay(), image);
}

static EGLenum egl_target(const struct target *target)
{
    if (target->bit == TARGET_CUBE)
        return EGL_GL_TEXTURE_CUBE_MAP_POSITIVE_X + target->gl_target -
               GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    return target->bit == TARGET_RENDERBUFFER ? EGL_GL_RENDERBUFFER : EGL_GL_TEXTURE_2D;
}

EGLImage egl_image_of(struct test *t, const struct surface *surface)
{
    const EGLAttrib keep_content[] = {EGL_IMAGE_PRESERVED, EGL_TRUE, EGL_NONE};
    EGLImage image =
        eglCreateImage(eglGetCurrentDisplay(), eglGetCurrentContext(), egl_target(surface->target),
                       (EGLClientBuffer)(uintptr_t)surface->name, keep_content);

    if (image == EGL_NO_IMAGE)
        test_skip(t, "EGL makes no image of such an object: error 0x%x", eglGetError());
    test_defer(t, destroy_image, image);
    glFinish();
    return image;
}

cl_mem create_from_egl(struct test *t, cl_context context, EGLDisplay display, EGLImage image,
                       cl_mem_flags flags, const cl_egl_image_properties_khr *properties,
                       cl_int *code)
{
    clCreateFromEGLImageKHR_fn create =
        (clCreateFromEGLImageKHR_fn)test_cl_function(t, "clCreateFromEGLImageKHR");

    return own_mem(t, create(context, display, image, flags, properties, code));
}

/* No format is required, and no flag but CL_MEM_READ_ONLY and CL_MEM_HOST_NO_ACCESS. */
static void import(struct test *t, struct surface *surface, EGLImage image, cl_mem_flags flags,
                   const cl_egl_image_properties_khr *properties)
{
    cl_int code = CL_SUCCESS;

    surface->from_egl = true;
    surface->access = flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE);
    surface->mem =
        create_from_egl(t, t->context, eglGetCurrentDisplay(), image, flags, properties, &code);
    if (code == CL_IMAGE_FORMAT_NOT_SUPPORTED)
        test_skip(t, "the driver takes no EGL images of this format");
    if (surface->access != CL_MEM_READ_ONLY &&
        (code == CL_INVALID_VALUE || code == CL_INVALID_OPERATION))
        test_skip(t, "the driver takes EGL images only for reading");
    check_cl(t, code, "clCreateFromEGLImageKHR");
    EXPECT(t, surface->mem, "clCreateFromEGLImageKHR gives NULL with CL_SUCCESS");
}

struct surface *plain_texture(struct test *t)
{
    struct surface *surface = gl_surface(
        t, (struct surface_desc){target_named("2d"), format_named("rgba8"), .size = {37, 19, 1}});

    gl_upload_new(t, surface);
    return surface;
}

struct surface *imported_texture(struct test *t)
{
    struct surface *surface = plain_texture(t);

    import(t, surface, egl_image_of(t, surface), CL_MEM_READ_ONLY, NULL);
    return surface;
}

static struct object_set import_shapes(struct test *t, struct shape_list shapes, cl_mem_flags even,
                                       cl_mem_flags odd)
{
    struct object_set set = set_new(t, shapes.count);

    for (size_t i = 0; i < shapes.count; i++) {
        struct surface *surface = filled_surface(t, shapes.sizes[i], i % 2);

        import(t, surface, egl_image_of(t, surface), i % 2 ? odd : even, NULL);
        set.surfaces[i] = surface;
    }
    return set;
}

static void check_in_cl(struct test *t, struct surface *const *surfaces, size_t count)
{
    hand_to_cl(t, surfaces, count);
    for (size_t i = 0; i < count; i++)
        kernel_check(t, surfaces[i]);
    hand_to_gl(t, surfaces, count);
    settle_checks(t);
}

static void read_rounds(struct test *t, struct shape_list shapes)
{
    struct object_set set = import_shapes(t, shapes, CL_MEM_READ_ONLY, CL_MEM_READ_ONLY);

    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        for (size_t i = 0; i < set.count && round > 0; i++)
            gl_upload_new(t, set.surfaces[i]);
        check_in_cl(t, set.surfaces, set.count);
    }
}

void read_run(struct test *t, void *state)
{
    (void)state;
    read_rounds(t, target_shapes(t));
}

void large_run(struct test *t, void *state)
{
    (void)state;
    read_rounds(t, test_shapes(t, "2d_large", t->target));
}

void transfer_run(struct test *t, void *state)
{
    struct shape_list first = {target_shapes(t).sizes, 1};
    struct surface *image = import_shapes(t, first, CL_MEM_READ_ONLY, CL_MEM_READ_ONLY).surfaces[0];
    cl_image_format format = reported_format(t, image);

    (void)state;
    /* No table binds an EGL image's format. */
    if (!format_maps_to(t->format, format))
        test_skip(t, "the driver gives the image the format %s", cl_image_format_name(format));
    read_by_commands(t, image);
}

void write_run(struct test *t, void *state)
{
    (void)state;
    skip_unless_writable(t);
    struct object_set set =
        import_shapes(t, target_shapes(t), CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE);

    for (size_t round = 0; round < test_count(t, "rounds"); round++) {
        test_step(t, "round %zu", round + 1);
        hand_to_cl(t, set.surfaces, set.count);
        set_each(t, set, kernel_write_new);
        hand_to_gl(t, set.surfaces, set.count);
        set_each(t, set, gl_check);
    }
}

void flags_run(struct test *t, void *state)
{
    static const cl_egl_image_properties_khr empty[] = {0};
    static const cl_mem_flags required[] = {CL_MEM_READ_ONLY,
                                            CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        struct surface *surface = plain_texture(t);

        test_step(t, "flags 0x%x", (unsigned)required[i]);
        import(t, surface, egl_image_of(t, surface), required[i], empty);
        check_in_cl(t, &surface, 1);
    }
}

void lifetime_run(struct test *t, void *state)
{
    struct surface *surface = plain_texture(t);
    EGLImage image = egl_image_of(t, surface);

    (void)state;
    import(t, surface, image, CL_MEM_READ_ONLY, NULL);
    test_step(t, "after eglDestroyImage");
    test_release(t, image);
    gl_upload_new(t, surface);
    check_in_cl(t, &surface, 1);

    /* New textures take the memory, if it was given up. */
    test_step(t, "after the texture was deleted too");
    test_release(t, surface);
    for (int i = 0; i < 4; i++)
        plain_texture(t);
    check_in_cl(t, &surface, 1);
}
