/* GL buffer objects. */
#include "buffer_tests.h"

static const char *const read_flags[] = {"read_only", "read_write", NULL};
static const char *const write_flags[] = {"write_only", "read_write", NULL};

static const struct test_desc tests[] = {
    {
        .name = "read",
        .summary = "Kernels read what GL stored, at every size, round after round",
        .rules = "BUF-01 BUF-03 SYNC-01",
        .variants = read_flags,
        .cost_ms = 100,
        .run = read_run,
    },
    {
        .name = "write",
        .summary = "GL reads what kernels wrote, at every size, round after round",
        .rules = "BUF-02 BUF-03 SYNC-02",
        .variants = write_flags,
        .cost_ms = 100,
        .run = write_run,
    },
    {
        .name = "update",
        .summary = "Each API rewrites a range, down to one byte, and the rest stays",
        .rules = "BUF-03 SYNC-01",
        .run = update_run,
    },
    {
        .name = "write_only_part",
        .summary = "A kernel rewrites a range of a write-only buffer, and the rest stays",
        .rules = "BUF-02 BUF-03",
        .run = write_only_part_run,
    },
    {
        .name = "copy",
        .summary = "A kernel copies from one shared buffer to another",
        .rules = "BUF-02 BUF-03",
        .run = copy_run,
    },
    {
        .name = "size",
        .summary = "CL_MEM_SIZE is the size of GL's store, with each access flag",
        .rules = "BUF-04 BUF-03",
        .run = size_run,
    },
    {
        .name = "uninitialised",
        .summary = "A store is shared before anything is in it, then filled by either API",
        .rules = "BUF-05",
        .run = uninitialised_run,
    },
    {
        .name = "neighbours",
        .summary = "Some of many small buffers are rewritten, and the others stay",
        .rules = "BUF-02 BUF-01",
        .run = neighbours_run,
    },
    {
        .name = "queues",
        .summary = "Several queues each work on a buffer of their own at once",
        .rules = "ACQ-13",
        .run = queues_run,
    },
    {
        .name = "types",
        .summary = "Kernels work on scalars and vectors of a type, with each access flag",
        .rules = "BUF-01 BUF-02 BUF-03",
        .variants = type_names,
        .run = types_run,
    },
    {
        .name = "large",
        .summary = "Hundreds of megabytes pass both ways",
        .rules = "BUF-01 BUF-02 BUF-04",
        /* A fresh worker holds no memory from earlier cases, and so stays under 1 GB. */
        .isolation = ISOLATE_PROCESS,
        .cost_ms = 1500,
        .run = large_run,
    },
    {
        .name = "command",
        .summary = "A transfer command works at offsets, with each access flag",
        .rules = "BUF-06 BUF-03",
        .variants = command_names,
        .run = commands_run,
    },
    {
        .name = "constant_atomic",
        .summary = "A kernel reads one buffer as constant memory, and adds to another atomically",
        .rules = "BUF-01 SYNC-01",
        .run = constant_atomic_run,
    },
    {
        .name = "migrate",
        .summary = "A buffer keeps its contents when it migrates to the device or the host",
        .rules = "BUF-01 BUF-02 BUF-06",
        .run = migrate_run,
    },
    {
        .name = "bounds",
        .summary = "Commands that reach past the end of GL's store are refused",
        .rules = "BUF-04",
        .run = bounds_run,
    },
    {
        .name = "usage",
        .summary = "Data passes both ways whatever the usage hint",
        .rules = "BUF-01 BUF-02",
        .variants = usage_names,
        .run = usage_run,
    },
    {
        .name = "binding",
        .summary = "Data passes both ways for a buffer made at, and left at, a binding point",
        .rules = "BUF-01 BUF-02",
        .variants = binding_names,
        .run = binding_run,
    },
    {
        .name = "storage",
        .summary = "Data passes both ways for a store from glBufferStorage",
        .rules = "BUF-12",
        .variants = storage_names,
        .needs = {.gl_extension = "GL_ARB_buffer_storage"},
        .run = storage_run,
    },
    {
        .name = "image",
        .summary = "Kernels read and write a 1D image that is made from a shared buffer",
        .rules = "BUF-07",
        .needs = {.images = true},
        .run = image_run,
    },
    {
        .name = "sub_buffers",
        .summary = "Kernels read and write sub-buffers of a shared buffer",
        .rules = "BUF-12",
        .run = sub_buffers_run,
    },
    {
        .name = "draw",
        .summary = "GL draws from a buffer that a kernel rewrites between draws",
        .rules = "BUF-02 SYNC-02",
        .variants = draw_names,
        .run = draw_run,
    },
    {
        .name = "stored_by",
        .summary = "Kernels read what GL stored by other means than glBufferSubData",
        .rules = "BUF-01 SYNC-01",
        .variants = writer_names,
        .run = stored_by_run,
    },
    {
        .name = "mapped_read",
        .summary = "A GL mapping shows what kernels wrote, round after round",
        .rules = "BUF-02 SYNC-02",
        .run = mapped_read_run,
    },
};

TEST_MODULE("buffer", tests);
