/* Goes before the prelude, and mends built-in functions that PoCL 3.1 lacks or gets wrong. */
#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__IMAGE_SUPPORT__) && !defined(CLREF_POCL)
#define CLREF_POCL

#define CLREF_FIELD(image, name) (__builtin_astype(image, global dev_image_t *)->name)

/* PoCL declares these for buffer images, but does not define them. */
#define CLREF_BUFFER_QUERY(access, name, field)                                                    \
    __attribute__((overloadable, weak)) int name(access image1d_buffer_t image)                    \
    {                                                                                              \
        return CLREF_FIELD(image, field);                                                          \
    }
#define CLREF_BUFFER_QUERIES(access)                                                               \
    CLREF_BUFFER_QUERY(access, get_image_width, _width)                                            \
    CLREF_BUFFER_QUERY(access, get_image_channel_order, _order)                                    \
    CLREF_BUFFER_QUERY(access, get_image_channel_data_type, _data_type)

CLREF_BUFFER_QUERIES(read_only)
CLREF_BUFFER_QUERIES(write_only)
#if __OPENCL_C_VERSION__ >= 200 && defined(__opencl_c_read_write_images)
CLREF_BUFFER_QUERIES(read_write)
#endif

/* With normalised coordinates PoCL scales an array's layer too. A sampler is its CLK_ bits. */
#define CLREF_LAYERED(type, layer)                                                                 \
    __attribute__((overloadable, unused)) static inline type clref_place(int layers,               \
                                                                         size_t sampler, type at)  \
    {                                                                                              \
        if (layers > 0 && sampler & CLK_NORMALIZED_COORDS_TRUE)                                    \
            at.layer = (clamp(rint(at.layer), 0.0f, layers - 1.0f) + 0.25f) / layers;              \
        return at;                                                                                 \
    }
#define CLREF_UNLAYERED(type)                                                                      \
    __attribute__((overloadable, unused)) static inline type clref_place(int layers,               \
                                                                         size_t sampler, type at)  \
    {                                                                                              \
        return at;                                                                                 \
    }
CLREF_LAYERED(float2, y)
CLREF_LAYERED(float4, z)
CLREF_UNLAYERED(float)
CLREF_UNLAYERED(int)
CLREF_UNLAYERED(int2)
CLREF_UNLAYERED(int4)

#define CLREF_WITH_SAMPLER(image, sampler, at)                                                     \
    sampler, clref_place(CLREF_FIELD(image, _image_array_size),                                    \
                         __builtin_astype(sampler, size_t), at)
#define CLREF_NO_SAMPLER(image, at) at
#define CLREF_THIRD(a, b, c, ...) c
#define CLREF_PLACE(image, ...)                                                                    \
    CLREF_THIRD(__VA_ARGS__, CLREF_WITH_SAMPLER, CLREF_NO_SAMPLER, )(image, __VA_ARGS__)

/* PoCL reads an alpha of 0 from integer CL_R images, and from the border of any CL_R image. */
#define CLREF_READ_AS(type, suffix, image, ...)                                                    \
    select(_cl_read_image##suffix(image, CLREF_PLACE(image, __VA_ARGS__)), (type)(1),              \
           (int4)(0, 0, 0, -(CLREF_FIELD(image, _order) == CLK_R)))
#undef read_imagef
#undef read_imagei
#undef read_imageui
#define read_imagef(image, ...) CLREF_READ_AS(float4, f, image, __VA_ARGS__)
#define read_imagei(image, ...) CLREF_READ_AS(int4, i, image, __VA_ARGS__)
#define read_imageui(image, ...) CLREF_READ_AS(uint4, ui, image, __VA_ARGS__)

#endif
