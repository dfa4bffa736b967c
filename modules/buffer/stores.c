/* The ways to make a store. GL drivers place it in other memory for each. */
#include "buffer_tests.h"

const char *const usage_names[] = {"stream_draw",  "stream_read", "stream_copy",  "static_draw",
                                   "static_read",  "static_copy", "dynamic_draw", "dynamic_read",
                                   "dynamic_copy", NULL};
static const GLenum usages[] = {GL_STREAM_DRAW,  GL_STREAM_READ,  GL_STREAM_COPY,
                                GL_STATIC_DRAW,  GL_STATIC_READ,  GL_STATIC_COPY,
                                GL_DYNAMIC_DRAW, GL_DYNAMIC_READ, GL_DYNAMIC_COPY};

/* The name, the binding point, the extension that adds it to OpenGL 3.3, and the first OpenGL ES
 * that has it. */
#define BINDINGS(ROW)                                                                              \
    ROW("array", GL_ARRAY_BUFFER, NULL, 30)                                                        \
    ROW("element_array", GL_ELEMENT_ARRAY_BUFFER, NULL, 30)                                        \
    ROW("copy_read", GL_COPY_READ_BUFFER, NULL, 30)                                                \
    ROW("copy_write", GL_COPY_WRITE_BUFFER, NULL, 30)                                              \
    ROW("pixel_pack", GL_PIXEL_PACK_BUFFER, NULL, 30)                                              \
    ROW("pixel_unpack", GL_PIXEL_UNPACK_BUFFER, NULL, 30)                                          \
    ROW("uniform", GL_UNIFORM_BUFFER, NULL, 30)                                                    \
    ROW("transform_feedback", GL_TRANSFORM_FEEDBACK_BUFFER, NULL, 30)                              \
    ROW("texture", GL_TEXTURE_BUFFER, NULL, 32)                                                    \
    ROW("draw_indirect", GL_DRAW_INDIRECT_BUFFER, "GL_ARB_draw_indirect", 31)                      \
    ROW("atomic_counter", GL_ATOMIC_COUNTER_BUFFER, "GL_ARB_shader_atomic_counters", 31)           \
    ROW("dispatch_indirect", GL_DISPATCH_INDIRECT_BUFFER, "GL_ARB_compute_shader", 31)             \
    ROW("shader_storage", GL_SHADER_STORAGE_BUFFER, "GL_ARB_shader_storage_buffer_object", 31)     \
    ROW("query", GL_QUERY_BUFFER, "GL_ARB_query_buffer_object", 0)                                 \
    ROW("parameter", GL_PARAMETER_BUFFER, "GL_ARB_indirect_parameters", 0)
#define BINDING_NAME(name, point, extension, es) name,
#define BINDING_ROW(name, point, extension, es) {point, extension, es},

const char *const binding_names[] = {BINDINGS(BINDING_NAME) NULL};
static const struct binding {
    GLenum point;
    const char *extension;
    int es;
} bindings[] = {BINDINGS(BINDING_ROW)};

const char *const storage_names[] = {"fixed", "dynamic", "mappable", "persistent", "client", NULL};
static const GLbitfield storage_flags[] = {
    0, GL_DYNAMIC_STORAGE_BIT, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT,
    GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT,
    GL_CLIENT_STORAGE_BIT};

struct store {
    GLenum point;
    GLenum usage; /* 0 for glBufferStorage */
    GLbitfield flags;
    bool stays_bound;
};

/* By extension, since a driver may give exactly the version of OpenGL that was asked for. */
void require_gl_feature(struct test *t, const char *extension, int es)
{
    int version = test_gl_version(t);

    if (test_gl_is_es(t) && (es == 0 || version < es))
        test_skip(t, "OpenGL ES %d.%d has no such feature", version / 10, version % 10);
    if (!test_gl_is_es(t) && extension && !test_has_gl_extension(t, extension))
        test_skip(t, "GL does not list %s", extension);
}

/* A new object, since the first binding of a name can decide where its store goes. */
static void remake(struct test *t, struct surface *buffer, struct store store)
{
    GLsizeiptr bytes = (GLsizeiptr)buffer->size.width;

    glDeleteBuffers(1, &buffer->buffer);
    glGenBuffers(1, &buffer->buffer);
    buffer->name = buffer->buffer;
    buffer->immutable = !store.usage;
    surface_new_pattern(t, buffer);
    glBindBuffer(store.point, buffer->buffer);
    if (store.usage)
        glBufferData(store.point, bytes, buffer->content.data, store.usage);
    else
        glBufferStorage(store.point, bytes, buffer->content.data, store.flags);
    glBindBuffer(store.point, 0);
    setup_gl(t, "making a buffer");
}

static void pass_store(struct test *t, struct surface *buffer, struct store store)
{
    GLuint bound = store.stays_bound ? buffer->buffer : 0;

    glBindBuffer(store.point, bound);
    set_share(t, (struct object_set){&buffer, 1}, CL_MEM_READ_WRITE);
    for (size_t round = 0; round < 2; round++) {
        test_step(t, "round %zu", round + 1);
        glBindBuffer(store.point, bound);
        test_rule_narrow(t, "BUF-01");
        hand_to_cl(t, &buffer, 1);
        set_check_and_rewrite(t, (struct object_set){&buffer, 1});
        test_rule_narrow(t, "BUF-02");
        hand_to_gl(t, &buffer, 1);
        glBindBuffer(store.point, 0);
        gl_check(t, buffer);
        /* A copy is the one way into every kind of store. */
        gl_store_by_copy(t, buffer);
    }
}

static void pass_stores(struct test *t, struct store store)
{
    struct object_set set = sized_buffers(t, "buffer_stores");

    for (size_t i = 0; i < set.count; i++) {
        remake(t, set.surfaces[i], store);
        pass_store(t, set.surfaces[i], store);
    }
}

void usage_run(struct test *t, void *state)
{
    (void)state;
    pass_stores(t, (struct store){.point = GL_ARRAY_BUFFER, .usage = usages[t->variant]});
}

void binding_run(struct test *t, void *state)
{
    const struct binding *binding = &bindings[t->variant];

    (void)state;
    require_gl_feature(t, binding->extension, binding->es);
    /* For its vertex array, of which the element array binding is a part. */
    canvas_bind(canvas_new(t, 1, 1));
    pass_stores(
        t, (struct store){.point = binding->point, .usage = GL_STATIC_DRAW, .stays_bound = true});
}

void storage_run(struct test *t, void *state)
{
    (void)state;
    pass_stores(t, (struct store){.point = GL_ARRAY_BUFFER, .flags = storage_flags[t->variant]});
}
