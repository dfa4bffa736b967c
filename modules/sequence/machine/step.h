/* The language of sequences: steps, their text, and which of them are lawful. */
#ifndef SEQUENCE_STEP_H
#define SEQUENCE_STEP_H

/* A standalone file brings its own declarations of both APIs. */
#ifndef SEQUENCE_PRELUDE_H
#include <clgltst/api.h>
#endif

#define MOST_OBJECTS 6
#define MOST_STEPS 4096
#define MOST_TEXELS (1U << 20)
#define STEP_TEXT_SIZE 128

/* clang-format off */
enum op {
    OP_CREATE, OP_RESIZE, OP_DELETE,
    OP_UPLOAD, OP_CLEAR, OP_DRAW, OP_GL_MAP, OP_GL_READ, OP_SAMPLE,
    OP_SHARE, OP_UNSHARE, OP_ACQUIRE, OP_RELEASE,
    OP_KERNEL_READ, OP_KERNEL_WRITE, OP_KERNEL_COPY,
    OP_READ, OP_WRITE, OP_FILL, OP_MAP_READ, OP_MAP_WRITE, OP_COPY,
    OP_FENCE, OP_QUEUE, OP_GL_CONTEXT, OP_CL_CONTEXT,
    OP_COUNT
};

enum kind {
    KIND_BUFFER, KIND_2D, KIND_RENDERBUFFER, KIND_RECTANGLE, KIND_CUBE_FACE,
    KIND_1D, KIND_1D_ARRAY, KIND_2D_ARRAY, KIND_3D, KIND_BUFFER_TEXTURE,
    KIND_COUNT
};

enum access { ACCESS_READ_WRITE, ACCESS_READ_ONLY, ACCESS_WRITE_ONLY, ACCESS_COUNT };
enum sync { SYNC_FINISH, SYNC_EVENT, SYNC_IMPLICIT, SYNC_COUNT };
enum { LAYOUT_RGBA8, LAYOUT_BYTES, LAYOUT_COUNT = 10 };
/* clang-format on */

/* An array's layers are its last axis. A plain buffer is one row of bytes. */
struct box {
    unsigned at[3], size[3];
};

struct step {
    enum op op;
    unsigned count;
    unsigned char objects[MOST_OBJECTS]; /* a copy goes from the first to the second */
    unsigned kind, layout, access, sync;
    unsigned index; /* of a queue or a context */
    unsigned data;  /* the key of the pattern that is written */
    struct box box; /* of size 0 for the whole object; for create and resize, the new size */
};

enum trait {
    HAS_KIND = 1 << 0,
    HAS_LAYOUT = 1 << 1,
    HAS_SIZE = 1 << 2,
    HAS_ORIGIN = 1 << 3,
    HAS_DATA = 1 << 4,
    HAS_ACCESS = 1 << 5,
    HAS_SYNC = 1 << 6,
    HAS_INDEX = 1 << 7,
    IN_GL = 1 << 8,  /* its object must not be acquired */
    IN_CL = 1 << 9,  /* its objects must be */
    READS = 1 << 10, /* the first object */
    WRITES = 1 << 11 /* the last */
};

struct op_info {
    const char *name;
    unsigned objects; /* MOST_OBJECTS for a list of any length */
    unsigned traits;
    unsigned kinds; /* a bit for each that it applies to */
};

struct kind_info {
    const char *name;
    GLenum target, binding;
    const char *shape;   /* in the names of its kernels */
    const char *sampler; /* in its GLSL type */
    const char *rule;
    unsigned limit[3]; /* what every driver allows */
};

/* A format whose test values pass through both APIs unchanged. */
struct layout_info {
    const char *name;
    GLenum internal, format, type;
    unsigned channels, channel_bytes;
    cl_image_format cl;
};

extern const struct op_info op_infos[OP_COUNT];
extern const struct kind_info kind_infos[KIND_COUNT];
extern const struct layout_info layout_infos[LAYOUT_COUNT];

bool layout_is_integer(unsigned layout);
bool layout_is_float(unsigned layout);
size_t layout_bytes(unsigned layout);
size_t box_volume(const struct box *box);

void step_print(const struct step *step, char text[STEP_TEXT_SIZE]);

/* Changes `line`. Gives what is wrong with it, or NULL. */
const char *step_parse(char *line, struct step *step);

/* What is known of an object without a driver. */
struct facts {
    bool exists, shared, acquired;
    bool defined; /* its contents are */
    unsigned kind, layout, access;
    unsigned context; /* that it is shared with */
    struct box whole;
};

struct world {
    struct facts objects[MOST_OBJECTS];
    unsigned queue, gl_context, cl_context; /* each 0 or 1 */
    bool has_fence;
};

/* Takes the step, or leaves the world alone and says why the step is not lawful. */
const char *world_advance(struct world *world, const struct step *step);

/* The texels that a step reads or writes: in a copy between an image and a buffer, the image's. */
struct box step_box(const struct world *world, const struct step *step);

#endif
