#include "rig.h"

int main(int argc, char **argv)
{
    static const char *const inherited[] = {"OPENCL_LAYERS", "CLGLTST_COMMAND",
                                            "CTEST_RESOURCE_GROUP_0_GPUS"};

    for (size_t i = 0; i < G_N_ELEMENTS(inherited); i++)
        g_unsetenv(inherited[i]);
    g_setenv("MOCK", MOCK_PROGRAM, true);
    g_setenv("REAL", REAL_PROGRAM, true);
    g_setenv("ODD", ODD_MODULES, true);
    g_setenv("CLGLTST_MODULE_DIR", MOCK_MODULES "/usual", true);
    /* The drivers' caches stay where they are, although the tests get a home of their own. */
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "pocl/kcache", NULL);
    g_setenv("POCL_CACHE_DIR", cache, false);
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    rig_add_tests();
    return g_test_run();
}
