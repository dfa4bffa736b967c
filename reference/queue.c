#include "queue.h"

#include "device.h"

cl_context queue_context(cl_command_queue queue)
{
    cl_context context = NULL;

    if (queue)
        next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    return context;
}

bool queue_is_out_of_order(cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;

    next.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

bool queue_is_rusticl(cl_command_queue queue)
{
    cl_device_id device = NULL;

    next.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    return device && device_platform_is(device, "rusticl");
}

/* The layer flushes on the program's behalf, which must not weaken the program's clFinish. */
static cl_int CL_API_CALL finish(cl_command_queue queue)
{
    if (queue_is_rusticl(queue))
        next.clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL);
    return next.clFinish(queue);
}

void queue_install(cl_icd_dispatch *table)
{
    table->clFinish = finish;
}
