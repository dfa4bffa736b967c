#include "rig.h"

#define TOPIC "labs"

static void run_shards(void)
{
    shell(0, "for k in 1 2 3; do MOCK_FAILS='*.rgba8' clgltst good.grid --shard $k/3 --out s$k; "
             "done; true");
}

TEST(shards_split_the_selection_evenly)
{
    g_assert_cmpstr(shell(0, "for k in 1 2 3 4; do clgltst list good --shard $k/4; done | sort"),
                    ==, shell(0, "clgltst list good | sort"));
    g_assert_cmpstr(
        shell(0, "for k in 1 2 3 4; do clgltst list good --shard $k/4 | wc -l; done | sort"), ==,
        "22\n23\n23\n23\n");
}

TEST(merged_shards_equal_one_run)
{
    run_shards();
    assert_has(shell(1, "clgltst merge s3 s1/ s2/results.json --out all"),
               "\n72 passed, 8 failed, 0 skipped\n");
    shell(1, "MOCK_FAILS='*.rgba8' clgltst good.grid --out one");
    g_assert_cmpstr(shell(0, "cut -d, -f1,2 all/results.csv; ls all/pictures"), ==,
                    shell(0, "cut -d, -f1,2 one/results.csv; ls one/pictures"));
    assert_saved("all", "good.grid.2d.rgba8", "from_a_later_kit", "{\"at\":[1,2]}");
    assert_has(shell(2, "clgltst merge s1 s2 s3 --out all"), "--overwrite");
    assert_has(shell(2, "clgltst merge s1 s2 s3 --out s2 --overwrite"), "one of the shards");
    assert_has(shell(2, "clgltst --resume all"), "resume the shards");
}

TEST(merge_refuses_shards_that_do_not_make_one_run)
{
    static const char *const strangers[][2] = {
        {"MOCK_VERSION=2 clgltst good.grid --shard 3/3", "device.driver_version"},
        {"clgltst good.grid --shard 3/3 --reference", "reference"},
        {"clgltst good.grid --shard 3/3 --seed 2", "seed"},
        {"clgltst good.plain --shard 3/3", "selection"},
        {"clgltst good.grid --shard 3/4", "number of shards"},
        {"clgltst good.grid --shard 2/3", "shard 2/3 is there twice"},
    };

    run_shards();
    assert_has(shell(2, "clgltst merge s1 s3 --out all"), "missing shard 2/3");
    assert_has(shell(2, "clgltst merge s1 s2 s3 s4 --out all"), "s4/results.json");
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        shell(0, text_of("%s --out other --overwrite", strangers[i][0]));
        assert_has(shell(2, "clgltst merge s1 s2 other --out all"), strangers[i][1]);
    }
    shell(0, "sed -i '/^{\"name\".*rgba16\",.*,$/d' s1/results.json s2/results.json");
    assert_has(shell(2, "clgltst merge s1 s2 s3 --out all"), "of the 80 selected");
    g_assert_false(g_file_test("all", G_FILE_TEST_EXISTS));
}

TEST(an_unfinished_shard_fails_the_merge)
{
    write_file("flakes", "crash\n");
    shell(0,
          "for k in 1 2; do rm -f started; MOCK_DRIVER=lost-after-crash clgltst --jobs 1 --flakes "
          "flakes bad.crash good.plain --shard $k/2 --out s$k; done; true");
    assert_has(shell(1, "clgltst merge s1 s2"), "shard 1/2 did not finish");
    shell(0, "clgltst --resume s1 && clgltst merge s1 s2");
}

TEST(ctest_allots_the_device)
{
    shell(0, "CTEST_RESOURCE_GROUP_0_GPUS=id:1_3,slots:1 clgltst good.plain.a");
    assert_has(file_text("events"), " device 3\n");
    shell(2, "CTEST_RESOURCE_GROUP_0_GPUS=id:0_3,slots:1 clgltst good.plain.a");
}
