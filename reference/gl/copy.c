/* Moves an object's contents between GL and mapped CL memory, with no copy in between where GL has
 * a call for it. Nothing stays bound, so that the program's deletions free memory. */
#include "embedded.h"
#include "gl/multisample.h"
#include "gl/scratch.h"
#include "gl/shader.h"

enum {
    STAGING_BYTES = 8 << 20
};

static void read_buffer(const struct gl_object *object, char *to)
{
    gl.BindBuffer(GL_COPY_READ_BUFFER, object->buffer);
    gl.GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)object->offset, (GLsizeiptr)object->bytes,
                        to);
    gl.BindBuffer(GL_COPY_READ_BUFFER, 0);
}

static void write_buffer_in_stages(const struct gl_object *object, const char *from)
{
    GLuint staging;

    gl.GenBuffers(1, &staging);
    gl.BindBuffer(GL_COPY_READ_BUFFER, staging);
    for (size_t done = 0; done < object->bytes; done += STAGING_BYTES) {
        GLsizeiptr bytes = (GLsizeiptr)MIN(object->bytes - done, STAGING_BYTES);

        gl.BufferData(GL_COPY_READ_BUFFER, bytes, from + done, GL_STREAM_COPY);
        gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0,
                             (GLintptr)(object->offset + done), bytes);
    }
    gl.DeleteBuffers(1, &staging);
}

static void write_buffer(const struct gl_object *object, const char *from)
{
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, object->buffer);
    gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)object->offset, (GLsizeiptr)object->bytes,
                     from);
    /* An immutable store may refuse uploads, but never copies. */
    if (gl_failed())
        write_buffer_in_stages(object, from);
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, 0);
}

static void set_pitches(const struct gl_object *object, struct pixels pixels)
{
    GLint row_length = (GLint)(pixels.row_pitch / object->format->texel_size);
    GLint image_height = pixels.row_pitch ? (GLint)(pixels.slice_pitch / pixels.row_pitch) : 0;

    if (object->size[2] == 1)
        image_height = 0;
    gl.PixelStorei(GL_PACK_ROW_LENGTH, row_length);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
    gl.PixelStorei(GL_PACK_IMAGE_HEIGHT, image_height);
    gl.PixelStorei(GL_UNPACK_IMAGE_HEIGHT, image_height);
}

static void read_texture(const struct gl_object *object, char *to)
{
    gl.BindTexture(object->target->binding, object->name);
    gl.GetTexImage(object->target->name, object->level, object->format->layout,
                   object->format->type, to);
    gl.BindTexture(object->target->binding, 0);
}

static void write_texture(const struct gl_object *object, const char *from)
{
    GLenum target = object->target->name;
    GLenum layout = object->format->layout, type = object->format->type;
    GLsizei width = (GLsizei)object->size[0], height = (GLsizei)object->size[1];

    gl.BindTexture(object->target->binding, object->name);
    if (target == GL_TEXTURE_1D)
        gl.TexSubImage1D(target, object->level, 0, width, layout, type, from);
    else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        gl.TexSubImage3D(target, object->level, 0, 0, 0, width, height, (GLsizei)object->size[2],
                         layout, type, from);
    else
        gl.TexSubImage2D(target, object->level, 0, 0, width, height, layout, type, from);
    gl.BindTexture(object->target->binding, 0);
}

struct attachment {
    GLenum point;
    GLenum colour_buffer;
    GLbitfield blit_mask;
};

static struct attachment attachment_for(const struct gl_format *format)
{
    if (format->layout == GL_DEPTH_STENCIL)
        return (struct attachment){GL_DEPTH_STENCIL_ATTACHMENT, GL_NONE, GL_DEPTH_BUFFER_BIT};
    if (format->layout == GL_DEPTH_COMPONENT)
        return (struct attachment){GL_DEPTH_ATTACHMENT, GL_NONE, GL_DEPTH_BUFFER_BIT};
    return (struct attachment){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT};
}

static GLuint bind_new_framebuffer(struct attachment attachment)
{
    GLuint framebuffer;

    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.ReadBuffer(attachment.colour_buffer);
    gl.DrawBuffer(attachment.colour_buffer);
    return framebuffer;
}

static GLuint bind_renderbuffer(const struct gl_object *object)
{
    struct attachment attachment = attachment_for(object->format);
    GLuint framebuffer = bind_new_framebuffer(attachment);

    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment.point, GL_RENDERBUFFER, object->name);
    return framebuffer;
}

static void read_renderbuffer(const struct gl_object *object, char *to)
{
    GLuint framebuffer = bind_renderbuffer(object);

    gl.ReadPixels(0, 0, (GLsizei)object->size[0], (GLsizei)object->size[1], object->format->layout,
                  object->format->type, to);
    gl.DeleteFramebuffers(1, &framebuffer);
}

/* Leaves it bound. */
static GLuint upload_rows(const struct gl_object *object, const char *from, GLsizei rows)
{
    const struct gl_format *format = object->format;
    GLenum internal = format->internal == GL_BGRA ? GL_RGBA8 : format->internal;
    GLuint texture;

    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.TexImage2D(GL_TEXTURE_2D, 0, (GLint)internal, (GLsizei)object->size[0], rows, 0,
                  format->layout, format->type, from);
    return texture;
}

static void blit_rows(const struct gl_object *object, const char *from, GLint first, GLsizei rows)
{
    struct attachment attachment = attachment_for(object->format);
    GLsizei width = (GLsizei)object->size[0];
    GLuint texture = upload_rows(object, from, rows), framebuffers[2];

    framebuffers[0] = bind_new_framebuffer(attachment);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, attachment.point, GL_TEXTURE_2D, texture, 0);
    framebuffers[1] = bind_renderbuffer(object);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    gl.BlitFramebuffer(0, 0, width, rows, 0, first, width, first + rows, attachment.blit_mask,
                       GL_NEAREST);
    gl.DeleteFramebuffers(2, framebuffers);
    gl.DeleteTextures(1, &texture);
}

static void blit_to_renderbuffer(const struct gl_object *object, struct pixels from)
{
    size_t band = MAX(STAGING_BYTES / (object->size[0] * object->format->texel_size), 1);

    for (size_t row = 0; row < object->size[1]; row += band) {
        /* Or the bands would all wait in memory for their turn. */
        if (row > 0)
            gl.Finish();
        blit_rows(object, from.data + row * from.row_pitch, (GLint)row,
                  (GLsizei)MIN(object->size[1] - row, band));
    }
}

static void draw_to_renderbuffer(const struct gl_object *object, const char *from)
{
    GLuint texture = upload_rows(object, from, (GLsizei)object->size[1]);
    GLuint framebuffer = bind_renderbuffer(object);

    gl_use_shader(embedded_copy_frag, object->format, "sampler2D", "");
    gl_cover((GLsizei)object->size[0], (GLsizei)object->size[1]);
    gl.DeleteFramebuffers(1, &framebuffer);
    gl.DeleteTextures(1, &texture);
}

/* Mesa keeps the last render target alive, deleted or not, until there is another. */
static void leave_render_target(void)
{
    struct scratch_target target = gl_bind_scratch_target(1, 1);

    gl.ClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
    gl_delete_scratch_target(target);
}

/* GL cannot upload to a renderbuffer, so the texels go by way of a texture. A blit keeps every bit,
 * but Mesa sends one to the first layer of an EGL image's storage, whichever the image names. */
static void write_renderbuffer(const struct gl_object *object, struct pixels from)
{
    if (object->imported && attachment_for(object->format).colour_buffer != GL_NONE)
        draw_to_renderbuffer(object, from.data);
    else
        blit_to_renderbuffer(object, from);
    leave_render_target();
}

void gl_read(const struct gl_object *object, struct pixels to)
{
    if (object->buffer) {
        read_buffer(object, to.data);
        return;
    }
    if (object->samples) {
        gl_read_samples(object, to);
        return;
    }
    set_pitches(object, to);
    if (object->target == &gl_renderbuffer_target)
        read_renderbuffer(object, to.data);
    else
        read_texture(object, to.data);
}

void gl_write(const struct gl_object *object, struct pixels from)
{
    if (object->buffer) {
        write_buffer(object, from.data);
        return;
    }
    set_pitches(object, from);
    if (object->target == &gl_renderbuffer_target)
        write_renderbuffer(object, from);
    else
        write_texture(object, from.data);
}
