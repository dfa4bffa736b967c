/* Each diagnosis, against a fault that deserves it. */
#include "browser.h"
#include "product.h"

#define TOPIC "diagnosis"

static const char *run_fault(const char *fault, const char *cases)
{
    return shell(
        1, real_line(fault, text_of("clgltst --reference --jobs 1 --out r --overwrite %s", cases)));
}

/* Every selected case must fail with that diagnosis, whatever follows its colon. */
static void check_diagnosis(const char *fault, const char *cases, const char *expected)
{
    json_t *result;
    size_t i;

    run_fault(fault, cases);

    json_t *results = json_object_get(saved_run("r"), "cases");
    json_array_foreach(results, i, result)
    {
        const char *found = json_string_value(json_object_get(result, "diagnosis"));
        g_autofree char *kind = found ? g_strndup(found, strcspn(found, ":")) : NULL;

        if (!json_object_get(result, "texel") || g_strcmp0(kind, expected) != 0)
            g_error("%s should give '%s':\n%s", fault, expected, json_dumps(result, 0));
    }
}

TEST(each_pattern_is_named)
{
    static const char *const rows[][3] = {
        {"write_untouched", "texture.write.2d.rgba8 texture.write.3d.r8", "untouched output"},
        {"read_previous_round", "texture.read.2d.rg16f buffer.read", "the previous round's data"},
        {"read_flipped_rows", "texture.read.2d.r8 texture.read.2d_array.rgba32f", "flipped rows"},
        {"write_swapped_channels", "'texture.write.2d.rgba8*'", "swapped channels"},
        {"read_wrong_pitch", "texture.read.2d.r8 texture.read.2d.rgba32f",
         "a wrong pitch between rows"},
        {"read_slice_pitch", "texture.read.3d.r8", "a wrong pitch between layers"},
        {"read_other_layer", "texture.read.2d_array.r8", "another layer's data"},
        {"read_other_face", "'texture.levels.cube_*.rgba8'", "another face's data"},
        {"read_other_level", "texture.levels.2d.r8", "another level's data"},
        {"read_lost_low_bits", "texture.read.2d.rgba16 texture.read.2d.rgba32f", "lost low bits"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        check_diagnosis(rows[i][0], rows[i][1], rows[i][2]);
}

TEST(damage_without_a_pattern_gets_no_name)
{
    check_diagnosis("read_noise", "'texture.read.2d.*' 'texture.read.2d_array.r8*'", NULL);
    check_diagnosis("write_noise_after_first_row", "'texture.write.2d.*' texture.write.3d.r8",
                    NULL);
}

/* The console, junit.xml and the page. */
static void assert_everywhere(const char *console, const char *part)
{
    assert_has(console, part);
    assert_has(file_text("r/junit.xml"), part);
    assert_has(browser_text("#failures"), part);
}

TEST(every_output_has_the_evidence)
{
    const char *console = run_fault("read_zeros_with_complaints", "texture.read.2d.rgba8");

    shell(0, "mkdir alone && cp r/report.html alone");
    browser_open("alone/report.html");
    assert_everywhere(console, "zeros");
    assert_everywhere(console, "driver: the copy engine has stalled");
    assert_everywhere(console, "OpenGL: the texture is not resident");
    g_assert_cmpuint(count_of(console, "pictures/texture.read.2d.rgba8."), ==, 3);
    g_assert_cmpuint(count_of(file_text("r/junit.xml"), "[[ATTACHMENT|r/pictures/"), ==, 3);

    /* How many colours each picture has: noise, black, and red but where black was expected. */
    g_assert_cmpstr(browser_value("Promise.all([...document.images].map(async (image) => {"
                                  "  await image.decode();"
                                  "  const canvas = new OffscreenCanvas(67, 35).getContext('2d');"
                                  "  canvas.drawImage(image, 0, 0);"
                                  "  const rgba = canvas.getImageData(0, 0, 67, 35).data.buffer;"
                                  "  const count = new Set(new Uint32Array(rgba)).size;"
                                  "  return `${image.alt} ${count > 2000 ? 'many' : count}`;"
                                  "}))"),
                    ==, "expected many,actual 1,difference 2");
}

TEST(a_kernel_that_does_not_build_shows_its_log)
{
    shell(0, "mkdir m && cp '" BUILD_DIR "/lib/clgltst/modules/texture.so' m");
    write_file("m/image.cl", "#error the compiler objects\n");

    const char *console =
        shell(1, "CLGLTST_MODULE_DIR=m real_clgltst --reference --out r texture.read.2d.rgba8");
    browser_open("r/report.html");
    assert_everywhere(console, "the compiler objects");
}
