/* The specification sets no bound on a linear filter's error, so the test asks only which of two
 * far-apart answers a result is nearer to. */
#include "multiformat.h"

#include <math.h>
#include <string.h>

/* Half way between 0 and 1, and the code half way between 0 and 255, linearised. */
#define LINEARISED_FIRST 0.5f
#define FILTERED_FIRST 0.214f

void srgb_filter_run(struct test *t, void *state)
{
    static const unsigned char texels[] = {0, 255, 0, 255, 255, 0, 255, 0};
    struct surface *surface =
        gl_surface(t, (struct surface_desc){t->target, t->format, .size = {2, 1, 1}});
    float blend[4] = {NAN, NAN, NAN, NAN};
    cl_mem result = cl_plain_buffer(t, sizeof blend, blend);

    (void)state;
    memcpy(surface->content.data, texels, sizeof texels);
    gl_upload(t, surface);
    share_surface(t, surface, CL_MEM_READ_ONLY);
    hand_to_cl(t, &surface, 1);
    kernel_check(t, surface);
    LAUNCH(t, load_kernel(t, MULTIFORMAT_KERNELS, NULL, "blend_two"), surface->size,
           ARG(surface->mem), ARG(result));
    hand_to_gl(t, &surface, 1);
    settle_checks(t);
    SETUP_CL(t,
             clEnqueueReadBuffer(t->queue, result, CL_TRUE, 0, sizeof blend, blend, 0, NULL, NULL));
    for (int c = 0; c < 4; c++)
        EXPECT(t, fabsf(blend[c] - LINEARISED_FIRST) < (LINEARISED_FIRST - FILTERED_FIRST) / 2,
               "half way between codes 0 and 255, channel %d reads as %g, not about 0.5", c,
               (double)blend[c]);
}
