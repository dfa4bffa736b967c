/* One create call with one thing wrong. */
#ifndef CLGLTST_ERRORS_PROBE_H
#define CLGLTST_ERRORS_PROBE_H

#include "common/exchange.h"

/* The specification gives each of these for a context that was not made from GL's. */
#define NOT_A_GL_CONTEXT CL_INVALID_CONTEXT, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR

enum create_call {
    FROM_BUFFER,
    FROM_TEXTURE,
    FROM_RENDERBUFFER
};

struct request {
    enum create_call call;
    cl_context context;
    cl_mem_flags flags;
    GLuint name;
    GLenum target;
    GLint level;
};

/* The valid request for a surface. */
struct request request_for(struct test *t, const struct surface *surface);
cl_mem send_request(struct request request, cl_int *code);

/* The call gives NULL and one of the codes, and NULL again when there is no errcode_ret. */
#define EXPECT_REFUSED(t, request, ...)                                                            \
    expect_refused(t, request, (const cl_int[]){__VA_ARGS__},                                      \
                   COUNT_OF(((const cl_int[]){__VA_ARGS__})))

void expect_refused(struct test *t, struct request request, const cl_int *codes, size_t count);

/* The same request while the surface is shared, since a driver may look that up before it checks
 * anything. Any code passes: nothing says that a second object has to be possible. */
void expect_refused_while_shared(struct test *t, struct surface *surface, struct request request);

/* After the refusals, the call still shares, and data passes both ways. */
void expect_healthy(struct test *t, enum create_call call);

/* A name that GL has handed out for the call's kind of object. It is no object until bound. */
GLuint new_gl_name(struct test *t, enum create_call call);
bool is_gl_object(enum create_call call, GLuint name);

#endif
