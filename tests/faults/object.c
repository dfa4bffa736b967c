/* What the layer knows about the program's handles. */
#include "call.h"

static GMutex lock;
static GHashTable *memos[MEMO_COUNT];

void memo_set(enum memo kind, const void *handle, void *value)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (!memos[kind])
        memos[kind] = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(memos[kind], (void *)handle, value);
}

void *memo_get(enum memo kind, const void *handle)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    return memos[kind] ? g_hash_table_lookup(memos[kind], handle) : NULL;
}

struct object *object_find(cl_mem handle)
{
    static struct object not_shared;
    struct object *object = memo_get(MEMO_OBJECT, handle);

    return object ? object : &not_shared;
}

struct object *last_share(const struct object *o)
{
    static struct object last[3][4096];

    return &last[(o->origin - SHARE_BUFFER) % 3][o->name % G_N_ELEMENTS(last[0])];
}

static size_t image_size(cl_mem image, cl_image_info name)
{
    size_t size = 0;

    next.clGetImageInfo(image, name, sizeof size, &size, NULL);
    return MAX(size, 1);
}

static void describe_image(struct object *o)
{
    cl_image_format format = {0};

    next.clGetImageInfo(o->shared, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    o->order = format.image_channel_order;
    o->channel_type = format.image_channel_data_type;
    o->texel = image_size(o->shared, CL_IMAGE_ELEMENT_SIZE);
    o->width = image_size(o->shared, CL_IMAGE_WIDTH);
    o->height = image_size(o->shared, o->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? CL_IMAGE_ARRAY_SIZE
                                                                             : CL_IMAGE_HEIGHT);
    o->depth = image_size(o->shared, o->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? CL_IMAGE_ARRAY_SIZE
                                                                            : CL_IMAGE_DEPTH);
    if (ONE_OF(o->target, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY))
        next.clGetGLTextureInfo(o->shared, CL_GL_NUM_SAMPLES, sizeof o->samples, &o->samples, NULL);
}

struct object *object_add(const struct call *share)
{
    struct object *o = g_new(struct object, 1);

    *o = (struct object){
        .handle = share->result,
        .shared = share->result,
        .references = 1,
        .origin = share->entry,
        .context = share->context,
        .thread = g_thread_self(),
        .flags = share->flags,
        .target = share->target,
        .level = share->level,
        .name = share->name,
        .egl_display = share->display,
        .egl_image = share->foreign,
        .height = 1,
        .depth = 1,
        .texel = 1,
    };
    next.clGetMemObjectInfo(o->shared, CL_MEM_TYPE, sizeof o->type, &o->type, NULL);
    if (o->origin == SHARE_BUFFER)
        next.clGetMemObjectInfo(o->shared, CL_MEM_SIZE, sizeof o->width, &o->width, NULL);
    else
        describe_image(o);
    o->bytes = o->width * o->height * o->depth * o->texel;
    memo_set(MEMO_OBJECT, o->handle, o);
    return o;
}

void object_release(struct object *object)
{
    if (!object->handle || !g_atomic_int_dec_and_test(&object->references))
        return;
    if (object->shared != object->handle)
        next.clReleaseMemObject(object->shared);
    g_bytes_unref(object->held);
    g_bytes_unref(object->sent[0]);
    g_bytes_unref(object->sent[1]);
    g_free(object);
}
