/* The usual sepia matrix. modules/perf/frames.c has the same on the host. */
kernel void sepia(read_only image2d_t from, write_only image2d_t to)
{
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));

    if (at.x >= get_image_width(to))
        return;
    float4 c = read_imagef(from, at);

    write_imagef(to, at,
                 (float4)(0.393f * c.x + 0.769f * c.y + 0.189f * c.z,
                          0.349f * c.x + 0.686f * c.y + 0.168f * c.z,
                          0.272f * c.x + 0.534f * c.y + 0.131f * c.z, c.w));
}
