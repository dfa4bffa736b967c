/* The machine's host in a standalone file. */
#include "prelude.h"

#include "../machine/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_platform_id platform;
static cl_device_id shared_device;
static size_t steps_begun;

void require(bool done, const char *what)
{
    if (done)
        return;
    fprintf(stderr, "cannot %s\n", what);
    exit(2);
}

static const char *source_named(const char *name)
{
    const struct source *source = sequence_sources;

    while (source->name && strcmp(source->name, name) != 0)
        source++;
    require(source->name, "find a kernel or shader");
    return source->text;
}

void host_use_gl(unsigned context)
{
    window_system_use(context);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

/* The platform that the suite ran on, or else the first. */
cl_platform_id host_platform(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;

    if (platform)
        return platform;
    clGetPlatformIDs(COUNT_OF(platforms), platforms, &count);
    require(count > 0, "find an OpenCL platform");
    platform = platforms[0];
    for (cl_uint i = 0; i < count && i < COUNT_OF(platforms); i++) {
        char name[256] = "";

        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strcmp(name, sequence_platform) == 0)
            platform = platforms[i];
    }
    return platform;
}

cl_context host_context(unsigned context)
{
    static cl_context contexts[2];
    cl_context_properties list[7] = {CL_CONTEXT_PLATFORM, (cl_context_properties)host_platform()};
    cl_int(CL_API_CALL * ask)(const cl_context_properties *, cl_uint, size_t, void *, size_t *);

    if (contexts[context])
        return contexts[context];
    window_system_describe(list + 2);
    *(void **)&ask = clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
    if (ask)
        ask(list, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof shared_device, &shared_device, NULL);
    if (!shared_device)
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &shared_device, NULL);
    require(shared_device, "find a device that shares with GL");
    contexts[context] = clCreateContext(list, 1, &shared_device, NULL, NULL, NULL);
    require(contexts[context], "create a sharing context");
    return contexts[context];
}

cl_command_queue host_queue(unsigned context, unsigned queue)
{
    static cl_command_queue queues[2][2];
    cl_context owner = host_context(context);

    if (!queues[context][queue])
        queues[context][queue] = clCreateCommandQueue(owner, shared_device, 0, NULL);
    require(queues[context][queue], "create a queue");
    return queues[context][queue];
}

/* The machine has two programs: one of a single file, and one of two. */
cl_kernel host_kernel(unsigned context, const char *files, const char *name)
{
    static cl_program programs[2][2];
    static cl_kernel kernel;
    char names[2][32];
    cl_uint count = (cl_uint)sscanf(files, "%31s %31s", names[0], names[1]);
    cl_program *program = &programs[context][count - 1];

    if (!*program) {
        const char *texts[] = {source_named(names[0]), source_named(names[count - 1])};

        *program = clCreateProgramWithSource(host_context(context), count, texts, NULL, NULL);
        require(!clBuildProgram(*program, 1, &shared_device, NULL, NULL, NULL), "build a kernel");
    }
    if (kernel)
        clReleaseKernel(kernel);
    kernel = clCreateKernel(*program, name, NULL);
    return kernel;
}

static void attach_shader(GLuint program, GLenum stage, const char *preamble, const char *file)
{
    const char *texts[] = {preamble, source_named("common.glsl"), source_named(file)};
    GLuint shader = glCreateShader(stage);

    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint host_program(const char *fragment_file, const char *defines)
{
    char preamble[256], words[128], *end = preamble;
    GLuint program = glCreateProgram();
    GLint linked = GL_FALSE, minor = 0;

    glGetIntegerv(GL_MINOR_VERSION, &minor);
    end += sprintf(end, sequence_uses_es ? "#version 3%d0 es\n" : "#version 330 core\n", minor);
    snprintf(words, sizeof words, "%s", defines);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        if (strchr(word, '='))
            *strchr(word, '=') = ' ';
        end += sprintf(end, "#define %s\n", word);
    }
    attach_shader(program, GL_VERTEX_SHADER, preamble, "cover.vert");
    attach_shader(program, GL_FRAGMENT_SHADER, preamble, fragment_file);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require(linked, "build a shader");
    return program;
}

const char *host_error_name(cl_int code)
{
    static char text[24];

    snprintf(text, sizeof text, "error %d", code);
    return text;
}

void host_begin_step(enum op op)
{
    puts(op == OP_COUNT ? "cleaning up" : sequence_lines[steps_begun++]);
    fflush(stdout);
}

void host_compared(const char *rule, size_t texels)
{
    printf("    %zu texels are right (%s)\n", texels, rule);
}

static size_t parse_lines(struct step *steps, size_t room)
{
    struct world world = {0};
    size_t count = 0;

    for (; sequence_lines[count]; count++) {
        char line[STEP_TEXT_SIZE];

        require(count < room, "take so many steps");
        snprintf(line, sizeof line, "%s", sequence_lines[count]);
        const char *complaint = step_parse(line, &steps[count]);

        if (complaint || (complaint = world_advance(&world, &steps[count])))
            fprintf(stderr, "%s: %s\n", sequence_lines[count], complaint);
        require(!complaint, "run this sequence");
    }
    return count;
}

int main(void)
{
    static struct step steps[MOST_STEPS];
    size_t count = parse_lines(steps, COUNT_OF(steps));
    struct outcome outcome;

    host_use_gl(0);
    if (machine_run(steps, count, &outcome)) {
        puts("Pass");
        return 0;
    }
    printf("Fail at step %zu (%s): %s%s%s\n", outcome.step + 1, outcome.rule, outcome.cause,
           *outcome.detail ? ": " : "", outcome.detail);
    return outcome.blameless ? 2 : 1;
}
