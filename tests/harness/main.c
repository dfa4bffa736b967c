/* Usage: test-harness [TOPIC]. */
#include "rig.h"

int main(int argc, char **argv)
{
    static const char *const inherited[] = {"OPENCL_LAYERS", "CLGLTST_COMMAND",
                                            "CTEST_RESOURCE_GROUP_0_GPUS"};

    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        g_unsetenv(inherited[i]);
    /* The sanitizers' own code is 1, which many tests expect. */
    g_setenv("ASAN_OPTIONS", "exitcode=99", false);
    g_setenv("UBSAN_OPTIONS", "exitcode=99", false);
    g_setenv("MOCK", MOCK_PROGRAM, true);
    g_setenv("REAL", REAL_PROGRAM, true);
    g_setenv("ODD", ODD_MODULES, true);
    g_setenv("CLGLTST_MODULE_DIR", MOCK_MODULES "/usual", true);
    g_test_init(&argc, &argv, NULL);
    rig_add_tests(argv[1]);
    return g_test_run();
}
