/* Halves elements of any type, which gets the sign and the size of each wrong or right. The type
 * is an argument, so that one compiled kernel serves them all. */
#define HALVE_AS(type, halving)                                                                    \
    ((global type *)to)[i] = ((global const type *)from)[i] halving;                               \
    break

#define WIDTHS(index, type, halving)                                                               \
    case 100 * index + 1: HALVE_AS(type, halving);                                                 \
    case 100 * index + 2: HALVE_AS(type##2, halving);                                              \
    case 100 * index + 4: HALVE_AS(type##4, halving);                                              \
    case 100 * index + 8: HALVE_AS(type##8, halving);                                              \
    case 100 * index + 16: HALVE_AS(type##16, halving)

kernel void halve(global uchar *to, global const uchar *from, uint type, uint width, uint count)
{
    size_t i = get_global_id(0);

    if (i >= count)
        return;
    switch (100 * type + width) {
        WIDTHS(0, char, >> 1);
        WIDTHS(1, uchar, >> 1);
        WIDTHS(2, short, >> 1);
        WIDTHS(3, ushort, >> 1);
        WIDTHS(4, int, >> 1);
        WIDTHS(5, uint, >> 1);
        WIDTHS(6, long, >> 1);
        WIDTHS(7, ulong, >> 1);
        WIDTHS(8, float, * 0.5f);
    }
}

/* Adds each word to one of `sums`, of which there are `sum_count`. */
kernel void add_up(volatile global uint *sums, uint sum_count, constant uint *words, uint count)
{
    uint i = (uint)get_global_id(0);

    if (i < count)
        atomic_add(&sums[i % sum_count], words[i]);
}
