/* Shared buffers. */
#include "effects/effects.h"

/* clang-format off */
DATA_FAULT(buffer_reads_zeros, "BUF-01", "buffer.read.read_only", "Kernels see an empty buffer",
           TO_CL && IS_BUFFER, zero_all)
DATA_FAULT(buffer_read_whole_words, "BUF-01", "buffer.read.read_only",
           "Acquire leaves out the bytes after the last word",
           TO_CL && IS_BUFFER, lose_partial_word)
DATA_FAULT(buffer_read_whole_pages, "BUF-01", "buffer.read.read_only",
           "Past one page, acquire copies whole pages only",
           TO_CL && IS_BUFFER && o->bytes > 4096, lose_partial_page)
DATA_FAULT(buffer_read_one_byte, "BUF-01", "buffer.read.read_only",
           "A buffer of one byte is not copied",
           TO_CL && IS_BUFFER && o->bytes == 1, keep_old)
DATA_FAULT(buffer_read_16m, "BUF-01", "buffer.large", "Acquire stops after 16 MiB",
           TO_CL && IS_BUFFER, lose_after_16m)
DATA_FAULT(buffer_untouched, "BUF-02", "buffer.write.write_only",
           "What kernels write never reaches GL",
           TO_GL && IS_BUFFER, keep_old)
DATA_FAULT(buffer_write_64k, "BUF-02", "buffer.write.write_only", "Release stops after 64 KiB",
           TO_GL && IS_BUFFER, lose_after_64k)
DATA_FAULT(buffer_write_page_multiple, "BUF-02", "buffer.write.write_only",
           "A buffer of whole pages loses its last byte",
           TO_GL && IS_BUFFER && o->bytes % 4096 == 0, lose_last_texel)
DATA_FAULT(buffer_write_one_bit, "BUF-02", "buffer.write.write_only",
           "One bit is wrong in a buffer of over a megabyte",
           TO_GL && IS_BUFFER && o->bytes > 1 << 20, flip_one_bit)
FAULT(buffer_write_only_refused, "BUF-03", "buffer.write.write_only",
      "CL_MEM_WRITE_ONLY is refused",
      BEFORE(SHARE_BUFFER) && c->flags == CL_MEM_WRITE_ONLY, give(c, CL_INVALID_VALUE))
FAULT(buffer_size_rounded, "BUF-04", "buffer.size", "CL_MEM_SIZE is rounded up to a word",
      TOLD(MEM_INFO, CL_MEM_SIZE) && IS_BUFFER && o->bytes % 4, ANSWER(size_t) += 4 - o->bytes % 4)
FAULT(buffer_needs_contents, "BUF-05", "", "A store that holds only zeros counts as missing",
      DONE(SHARE_BUFFER) && is_blank(o), give(c, CL_INVALID_GL_OBJECT))
FAULT(buffer_read_ignores_offset, "BUF-06", "buffer.command.read",
      "clEnqueueReadBuffer starts at 0",
      BEFORE(READ) && IS_BUFFER && c->offset, c->offset = 0)
FAULT(buffer_write_aligns_offset, "BUF-06", "buffer.command.write",
      "clEnqueueWriteBuffer rounds its offset down to a word",
      BEFORE(WRITE) && IS_BUFFER && c->offset % 4, c->offset -= c->offset % 4)
FAULT(buffer_copy_whole_words, "BUF-06", "buffer.command.copy",
      "clEnqueueCopyBuffer copies whole words only",
      BEFORE(COPY) && IS_BUFFER && c->size > 4 && c->size % 4, c->size -= c->size % 4)
FAULT(buffer_fill_long_pattern, "BUF-06", "buffer.command.fill",
      "clEnqueueFillBuffer uses at most 16 bytes of a pattern",
      BEFORE(FILL) && IS_BUFFER && c->capacity > 16, c->capacity = 16)
FAULT(buffer_map_ignores_offset, "BUF-06", "buffer.command.map", "clEnqueueMapBuffer maps from 0",
      BEFORE(MAP) && IS_BUFFER && c->offset, c->offset = 0)
FAULT(buffer_rect_ignores_origin, "BUF-06", "buffer.command.write_rect",
      "clEnqueueWriteBufferRect starts at the corner",
      BEFORE(WRITE_RECT) && IS_BUFFER, c->origin = ORIGIN_ZERO)
FAULT(buffer_backs_no_image, "BUF-07", "", "A shared buffer cannot back an image",
      BEFORE(CREATE_IMAGE) && IS_BUFFER, give(c, CL_INVALID_IMAGE_DESCRIPTOR))
/* clang-format on */
