/* Writes every texel of an image whose content does not matter. One work item for each. */
kernel void overwrite(write_only image2d_t image)
{
    write_imagef(image, (int2)(get_global_id(0), get_global_id(1)), (float4)(0.5f));
}
