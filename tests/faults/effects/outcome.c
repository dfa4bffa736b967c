#include "effects.h"

#include <signal.h>
#include <string.h>

static void undo(struct call *c)
{
    if (ONE_OF(c->entry, SHARE, SHARE_EGL)) {
        memo_set(MEMO_OBJECT, c->result, NULL);
        next.clReleaseMemObject(c->result);
    } else if (ONE_OF(c->entry, CREATE_ANY_CONTEXT)) {
        next.clReleaseContext(c->result);
    }
    c->result = NULL;
}

void give(struct call *c, cl_int status)
{
    if (c->result && status != CL_SUCCESS)
        undo(c);
    c->status = status;
    c->answered = true;
}

void reply(struct call *c, const void *value, size_t size)
{
    give(c, c->value && c->capacity < size ? CL_INVALID_VALUE : CL_SUCCESS);
    if (c->status != CL_SUCCESS)
        return;
    if (c->value && size)
        memcpy(c->value, value, size);
    if (c->size_out)
        *c->size_out = size;
}

void reply_text(struct call *c, const char *text)
{
    reply(c, text, strlen(text) + 1);
}

/* The compilers inside some drivers catch the signal, and would carry on after a mere raise(). */
void crash(void)
{
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

void hang(void)
{
    for (;;)
        g_usleep(G_USEC_PER_SEC);
}
