/* Runs steps on the drivers, beside a model of each object's contents. The suite and a standalone
 * file are both made of this folder, so it uses nothing but GL, CL, libc and the host below. */
#ifndef SEQUENCE_MACHINE_H
#define SEQUENCE_MACHINE_H

#include "step.h"

#include <setjmp.h>

/* Kept up to date as steps run, so that it also tells where a crash or a hang was. */
struct outcome {
    size_t step;
    enum op op; /* OP_COUNT while cleaning up */
    char rule[16];
    char cause[96]; /* empty unless a step has failed */
    char detail[160];
    bool blameless; /* the failure has nothing to do with sharing */
};

/* The steps must be lawful. Whether they pass or fail, all that they made is freed. */
bool machine_run(const struct step *steps, size_t count, struct outcome *outcome);

/* ---- What the host provides. Contexts and queues are numbered 0 and 1. ---- */

void host_use_gl(unsigned context);
cl_platform_id host_platform(void);
cl_context host_context(unsigned context);
cl_command_queue host_queue(unsigned context, unsigned queue);
cl_kernel host_kernel(unsigned context, const char *files, const char *name);
GLuint host_program(const char *fragment_file, const char *defines);
const char *host_error_name(cl_int code);
void host_begin_step(enum op op);
void host_compared(const char *rule, size_t texels);

/* ---- The machine's own ---- */

struct object {
    const struct facts *facts;
    GLuint name, store;
    cl_mem mem;
    bool is_bgra;     /* CL's raw texels are */
    const char *rule; /* that the last hand-over promises its contents by */
    unsigned char *model;
};

struct machine {
    struct world world; /* after the step that is running */
    struct object objects[MOST_OBJECTS];
    struct outcome *outcome;
    jmp_buf failure;

    cl_command_queue queue;
    bool release_pending; /* nobody has waited for the last release */
    GLsync fence;
    cl_event fence_event;

    /* Freed after each step. */
    void *scratch[4];
    cl_mem spare_buffer;
    cl_event spare_event;
    GLuint framebuffer, spare_texture, vertex_array;
};

/* A step with its objects and its box looked up. Only a copy has two different objects. */
struct action {
    const struct step *step;
    struct object *from, *to;
    struct box box;
};

typedef void operation(struct machine *m, const struct action *a);
operation do_create, do_resize, do_delete, do_upload, do_clear, do_draw, do_gl_map, do_gl_read,
    do_sample, do_share, do_unshare, do_acquire, do_release, do_kernel_read, do_kernel_write,
    do_kernel_copy, do_read, do_write, do_fill, do_map_read, do_map_write, do_copy, do_fence,
    do_queue, do_context;

void machine_rule(struct machine *m, const char *rule);
_Noreturn void machine_fail(struct machine *m, const char *cause, const char *detail);
void machine_check(struct machine *m, cl_int code, const char *call);
#define CALL(m, function, ...) machine_check(m, function(__VA_ARGS__), #function)

/* Poisoned memory that lasts until the end of the step. */
void *machine_scratch(struct machine *m, size_t bytes);

void delete_gl_names(struct object *object);
void drop_fence(struct machine *m);
void await_release(struct machine *m);

/* Texels come packed, as stored, or as the four words each that a kernel or a shader sees. */
size_t packed_bytes(const struct object *object, const struct box *box);
void model_write(struct object *object, const struct box *box, unsigned key, bool uniform);
unsigned char *model_packed(struct machine *m, const struct object *object, const struct box *box);
void model_store(struct object *object, const struct box *box, const unsigned char *packed);
uint32_t *model_words(struct machine *m, const struct object *object, const struct box *box);
void expect_packed(struct machine *m, const struct action *a, const unsigned char *packed);
void expect_words(struct machine *m, const struct action *a, const uint32_t *words);

/* The word for an 8-bit normalised code. */
uint32_t unorm_word(unsigned code);

#endif
