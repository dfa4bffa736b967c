/* Replaying a sequence, and running it without the suite. */
#define TOPIC "replay"

#include "faulty.h"

#define FAULT "order_fill_after_kernel"
#define STEPS "out/pictures/sequence.replay"

static const char by_hand[] = "\xef\xbb\xbf# typed on Windows\r\n"
                              "  Create a kind=2D_array format=RGBA16F size=9x5x2 data=1\r\n"
                              "share a\r\n"
                              "\r\n"
                              "draw a data=2   # not needed\r\n"
                              "acquire a\r\n"
                              "kernel_write a data=3\r\n"
                              "fill a data=4\r\n"
                              "release a\r\n"
                              "sample a";

static void expect_standalone(const char *winsys)
{
    write_file("steps", by_hand);
    shell(1, text_of(FAULTY(FAULT) "--winsys %s --replay steps --out out", winsys));
    assert_lacks(file_text(STEPS ".txt"), "draw");

    /* With the command that the file itself gives. */
    shell(0, "cp " STEPS ".c THIS_FILE.c && '" C_COMPILER "' -Wall -Wextra -Werror "
             "$(sed -n 's/^ \\* *cc \\(.*\\) &&.*/\\1/p' THIS_FILE.c)");
    assert_has(shell(0, "OPENCL_LAYERS='" REFERENCE_LAYER "' ./sequence"), "Pass");
    assert_has(shell(1, "OPENCL_LAYERS='" REFERENCE_LAYER ":" FAULT_LAYER "' CLGLTST_FAULT=" FAULT
                        " ./sequence"),
               "Fail at step 7 (SYNC-02): a read gives wrong data");
}

TEST(the_standalone_file_fails_only_with_the_fault)
{
    expect_standalone("glx");
    assert_has(shell(0, SOUND "--replay " STEPS ".txt"), "1 passed");
    assert_has(shell(1, FAULTY(FAULT) "--replay " STEPS ".txt"), "a read gives wrong data");
}

TEST(so_it_does_on_opengl_es)
{
    expect_standalone("gles");
}

TEST(a_bad_file_is_explained)
{
    write_file("steps", "create a size=4x1x1\nshare a\nkernel_read a\n");
    assert_has(shell(1, SOUND "--replay steps"), "steps:3: the object is not acquired");
    assert_has(shell(2, SOUND "--replay nothing"), "nothing is not a file");
    assert_has(shell(2, SOUND "--replay steps texture"), "runs sequence.replay alone");
}
