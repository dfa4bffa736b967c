/* The real program and kit, on the reference driver. */
#include "rig.h"

#define TOPIC "real-driver"

TEST(a_crash_and_a_hang_cost_one_case_each)
{
    assert_has(shell(1, "real_clgltst --reference --jobs 1 --timeout 3 --out r "
                        "bad.crash bad.hang bad.fail bad.skip good.plain good.bare"),
               "\n4 passed, 3 failed, 1 skipped\n");
    assert_saved("r", "bad.crash", "status", "Crash");
    assert_saved("r", "bad.crash", "phase", "run");
    assert_saved("r", "bad.hang", "status", "Timeout");
    assert_saved("r", "bad.hang", "rule", "ACQ-09");
}

TEST(no_driver_and_no_display_are_explained)
{
    assert_has(shell(2, "mkdir none; OCL_ICD_VENDORS=$PWD/none real_clgltst good.plain"),
               "no OpenCL driver is installed");
    assert_has(shell(2, "OCL_ICD_VENDORS=$PWD/none real_clgltst devices"), "no OpenCL platform");
    assert_has(shell(2, "unset DISPLAY; real_clgltst --reference --winsys glx good.plain"),
               "DISPLAY");
    assert_has(shell(0, "unset DISPLAY; real_clgltst --reference good.plain"), "through egl");
    assert_has(shell(0, "real_clgltst --reference devices"), "egl   shares with");
}

TEST(a_size_that_would_exhaust_memory_is_skipped)
{
    const char *output =
        shell(77, "env -u CLGLTST_MODULE_DIR \"$REAL\" --reference --size 2000x2000x8 "
                  "multiformat.crowd multiformat.one_kernel "
                  "multiformat.convert.2d.rgba8 msaa.read.2d_ms_array.rgba16f");

    assert_has(output, "object_megabytes");
    assert_has(output, "0 passed, 0 failed, 4 skipped");
}
