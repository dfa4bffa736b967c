#include "rig.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

struct rig rig;
static cl_program program;

static bool open_glx(void)
{
    Display *display = XOpenDisplay(NULL);
    int count;

    if (!display)
        return false;
    GLXFBConfig *configs = glXChooseFBConfig(
        display, DefaultScreen(display), (int[]){GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}, &count);
    g_assert_nonnull(configs);
    GLXPbuffer surface = glXCreatePbuffer(
        display, configs[0], (int[]){GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None});
    rig.display = display;
    rig.gl_context = glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, NULL, True);
    g_assert_true(glXMakeContextCurrent(display, surface, surface, rig.gl_context));
    XFree(configs);
    return true;
}

static bool open_egl(void)
{
    rig.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(rig.display, NULL, NULL))
        return false;
    eglBindAPI(rig.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    rig.gl_context = eglCreateContext(rig.display, EGL_NO_CONFIG_KHR, NULL,
                                      (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    g_assert_true(eglMakeCurrent(rig.display, NULL, NULL, rig.gl_context));
    return true;
}

static void find_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count;
    size_t size = 0;

    assert_cl(clGetPlatformIDs(G_N_ELEMENTS(platforms), platforms, &count));
    for (cl_uint i = 0; i < MIN(count, G_N_ELEMENTS(platforms)) && !size; i++) {
        rig.platform = platforms[i];
        rig.properties[1] = (cl_context_properties)rig.platform;
        assert_cl(clGetGLContextInfoKHR(rig.properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                        sizeof rig.device, &rig.device, &size));
    }
    g_assert_nonnull(rig.device);
}

bool rig_open(const char *system)
{
    bool glx = g_str_equal(system, "glx");
    cl_int status;

    rig.es = g_str_equal(system, "gles");
    if (!(glx ? open_glx() : open_egl()))
        return false;
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    rig.properties[0] = CL_CONTEXT_PLATFORM;
    rig.properties[2] = CL_GL_CONTEXT_KHR;
    rig.properties[3] = (cl_context_properties)rig.gl_context;
    rig.properties[4] = glx ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR;
    rig.properties[5] = (cl_context_properties)rig.display;
    find_device();
    rig.context = clCreateContext(rig.properties, 1, &rig.device, NULL, NULL, &status);
    assert_cl(status);
    rig.queue = clCreateCommandQueue(rig.context, rig.device, 0, &status);
    assert_cl(status);
    return true;
}

void rig_close(void)
{
    if (program)
        assert_cl(clReleaseProgram(program));
    assert_cl(clReleaseCommandQueue(rig.queue));
    assert_cl(clReleaseContext(rig.context));
    if (rig.properties[4] == CL_GLX_DISPLAY_KHR) {
        glXMakeContextCurrent(rig.display, None, None, NULL);
        glXDestroyContext(rig.display, rig.gl_context);
        XCloseDisplay(rig.display);
    } else {
        eglMakeCurrent(rig.display, NULL, NULL, NULL);
        eglDestroyContext(rig.display, rig.gl_context);
        eglTerminate(rig.display);
    }
}

static void build_program(void)
{
    g_autofree char *source = NULL;
    char log[8192] = "";

    g_assert_true(g_file_get_contents(KERNELS_FILE, &source, NULL, NULL));
    program = clCreateProgramWithSource(rig.context, 1, (const char **)&source, NULL, NULL);
    if (clBuildProgram(program, 0, NULL, "-cl-std=CL1.2", NULL, NULL) != CL_SUCCESS) {
        clGetProgramBuildInfo(program, rig.device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        g_error("cannot build the kernels: %s", log);
    }
}

cl_kernel rig_kernel(const char *name)
{
    cl_int status;

    if (!program)
        build_program();
    cl_kernel kernel = clCreateKernel(program, name, &status);
    assert_cl(status);
    return kernel;
}

void rig_launch(const char *name, cl_mem first, cl_mem second, size_t width, size_t height)
{
    cl_kernel kernel = rig_kernel(name);

    assert_cl(clSetKernelArg(kernel, 0, sizeof first, &first));
    assert_cl(clSetKernelArg(kernel, 1, sizeof second, &second));
    assert_cl(clEnqueueNDRangeKernel(rig.queue, kernel, 2, NULL, (size_t[]){width, height},
                                     (size_t[]){1, 1}, 0, NULL, NULL));
    assert_cl(clReleaseKernel(kernel));
}

cl_mem rig_buffer(const void *contents, size_t size)
{
    cl_int status;
    cl_mem buffer = clCreateBuffer(rig.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size,
                                   (void *)contents, &status);

    assert_cl(status);
    return buffer;
}

void *rig_read_with(const char *name, cl_mem image, size_t width, size_t height, size_t size)
{
    guint8 *result = random_bytes(size);
    cl_mem buffer = rig_buffer(result, size);

    rig_launch(name, image, buffer, width, height);
    assert_cl(clEnqueueReadBuffer(rig.queue, buffer, CL_TRUE, 0, size, result, 0, NULL, NULL));
    assert_cl(clReleaseMemObject(buffer));
    return result;
}

void acquire(cl_mem memory)
{
    assert_cl(clEnqueueAcquireGLObjects(rig.queue, 1, &memory, 0, NULL, NULL));
}

void release(cl_mem memory)
{
    assert_cl(clEnqueueReleaseGLObjects(rig.queue, 1, &memory, 0, NULL, NULL));
}

bool lists_format(cl_image_format format, cl_mem_object_type type)
{
    cl_image_format formats[512];
    cl_uint count;

    assert_cl(clGetSupportedImageFormats(rig.context, CL_MEM_READ_WRITE, type,
                                         G_N_ELEMENTS(formats), formats, &count));
    for (cl_uint i = 0; i < count; i++)
        if (memcmp(&formats[i], &format, sizeof format) == 0)
            return true;
    return false;
}

cl_int event_status(cl_event event)
{
    cl_int status;

    assert_cl(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

cl_command_type event_type(cl_event event)
{
    cl_command_type type;

    assert_cl(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    return type;
}

guint8 *random_bytes(size_t size)
{
    guint8 *bytes = g_malloc(size);

    for (size_t i = 0; i < size; i++)
        bytes[i] = (guint8)g_test_rand_int();
    return bytes;
}

GLuint new_buffer(const void *contents, size_t size)
{
    GLuint buffer;

    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, contents, GL_STATIC_DRAW);
    return buffer;
}

void assert_buffer_holds(GLuint buffer, const void *expected, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const void *actual = glMapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    assert_bytes(actual, expected, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

GLuint new_texture(GLenum target)
{
    GLuint texture;

    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_2D_MULTISAMPLE &&
        target != GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
}

cl_mem share_buffer(GLuint buffer, cl_mem_flags flags)
{
    cl_int status;
    cl_mem memory = clCreateFromGLBuffer(rig.context, flags, buffer, &status);

    assert_cl(status);
    return memory;
}

cl_mem share_texture(GLenum target, GLint level, GLuint texture)
{
    cl_int status;
    cl_mem memory =
        clCreateFromGLTexture(rig.context, CL_MEM_READ_WRITE, target, level, texture, &status);

    assert_cl(status);
    return memory;
}
