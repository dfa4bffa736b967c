kernel void invert(global const uchar *from, global uchar *to)
{
    to[get_global_id(0)] = ~from[get_global_id(0)];
}
