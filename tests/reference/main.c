/* Usage: test-reference [GLib test options] glx|egl|gles */
#include "rig.h"

enum {
    EXIT_SKIPPED = 77
};

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 2);
    if (!rig_open(argv[1]))
        return EXIT_SKIPPED;

    add_buffer_tests();
    add_egl_tests();
    add_emulation_tests();
    add_error_tests();
    add_image_tests();
    add_sync_tests();
    int result = g_test_run();
    rig_close();
    return result;
}
