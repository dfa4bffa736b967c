/* Copies bytes between buffers, 16 for each work item, at any alignment. */
kernel void copy_bytes(global uchar *to, ulong to_offset, global const uchar *from,
                       ulong from_offset, ulong count)
{
    ulong start = get_global_id(0) * 16;

    to += to_offset;
    from += from_offset;
    if (start + 16 <= count)
        vstore16(vload16(0, from + start), 0, to + start);
    else
        for (ulong i = start; i < count; i++)
            to[i] = from[i];
}
