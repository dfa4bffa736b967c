#include "emulate/shadow.h"

#include "image.h"

enum {
    STORED,
    SHADOW
};

struct conversion {
    struct memory *memory;
    bool expands;
};

bool needs_shadow(const struct memory *memory)
{
    return memory && memory->emulation && memory->emulation->expand;
}

static void convert(void *data, const struct pixels *mapped)
{
    const struct conversion *conversion = data;
    const struct memory *memory = conversion->memory;
    const struct emulation *emulation = memory->emulation;
    size_t width = memory->shape.image_width;

    for (size_t slice = 0; slice < memory->store.region[2]; slice++) {
        for (size_t row = 0; row < memory->store.region[1]; row++) {
            char *stored = pixels_row(mapped[STORED], row, slice);
            char *shadow = pixels_row(mapped[SHADOW], row, slice);

            if (conversion->expands)
                emulation->expand(emulation, stored, shadow, width);
            else
                emulation->pack(emulation, stored, shadow, width);
        }
    }
}

static void free_conversion(void *data)
{
    memory_let_go(((struct conversion *)data)->memory);
    g_free(data);
}

static cl_int enqueue_conversion(struct conversion conversion, cl_command_queue queue,
                                 cl_uint wait_count, const cl_event *waits, GPtrArray *ends)
{
    struct memory *memory = memory_hold(conversion.memory);
    const struct host_map maps[] = {
        [STORED] = {memory->store, conversion.expands ? CL_MAP_READ : CL_MAP_READ | CL_MAP_WRITE},
        [SHADOW] = {memory->shadow_store, conversion.expands ? CL_MAP_WRITE : CL_MAP_READ},
    };
    struct host_step step = {
        maps,    G_N_ELEMENTS(maps), NULL,
        convert, free_conversion,    g_memdup2(&conversion, sizeof conversion)};

    return host_step_enqueue(queue, &step, wait_count, waits, ends);
}

static cl_int allocate_once(struct memory *memory)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);

    if (memory->shadow)
        return CL_SUCCESS;
    return image_allocate(memory->context, CL_MEM_READ_WRITE, memory->emulation->shadow,
                          memory->emulation->shadow_texel_size, memory->shape, &memory->shadow,
                          &memory->shadow_store);
}

cl_int shadow_refresh(struct memory *memory, const struct command *command, GPtrArray *ends)
{
    cl_int status = allocate_once(memory);

    if (status != CL_SUCCESS || g_atomic_pointer_get(&memory->shadow_is_fresh_in) == command->queue)
        return status;
    status = enqueue_conversion((struct conversion){memory, true}, command->queue,
                                command->wait_count, command->waits, ends);
    /* An image over a buffer can change through the buffer. */
    if (status == CL_SUCCESS && !memory->parent && !queue_is_out_of_order(command->queue))
        g_atomic_pointer_set(&memory->shadow_is_fresh_in, command->queue);
    return status;
}

cl_int shadow_store(struct memory *memory, cl_command_queue queue, cl_event kernel, GPtrArray *ends)
{
    /* The shadow may now hold more channels or bits than the real format keeps. */
    memory_changed(memory);
    return enqueue_conversion((struct conversion){memory, false}, queue, 1, &kernel, ends);
}
