/* Wait lists, events, fences and threads. */
#include "rig.h"

static const char before[] = "before", after[] = "after!";

static cl_command_queue new_queue(bool out_of_order)
{
    return clCreateCommandQueue(rig.context, rig.device,
                                out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0, NULL);
}

static void release_events(cl_event *events, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_cl(clReleaseEvent(events[i]));
}

static void user_event_holds_the_cycle(const void *out_of_order)
{
    enum {
        GATE,
        ACQUIRED,
        WRITTEN,
        RELEASED,
        COUNT
    };
    cl_command_queue queue = new_queue(out_of_order);
    cl_event events[COUNT];

    if (!queue) {
        g_test_skip("the device has no out-of-order queues");
        return;
    }
    GLuint buffer = new_buffer(before, sizeof before);
    cl_mem memory = share_buffer(buffer, CL_MEM_READ_WRITE);
    events[GATE] = clCreateUserEvent(rig.context, NULL);
    assert_cl(clEnqueueAcquireGLObjects(queue, 1, &memory, 1, &events[GATE], &events[ACQUIRED]));
    assert_cl(clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, sizeof after, after, 1,
                                   &events[ACQUIRED], &events[WRITTEN]));
    assert_cl(clEnqueueReleaseGLObjects(queue, 1, &memory, 1, &events[WRITTEN], &events[RELEASED]));
    g_usleep(10000);
    g_assert_cmpint(event_status(events[ACQUIRED]), >, CL_COMPLETE);
    assert_buffer_holds(buffer, before, sizeof before);

    assert_cl(clSetUserEventStatus(events[GATE], CL_COMPLETE));
    assert_buffer_holds(buffer, after, sizeof after);
    assert_status(event_status(events[RELEASED]), CL_COMPLETE);
    g_assert_cmphex(event_type(events[ACQUIRED]), ==, CL_COMMAND_ACQUIRE_GL_OBJECTS);
    g_assert_cmphex(event_type(events[RELEASED]), ==, CL_COMMAND_RELEASE_GL_OBJECTS);
    release_events(events, COUNT);
    assert_cl(clReleaseMemObject(memory));
    assert_cl(clReleaseCommandQueue(queue));
}

static void only_related_user_events_postpone_a_release(void)
{
    cl_command_queue other = new_queue(false);
    GLuint buffer = new_buffer(before, sizeof before);
    cl_mem memory = share_buffer(buffer, CL_MEM_READ_WRITE);
    cl_event events[4] = {clCreateUserEvent(rig.context, NULL)};

    assert_cl(clEnqueueMarkerWithWaitList(other, 1, &events[0], &events[1]));
    assert_cl(clFlush(other));
    acquire(memory);
    assert_cl(clEnqueueReleaseGLObjects(rig.queue, 1, &memory, 0, NULL, &events[2]));
    assert_status(event_status(events[2]), CL_COMPLETE);

    assert_cl(clEnqueueBarrierWithWaitList(rig.queue, 1, &events[1], NULL));
    acquire(memory);
    assert_cl(clEnqueueReleaseGLObjects(rig.queue, 1, &memory, 0, NULL, &events[3]));
    g_assert_cmpint(event_status(events[3]), >, CL_COMPLETE);
    assert_cl(clSetUserEventStatus(events[0], CL_COMPLETE));
    assert_status(event_status(events[3]), CL_COMPLETE);
    release_events(events, G_N_ELEMENTS(events));
    assert_cl(clReleaseMemObject(memory));
    assert_cl(clReleaseCommandQueue(other));
}

static void failed_user_event_ends_the_acquire(void)
{
    cl_command_queue queue = new_queue(false);
    cl_mem memory = share_buffer(new_buffer(before, sizeof before), CL_MEM_READ_WRITE);
    cl_event events[3] = {clCreateUserEvent(rig.context, NULL)};

    assert_cl(clEnqueueAcquireGLObjects(queue, 1, &memory, 1, &events[0], &events[1]));
    assert_cl(clEnqueueMarkerWithWaitList(rig.queue, 1, &events[0], &events[2]));
    assert_cl(clSetUserEventStatus(events[0], CL_OUT_OF_RESOURCES));
    clWaitForEvents(1, &events[1]);
    clWaitForEvents(1, &events[2]);
    /* Intel's runtime lets a marker complete after an event that failed. */
    g_assert_cmpint(event_status(events[1]) < CL_COMPLETE, ==,
                    event_status(events[2]) < CL_COMPLETE);
    release_events(events, G_N_ELEMENTS(events));
    assert_cl(clReleaseMemObject(memory));
    assert_cl(clReleaseCommandQueue(queue));
}

static void *write_without_gl(void *buffer)
{
    cl_mem memory = share_buffer(*(GLuint *)buffer, CL_MEM_WRITE_ONLY);

    for (int cycle = 0; cycle < 200; cycle++) {
        acquire(memory);
        assert_cl(clEnqueueWriteBuffer(rig.queue, memory, CL_FALSE, 0, sizeof after, after, 0, NULL,
                                       NULL));
        release(memory);
    }
    assert_cl(clFinish(rig.queue));
    assert_cl(clReleaseMemObject(memory));
    return NULL;
}

static void thread_needs_no_gl_context(void)
{
    GLuint buffer = new_buffer(before, sizeof before);

    glFinish();
    g_thread_join(g_thread_new("no-gl", write_without_gl, &buffer));
    assert_buffer_holds(buffer, after, sizeof after);
}

static void fence_event_outlives_its_sync(void)
{
    GLuint texture = new_texture(GL_TEXTURE_2D), framebuffer;
    cl_int status;

    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2048, 2048);
    cl_mem image = share_texture(GL_TEXTURE_2D, 0, texture);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    cl_event fence = clCreateEventFromGLsyncKHR(rig.context, sync, &status);
    assert_cl(status);
    glDeleteSync(sync);

    g_assert_cmphex(event_type(fence), ==, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR);
    assert_status(clEnqueueMarkerWithWaitList(rig.queue, 1, &fence, NULL), CL_INVALID_EVENT);
    assert_status(clSetUserEventStatus(fence, CL_COMPLETE), CL_INVALID_EVENT);
    assert_cl(clEnqueueAcquireGLObjects(rig.queue, 1, &image, 1, &fence, NULL));
    release(image);
    assert_status(event_status(fence), CL_COMPLETE);
    g_assert_null(clCreateEventFromGLsyncKHR(rig.context, NULL, &status));
    assert_status(status, CL_INVALID_GL_OBJECT);
    assert_cl(clReleaseEvent(fence));
    assert_cl(clReleaseMemObject(image));
    glDeleteFramebuffers(1, &framebuffer);
}

void add_sync_tests(void)
{
    g_test_add_data_func("/sync/in-order", NULL, user_event_holds_the_cycle);
    g_test_add_data_func("/sync/out-of-order", "", user_event_holds_the_cycle);
    g_test_add_func("/sync/other-queue", only_related_user_events_postpone_a_release);
    g_test_add_func("/sync/failure", failed_user_event_ends_the_acquire);
    g_test_add_func("/sync/thread", thread_needs_no_gl_context);
    g_test_add_func("/sync/fence", fence_event_outlives_its_sync);
}
