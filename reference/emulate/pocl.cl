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

/* PoCL reads integer CL_R images with an alpha of 0. */
#define CLREF_MISSING_ALPHA(type, image) ((type)(0, 0, 0, CLREF_FIELD(image, _order) == CLK_R))
#undef read_imagei
#undef read_imageui
#define read_imagei(image, ...)                                                                    \
    (_cl_read_imagei(image, __VA_ARGS__) | CLREF_MISSING_ALPHA(int4, image))
#define read_imageui(image, ...)                                                                   \
    (_cl_read_imageui(image, __VA_ARGS__) | CLREF_MISSING_ALPHA(uint4, image))

#endif
