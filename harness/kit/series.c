/* A profile's list of plain numbers. */
#include "kit/run.h"

struct number_list test_numbers(struct test *t, const char *key)
{
    struct number_list list = {0};
    const struct shape *shapes =
        profile_shapes(t->run->session->options->profile, key, &list.count);

    if (!shapes)
        test_broken(t, "the profile has no shapes \"%s\"", key);
    list.numbers = test_alloc(t, list.count * sizeof *list.numbers);
    for (size_t i = 0; i < list.count; i++) {
        size_t most = extent_volume(shapes[i].size);

        list.numbers[i] = shapes[i].random ? 1 + test_random_below(t, most) : most;
        list.largest = MAX(list.largest, list.numbers[i]);
    }
    return list;
}
