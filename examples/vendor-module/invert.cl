kernel void invert(global uchar *bytes, uint count)
{
    size_t i = get_global_id(0);

    if (i < count)
        bytes[i] = ~bytes[i];
}
