kernel void invert(global const uchar *from, global uchar *to)
{
    to[get_global_id(0)] = ~from[get_global_id(0)];
}

#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

#define PLACE ((int2)(get_global_id(0), get_global_id(1)))
#define INDEX (get_global_id(1) * get_global_size(0) + get_global_id(0))

constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void read_colour(read_only image2d_t image, global float4 *out)
{
    out[INDEX] = read_imagef(image, nearest, PLACE);
}

kernel void write_colour(write_only image2d_t image, global const float4 *in)
{
    write_imagef(image, PLACE, in[INDEX]);
}

kernel void describe_colour(read_only image2d_t image, global int4 *out)
{
    *out = (int4)(get_image_dim(image), get_image_channel_order(image),
                  get_image_channel_data_type(image));
}

float depth_here(read_only image2d_depth_t image)
{
    return read_imagef(image, PLACE);
}

kernel void read_depth(read_only image2d_depth_t image, global float *out)
{
    out[INDEX] = depth_here(image);
}

kernel void write_depth(write_only image2d_depth_t image, global const float *in)
{
    write_imagef(image, PLACE, in[INDEX]);
}

kernel void describe_depth(read_only image2d_depth_t image, global int4 *out)
{
    *out = (int4)(get_image_dim(image), get_image_channel_order(image),
                  get_image_channel_data_type(image));
}

kernel void read_last_layer(read_only image2d_array_msaa_t image, global float4 *out)
{
    int samples = get_image_num_samples(image);
    int4 place = (int4)(PLACE, (int)get_image_array_size(image) - 1, 0);

    for (int i = 0; i < samples; i++)
        out[INDEX * samples + i] = read_imagef(image, place, i);
}

kernel void describe_samples(read_only image2d_array_msaa_t image, global int4 *out)
{
    *out = (int4)(get_image_dim(image), get_image_channel_order(image),
                  get_image_channel_data_type(image));
}
