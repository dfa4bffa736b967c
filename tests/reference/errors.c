/* Contexts, queries and error codes. */
#include "rig.h"

static cl_int context_error(size_t index, cl_context_properties name, cl_context_properties value)
{
    cl_context_properties properties[9] = {0};
    cl_int status;

    memcpy(properties, rig.properties, sizeof rig.properties);
    properties[index] = name;
    properties[index + 1] = value;
    g_assert_null(clCreateContext(properties, 1, &rig.device, NULL, NULL, &status));
    return status;
}

static void bad_properties_are_refused(void)
{
    static char not_a_context[4096];

    assert_status(context_error(2, CL_GL_CONTEXT_KHR, (cl_context_properties)not_a_context),
                  CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    assert_status(context_error(4, CL_WGL_HDC_KHR, 1), CL_INVALID_OPERATION);
    assert_status(context_error(6, CL_CGL_SHAREGROUP_KHR, 1), CL_INVALID_OPERATION);
    assert_status(context_error(6, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE), CL_INVALID_PROPERTY);
}

static void context_echoes_its_properties(void)
{
    cl_context_properties echo[16];
    size_t size;

    assert_cl(clGetContextInfo(rig.context, CL_CONTEXT_PROPERTIES, sizeof echo, echo, &size));
    g_assert_cmpuint(size, ==, sizeof rig.properties);
    assert_bytes(echo, rig.properties, sizeof rig.properties);
}

static void extension_lists_agree(void)
{
    static char names[16384];
    static cl_name_version versions[256];
    size_t size;

    assert_cl(clGetDeviceInfo(rig.device, CL_DEVICE_EXTENSIONS, sizeof names, names, NULL));
    assert_cl(clGetDeviceInfo(rig.device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof versions,
                              versions, &size));
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    size_t sharing_entries = 0;
    for (size_t i = 0; i < size / sizeof *versions; i++) {
        g_assert_true(g_strv_contains((const char *const *)words, versions[i].name));
        sharing_entries += g_str_equal(versions[i].name, "cl_khr_gl_sharing");
    }
    g_assert_cmpuint(sharing_entries, ==, 1);
    g_assert_true(clGetExtensionFunctionAddressForPlatform(rig.platform, "clCreateFromGLBuffer") ==
                  (void *)clCreateFromGLBuffer);
}

static cl_int texture_error(GLenum target, GLint level, GLuint texture)
{
    cl_int status;

    g_assert_null(
        clCreateFromGLTexture(rig.context, CL_MEM_READ_ONLY, target, level, texture, &status));
    return status;
}

static void bad_textures_are_refused(void)
{
    GLuint texture = new_texture(GL_TEXTURE_2D);

    assert_status(texture_error(GL_TEXTURE_2D, 0, texture), CL_INVALID_GL_OBJECT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_status(texture_error(GL_TEXTURE_2D, 0, 0), CL_INVALID_GL_OBJECT);
    assert_status(texture_error(GL_TEXTURE_3D, 0, texture), CL_INVALID_GL_OBJECT);
    assert_status(texture_error(GL_TEXTURE_CUBE_MAP, 0, texture), CL_INVALID_VALUE);
    assert_status(texture_error(GL_TEXTURE_2D, -1, texture), CL_INVALID_MIP_LEVEL);
    assert_status(texture_error(GL_TEXTURE_2D, 2, texture), CL_INVALID_GL_OBJECT);
    assert_status(texture_error(GL_TEXTURE_2D, 3, texture), CL_INVALID_MIP_LEVEL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    assert_status(texture_error(GL_TEXTURE_2D, 0, texture), CL_INVALID_GL_OBJECT);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGB9_E5, 4, 4);
    assert_status(texture_error(GL_TEXTURE_2D, 0, texture), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
}

static void queries_name_the_gl_object(void)
{
    GLuint texture = new_texture(GL_TEXTURE_CUBE_MAP), name;
    cl_gl_object_type type;
    cl_GLenum target;

    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_RGBA8, 4, 4);
    cl_mem image = share_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, 0, texture);
    assert_cl(clGetGLObjectInfo(image, &type, &name));
    g_assert_cmphex(type, ==, CL_GL_OBJECT_TEXTURE2D);
    g_assert_cmpuint(name, ==, texture);
    assert_cl(clGetGLTextureInfo(image, CL_GL_TEXTURE_TARGET, sizeof target, &target, NULL));
    g_assert_cmphex(target, ==, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);
    assert_status(clGetGLTextureInfo(image, CL_GL_TEXTURE_TARGET, 1, &target, NULL),
                  CL_INVALID_VALUE);
    assert_status(clGetGLObjectInfo(NULL, &type, &name), CL_INVALID_MEM_OBJECT);
    assert_cl(clReleaseMemObject(image));
}

static void bad_acquires_are_refused(void)
{
    cl_mem shared = share_buffer(new_buffer(NULL, 4), CL_MEM_READ_ONLY);
    cl_mem plain = rig_buffer("abc", 4);

    assert_cl(clEnqueueAcquireGLObjects(rig.queue, 0, NULL, 0, NULL, NULL));
    assert_status(clEnqueueAcquireGLObjects(rig.queue, 0, &shared, 0, NULL, NULL),
                  CL_INVALID_VALUE);
    assert_status(clEnqueueAcquireGLObjects(NULL, 1, &shared, 0, NULL, NULL),
                  CL_INVALID_COMMAND_QUEUE);
    assert_status(clEnqueueAcquireGLObjects(rig.queue, 2, (cl_mem[]){shared, NULL}, 0, NULL, NULL),
                  CL_INVALID_MEM_OBJECT);
    assert_status(clEnqueueAcquireGLObjects(rig.queue, 1, &plain, 0, NULL, NULL),
                  CL_INVALID_GL_OBJECT);
    assert_status(clEnqueueAcquireGLObjects(rig.queue, 1, &shared, 1, (cl_event[]){NULL}, NULL),
                  CL_INVALID_EVENT_WAIT_LIST);
    assert_cl(clReleaseMemObject(shared));
    assert_cl(clReleaseMemObject(plain));
}

void add_error_tests(void)
{
    g_test_add_func("/errors/properties", bad_properties_are_refused);
    g_test_add_func("/errors/textures", bad_textures_are_refused);
    g_test_add_func("/errors/acquire", bad_acquires_are_refused);
    g_test_add_func("/query/properties", context_echoes_its_properties);
    g_test_add_func("/query/extensions", extension_lists_agree);
    g_test_add_func("/query/object", queries_name_the_gl_object);
}
