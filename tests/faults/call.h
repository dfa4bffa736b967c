/* A call on its way through the layer: the chosen row sees it, and may change it, at each stage. */
#ifndef FAULTS_CALL_H
#define FAULTS_CALL_H

#define CL_TARGET_OPENCL_VERSION 300
#define GL_GLEXT_PROTOTYPES

#include <CL/cl_layer.h>
#include <GL/gl.h>
#include <glib.h>
#include <stdbool.h>

/* clang-format off */
enum entry {
    INSTALL, /* the layer is being loaded */
    PLATFORM_INFO, DEVICE_INFO, FIND_FUNCTION, LIST_FORMATS,
    CREATE_CONTEXT, CONTEXT_FROM_TYPE, CONTEXT_INFO, GL_CONTEXT_INFO, FREE_CONTEXT,
    CREATE_QUEUE, FREE_QUEUE,
    SHARE_BUFFER, SHARE_TEXTURE, SHARE_RENDERBUFFER, SHARE_EGL,
    CREATE_BUFFER, CREATE_SUB_BUFFER, CREATE_IMAGE, RETAIN_MEM, FREE_MEM, SET_DESTRUCTOR,
    MEM_INFO, IMAGE_INFO, GL_OBJECT_INFO, GL_TEXTURE_INFO,
    ACQUIRE, RELEASE, ACQUIRE_EGL, RELEASE_EGL,
    GL_FENCE, EGL_FENCE, EVENT_INFO, WAIT, SET_CALLBACK, FINISH, MARKER, BARRIER,
    PROFILING_INFO, RETAIN_EVENT, FREE_EVENT,
    SOURCE, BUILD, WORK_GROUP_INFO, SET_ARGUMENT, RUN_KERNEL, RUN_TASK,
    UNMAP, MIGRATE,
    READ, WRITE, COPY, FILL, MAP, READ_RECT, WRITE_RECT, COPY_RECT, TO_BUFFER, FROM_BUFFER,
};
/* clang-format on */

#define CREATE_ANY_CONTEXT CREATE_CONTEXT, CONTEXT_FROM_TYPE
#define SHARE_IMAGE SHARE_TEXTURE, SHARE_RENDERBUFFER
#define SHARE SHARE_BUFFER, SHARE_IMAGE
#define HAND_OVER ACQUIRE, RELEASE
#define HAND_OVER_EGL ACQUIRE_EGL, RELEASE_EGL
#define TRANSFER                                                                                   \
    READ, WRITE, COPY, FILL, MAP, READ_RECT, WRITE_RECT, COPY_RECT, TO_BUFFER, FROM_BUFFER

enum stage {
    STAGE_BEFORE,
    STAGE_TO_GL, /* once for each shared object, before a release is passed on */
    STAGE_TO_CL, /* likewise, after an acquire has been */
    STAGE_AFTER,
};

/* A shared memory object. */
struct object {
    cl_mem handle; /* the program's */
    cl_mem shared; /* the driver's: the same, unless the program was given a stand-in */
    gint references;
    enum entry origin;
    cl_context context;
    GThread *thread; /* that shared it */
    cl_mem_flags flags;
    GLenum target;
    GLint level;
    GLuint name;
    void *egl_display, *egl_image;

    cl_mem_object_type type;
    cl_channel_order order;
    cl_channel_type channel_type;
    GLint samples;
    size_t width, height, depth; /* layers are the last axis; a buffer is one row of bytes */
    size_t texel, bytes;

    unsigned cycle; /* acquires so far */
    bool acquired;
    cl_command_queue queue; /* of the last acquire */
    GBytes *held;           /* its contents after the last hand-over */
    GBytes *sent[2];        /* what the last acquire and release should have carried */
    size_t notes[2];        /* for the chosen row to use as it likes */
};

/* Each entry point fills in the fields that it has arguments for, and passes those fields on. */
struct call {
    enum entry entry;
    enum stage stage;
    unsigned number; /* of this entry point's calls in the process, from 1 */
    gint64 began;
    cl_int status;
    bool answered;      /* the driver is not to be called */
    void *result;       /* what the call creates */
    cl_int *status_out; /* of a call that shares an object */
    GPtrArray *scratch;
    cl_icd_dispatch *table;

    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    const cl_context_properties *properties;
    cl_bitfield flags;
    const char *text; /* a function's name, a program's source, or build options */

    cl_mem mem, other;     /* a copy has two */
    struct object *object; /* never NULL: all zero for an object that is not shared */
    GLenum target;
    GLint level;
    GLuint name;
    bool deprecated;         /* through an entry point of OpenCL 1.1 */
    void *display, *foreign; /* the EGLImage or the sync object */
    const cl_image_format *format;
    const void *colour; /* of a fill */
    cl_kernel kernel;

    cl_uint param;
    size_t capacity;
    void *value;
    size_t *size_out;
    cl_gl_object_type *type_out;
    GLuint *name_out;

    cl_uint count, index;
    const cl_mem *list;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event event, *event_out;
    cl_event gate;   /* that the layer added to the wait list */
    bool without_gl; /* pass an acquire or release on from a thread that has no GL context */

    bool blocking;
    size_t offset, size, row_pitch, slice_pitch, *row_pitch_out, *slice_pitch_out;
    const size_t *origin, *region;
};

/* The layer or driver beneath. */
extern cl_icd_dispatch next;

/* Shows the call to the row. Gives whether the driver is still to be called. */
bool call_begin(struct call *c);
void call_stage(struct call *c, enum stage stage);
cl_int call_end(struct call *c);
void *call_end_created(struct call *c, cl_int *status_out);

/* Hands the call memory that it frees when it ends. */
void *call_keep(struct call *c, void *memory);

#define PASS(c, function, ...)                                                                     \
    ((void)(call_begin(&(c)) && ((c).status = next.function(__VA_ARGS__))), call_end(&(c)))
#define PASS_CREATE(c, status_out, function, ...)                                                  \
    ((void)(call_begin(&(c)) && ((c).result = next.function(__VA_ARGS__, &(c).status))),           \
     call_end_created(&(c), status_out))

#define QUERY_PARAMETERS cl_uint param, size_t capacity, void *value, size_t *size_out
#define QUERY_FIELDS .param = param, .capacity = capacity, .value = value, .size_out = size_out
#define QUERY_OF(c) (c).param, (c).capacity, (c).value, (c).size_out

#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *waits, cl_event *event_out
#define WAIT_FIELDS .queue = queue, .wait_count = wait_count, .waits = waits, .event_out = event_out
#define WAITS_OF(c) (c).wait_count, (c).waits, (c).event_out

#define ONE_OF(value, ...)                                                                         \
    one_of((gint64)(value), (const gint64[]){__VA_ARGS__},                                         \
           G_N_ELEMENTS(((const gint64[]){__VA_ARGS__})))
bool one_of(gint64 value, const gint64 *choices, size_t count);

/* What the layer remembers about handles, by kind. Safe from any thread. */
enum memo {
    MEMO_OBJECT,
    MEMO_ARGUMENTS,
    MEMO_SYNC,
    MEMO_ROW, /* for the chosen row to use as it likes */
    MEMO_COUNT
};
void memo_set(enum memo kind, const void *handle, void *value);
void *memo_get(enum memo kind, const void *handle);

struct object *object_find(cl_mem handle);
struct object *object_add(const struct call *share);
void object_release(struct object *object);

/* Where a row may keep the last object that was shared under this one's GL name. */
struct object *last_share(const struct object *o);

void install_context_calls(cl_icd_dispatch *table);
void install_memory_calls(cl_icd_dispatch *table);
void install_sync_calls(cl_icd_dispatch *table);
void install_kernel_calls(cl_icd_dispatch *table);
void install_transfer_calls(cl_icd_dispatch *table);

#endif
