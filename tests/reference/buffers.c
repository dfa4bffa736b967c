#include "rig.h"

enum {
    SIZE = 4099
};

static void assert_cl_sees(cl_mem memory, const guint8 *expected, size_t size)
{
    g_autofree guint8 *actual = g_malloc(size);

    assert_cl(clEnqueueReadBuffer(rig.queue, memory, CL_TRUE, 0, size, actual, 0, NULL, NULL));
    assert_bytes(actual, expected, size);
}

static void kernel_sees_and_changes_gl_data(void)
{
    g_autofree guint8 *data = random_bytes(SIZE);
    GLuint buffer = new_buffer(data, SIZE);
    cl_mem memory = share_buffer(buffer, CL_MEM_READ_WRITE);

    acquire(memory);
    rig_launch("invert", memory, memory, SIZE, 1);
    assert_cl(clFinish(rig.queue));
    assert_buffer_holds(buffer, data, SIZE);
    release(memory);
    for (size_t i = 0; i < SIZE; i++)
        data[i] = (guint8)~data[i];
    assert_buffer_holds(buffer, data, SIZE);
    assert_cl(clReleaseMemObject(memory));
}

static void write_and_check(GLuint buffer, cl_mem_flags flags)
{
    g_autofree guint8 *data = random_bytes(SIZE);
    cl_mem memory = share_buffer(buffer, flags);

    acquire(memory);
    assert_cl(clEnqueueWriteBuffer(rig.queue, memory, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
    release(memory);
    assert_buffer_holds(buffer, data, SIZE);
    assert_cl(clReleaseMemObject(memory));
}

static void command_writes_read_only_buffer(void)
{
    write_and_check(new_buffer(NULL, SIZE), CL_MEM_READ_ONLY);
}

static void immutable_store_is_written(void)
{
    GLuint buffer = new_buffer(NULL, 1);

    glBufferStorage(GL_ARRAY_BUFFER, SIZE, NULL, GL_MAP_READ_BIT);
    write_and_check(buffer, CL_MEM_WRITE_ONLY);
}

static void sub_buffer_follows_its_parent(void)
{
    g_autofree guint8 *data = random_bytes(SIZE);
    cl_mem parent = share_buffer(new_buffer(data, SIZE), CL_MEM_READ_WRITE);
    cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){1024, 7}, NULL);

    assert_status(clEnqueueReadBuffer(rig.queue, part, CL_TRUE, 0, 7, data, 0, NULL, NULL),
                  CL_INVALID_OPERATION);
    acquire(parent);
    assert_cl_sees(part, data + 1024, 7);
    release(parent);
    assert_cl(clReleaseMemObject(parent));
    assert_cl(clReleaseMemObject(part));
}

static void unacquired_use_is_refused(void)
{
    cl_mem memory = share_buffer(new_buffer(NULL, SIZE), CL_MEM_READ_WRITE);
    cl_kernel kernel = rig_kernel("invert");

    assert_cl(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    assert_cl(clSetKernelArg(kernel, 1, sizeof memory, &memory));
    assert_status(clEnqueueTask(rig.queue, kernel, 0, NULL, NULL), CL_INVALID_OPERATION);
    assert_status(clEnqueueReleaseGLObjects(rig.queue, 1, &memory, 0, NULL, NULL),
                  CL_INVALID_OPERATION);
    acquire(memory);
    assert_cl(clEnqueueTask(rig.queue, kernel, 0, NULL, NULL));
    release(memory);
    assert_status(clEnqueueFillBuffer(rig.queue, memory, "x", 1, 0, 1, 0, NULL, NULL),
                  CL_INVALID_OPERATION);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseMemObject(memory));
}

static void deleted_buffer_stays_deleted(void)
{
    g_autofree guint8 *data = random_bytes(SIZE);
    GLuint buffer = new_buffer(data, SIZE);
    cl_mem memory = share_buffer(buffer, CL_MEM_READ_WRITE);

    acquire(memory);
    release(memory);
    glDeleteBuffers(1, &buffer);
    acquire(memory);
    rig_launch("invert", memory, memory, SIZE, 1);
    release(memory);
    g_assert_false(glIsBuffer(buffer));
    assert_cl(clReleaseMemObject(memory));
}

static void everything_can_go_while_a_copy_waits(void)
{
    g_autofree guint8 *data = random_bytes(SIZE);
    GLuint buffer = new_buffer(NULL, SIZE);
    cl_context context =
        clCreateContextFromType(rig.properties, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, rig.device, 0, NULL);
    cl_mem memory = clCreateFromGLBuffer(context, CL_MEM_WRITE_ONLY, buffer, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);

    assert_cl(clEnqueueAcquireGLObjects(queue, 1, &memory, 1, &gate, NULL));
    assert_cl(clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, SIZE, data, 0, NULL, NULL));
    assert_cl(clEnqueueReleaseGLObjects(queue, 1, &memory, 0, NULL, NULL));
    assert_cl(clReleaseMemObject(memory));
    assert_cl(clReleaseContext(context));
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_buffer_holds(buffer, data, SIZE);
    assert_cl(clReleaseEvent(gate));
    assert_cl(clReleaseCommandQueue(queue));
}

void add_buffer_tests(void)
{
    g_test_add_func("/buffer/kernel", kernel_sees_and_changes_gl_data);
    g_test_add_func("/buffer/read-only", command_writes_read_only_buffer);
    g_test_add_func("/buffer/immutable", immutable_store_is_written);
    g_test_add_func("/buffer/sub-buffer", sub_buffer_follows_its_parent);
    g_test_add_func("/buffer/unacquired", unacquired_use_is_refused);
    g_test_add_func("/buffer/deleted", deleted_buffer_stays_deleted);
    g_test_add_func("/buffer/early-teardown", everything_can_go_while_a_copy_waits);
}
