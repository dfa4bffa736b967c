/* Takes time and little else: each step needs the one before, and one work item does them all. */
kernel void stay_busy(global uint *sink, uint steps)
{
    uint x = steps;

    if (get_global_id(0) > 0)
        return;
    for (uint i = 0; i < steps; i++)
        x = (x ^ (x >> 15)) * 0x2c1b3c6du + i;
    *sink = x;
}
