/* Depth and multisample images. */
#include "effects/effects.h"

#define REFUSED(...) GIVES(CL_INVALID_OPERATION, __VA_ARGS__)

static void make_plain_depth(struct call *c)
{
    static const cl_image_format depth = {CL_DEPTH, CL_FLOAT};

    c->format = &depth;
}

static void wipe_stencil(struct call *c)
{
    settle(c);
    clear_stencil(c->object);
}

/* clang-format off */
DATA_FAULT(depth_read_flipped, "DEPTH-01", "", "Kernels see depth upside down",
           TO_CL && IS_DEPTH && IS_2D, flip_rows)
DATA_FAULT(depth_read_24_bits, "DEPTH-01", "--format depth_component32f",
           "Float depth loses its low byte",
           TO_CL && IS_DEPTH && o->channel_type == CL_FLOAT, clear_low_byte)
KERNEL_FAULT(depth_stencil_read_as_16_bits, "DEPTH-02", "",
             "Depth beside stencil is read as a half")
FAULT(depth_stencil_float_refused, "DEPTH-02", "", "GL_DEPTH32F_STENCIL8 is refused",
      DONE(SHARE_TEXTURE) && HAS_STENCIL && o->channel_type == CL_FLOAT,
      give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR))
DATA_FAULT(depth_other_layer, "DEPTH-03", "", "Kernels see the next layer of depth",
           TO_CL && IS_DEPTH && o->target == GL_TEXTURE_2D_ARRAY, rotate_slices)
DATA_FAULT(depth_write_low_bit, "DEPTH-04", "--format depth_component16",
           "Written 16-bit depth loses its lowest bit",
           TO_GL && IS_DEPTH && o->channel_type == CL_UNORM_INT16, clear_low_bit)
FAULT(depth_write_clears_stencil, "DEPTH-06", "", "Release clears the stencil of a writable image",
      DONE(RELEASE) && HAS_STENCIL && IS_TEXTURE && o->flags != CL_MEM_READ_ONLY, wipe_stencil(c))
FAULT(depth_reported_as_red, "DEPTH-07", "", "CL_DEPTH is reported as CL_R",
      TOLD(IMAGE_INFO, CL_IMAGE_FORMAT) && IS_DEPTH,
      ANSWER(cl_image_format).image_channel_order = CL_R)
FAULT(depth_kernel_order, "DEPTH-08", "", "get_image_channel_order gives CLK_R",
      BEFORE(SOURCE), rewrite(c, "get_image_channel_order\\(\\w+\\)", "CLK_R"))
FAULT(depth_stencil_fill_accepted, "DEPTH-09", "", "Filling a depth-stencil image succeeds",
      REFUSED(FILL) && HAS_STENCIL, give(c, CL_SUCCESS))
FAULT(depth_stencil_to_buffer_code, "DEPTH-09", "",
      "Copying one to a buffer gives CL_INVALID_MEM_OBJECT",
      REFUSED(TO_BUFFER) && HAS_STENCIL, give(c, CL_INVALID_MEM_OBJECT))
FAULT(depth_stencil_created, "DEPTH-10", "", "clCreateImage makes depth-stencil images",
      BEFORE(CREATE_IMAGE) && c->format && c->format->image_channel_order == CL_DEPTH_STENCIL,
      make_plain_depth(c))
FAULT(depth_renderbuffer_refused, "DEPTH-11", "", "Depth renderbuffers are refused",
      DONE(SHARE_RENDERBUFFER) && IS_DEPTH, give(c, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR))

KERNEL_FAULT(msaa_always_sample_0, "MSAA-01", "--format rgba8", "Every sample reads as sample 0")
KERNEL_FAULT(msaa_samples_2_and_3_swapped, "MSAA-01", "--format rgba32ui",
             "Samples 2 and 3 change places")
KERNEL_FAULT(msaa_array_always_layer_0, "MSAA-02", "--format rgba8", "Every layer reads as layer 0")
KERNEL_FAULT(msaa_depth_read_as_half, "MSAA-03", "", "Samples of depth are read as halves")
FAULT(msaa_kernel_sample_count, "MSAA-04", "--format rgba8",
      "get_image_num_samples gives the last sample",
      BEFORE(SOURCE), rewrite(c, "get_image_num_samples\\(\\w+\\)", "(\\0 - 1)"))
FAULT(msaa_kernel_dim_swapped, "MSAA-05", "--format rgba8", "get_image_dim gives the height first",
      BEFORE(SOURCE), rewrite(c, "get_image_dim\\(\\w+\\)", "\\0.yx"))
FAULT(msaa_samples_as_power, "MSAA-06", "--format rgba8", "CL_GL_NUM_SAMPLES is a logarithm",
      TOLD(GL_TEXTURE_INFO, CL_GL_NUM_SAMPLES) && o->samples > 1,
      ANSWER(GLint) = g_bit_nth_msf((gulong)o->samples, -1))
FAULT(plain_texture_has_0_samples, "MSAA-07", "", "CL_GL_NUM_SAMPLES is 0 for an ordinary texture",
      TOLD(GL_TEXTURE_INFO, CL_GL_NUM_SAMPLES) && !o->samples, ANSWER(GLint) = 0)
FAULT(msaa_read_accepted, "MSAA-08", "", "Reading a multisample image succeeds",
      REFUSED(READ) && o->samples, give(c, CL_SUCCESS))
FAULT(msaa_map_crashes, "MSAA-08", "msaa.no_transfer.2d_ms_array.r8",
      "Mapping a multisample array crashes",
      BEFORE(MAP) && o->target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY, crash())
FAULT(msaa_macro_missing, "MSAA-09", "", "Kernels do not see the extension's macro",
      BEFORE(SOURCE), rewrite(c, "(ifn?def|defined)[ (]+cl_khr_gl_msaa_sharing", "\\0_missing"))
/* clang-format on */
