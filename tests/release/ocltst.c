#include "product.h"

#define TOPIC "ocltst"

static const char *listed(const char *flags)
{
    return real_shell(0, text_of("clgltst -l %s", flags));
}

TEST(every_mapped_glob_matches_a_case)
{
    /* An entry that matches nothing is an error. */
    const char *tests =
        shell(0, "sed -n 's/^\\[\\(OCL.*\\)\\]/-t \\1/p' '" SOURCE_DIR "/data/ocltst.ini' | xargs");

    g_assert_cmpuint(count_of(tests, "-t "), >=, 9);
    listed(tests);
    assert_has(listed("-m ./build/liboclgl.so"), "OCLGLBuffer\nOCLGLBufferMultipleQueues\n");
}

TEST(every_glob_in_the_docs_matches_a_case)
{
    const char *globs =
        shell(0, "sed -n '/^## ocltst.s tests/,$p' '" SOURCE_DIR "/docs/from-ocltst.md'"
                 " | grep '^|' | cut -d'|' -f3 | grep -o '`[^`]*`' | tr '`\\n' \"' \"");

    g_assert_cmpuint(count_of(globs, "."), >, 40);
    listed(globs);
}

TEST(subtests_are_picked_by_index_and_range)
{
    g_assert_cmpstr(listed("-t 'OCLGLTexture[5]'"), ==, "texture.rendered.2d.rgba8\n");
    g_assert_cmpuint(count_of(listed("-t 'OCLGLTexture[2-5]'"), "\n"), ==, 8);
    g_assert_cmpuint(count_of(listed("-t 'OCLGLTexture[6-]'"), "\n"), ==, 2);
    g_assert_cmpuint(count_of(listed("-t'OCLGLTexture[-1]'"), "\n"), ==, 6);
    g_assert_cmpuint(count_of(listed("-t OCLGLTexture -a 'OCLGLTexture[1-7]'"), "\n"), ==, 3);
    assert_has(listed("-t OCLGLPerfSepia -a 'OCLGLPerfSepia[1]'"), "perf.frames");
    assert_has(real_shell(2, "clgltst -t 'OCLGLTexture[8]'"), "subtests 0 to 7");
    assert_has(real_shell(2, "clgltst -t 'OCLGLTexture[x]'"), "not of the form");
    assert_has(real_shell(2, "clgltst -t OCLGLTextur"), "did you mean 'OCLGLTexture'");
    real_shell(2, "clgltst -t OCLGLBuffer -a OCLGLBuffer");
}

TEST(lists_are_read_as_people_save_them)
{
    write_file("modules", "C:\\tests\\OCLGL.DLL\r\n");
    write_file("tests", "\xef\xbb\xbf oclgltexture [ 4 - 7 ] \r\n\r\nOCLGLFenceSync\r\n");
    write_file("avoid", "# all clear\nOCLGlobalOffset\nOCLGLFenceSync\nOCLGLTexture[-6]\n");
    g_assert_cmpstr(listed("-T tests -A avoid"), ==, "texture.rendered.2d.rgba32f\n");
    g_assert_cmpstr(listed("-M modules -T tests -A avoid"), ==, "OCLGLTexture\n");
    assert_has(listed("-T tests -A nowhere"), "excludes nothing");
    write_file("avoid", "\nOCLGLTextrue\n");
    assert_has(real_shell(2, "clgltst -l -A avoid"), "avoid:2: ");
    assert_has(real_shell(2, "clgltst -T /dev/null"), "lists nothing");
    assert_has(real_shell(2, "clgltst -m liboclruntime.so"), "unknown module 'oclruntime'");
}

TEST(flags_keep_their_meanings)
{
    const char *output = shell(0, "clgltst -m good.so -t good.plain -iR -n3 -g 2 -p amd -v 2 "
                                  "-w -x 8 -y 8 -s 1 -o log --out r");

    g_assert_cmpstr(file_text("log"), ==, output);
    assert_lacks(output, "Mock GPU");
    assert_has(output, "good.plain.b");
    assert_saved("r", "good.plain.a", "runs", "3");
    assert_has(saved("r", NULL, "arguments"), "\"Advanced Micro Devices\",\"--device\",\"2\"");
    assert_has(shell(2, "clgltst -t"), "-t needs a value");
    assert_has(shell(2, "clgltst -z"), "unknown option '-z'");
    assert_has(shell(2, "clgltst -t good.plain -o /dev/full"), "cannot write /dev/full");
}

static const char *order_of(const char *flags)
{
    return shell(0, text_of("rm -f events; clgltst -t good.grid -s 1 %s >/dev/null && "
                            "grep -o 'begin .*' events",
                            flags));
}

TEST(r_shuffles_anew_unless_a_seed_is_given)
{
    g_assert_cmpstr(order_of("-r --seed 5"), ==, order_of("-r --seed 5"));
    g_assert_cmpstr(order_of("-r"), !=, order_of("-r"));
    g_assert_cmpuint(strlen(order_of("-r")), ==, strlen(order_of("")));
}

TEST(service_messages_name_ocltst_s_subtests)
{
    const char *output =
        shell(1, real_line("read_flipped_rows",
                           "clgltst --reference -c -V -m liboclgl.so "
                           "-t 'OCLGLTexture[1-2]' -a 'OCLGLTexture[2]' -t OCLGLBuffer"));

    assert_has(output, "##teamcity[testFailed name='oclgl.OCLGLTexture.1' message='FAILED' ");
    assert_has(output, "##teamcity[testIgnored name='oclgl.OCLGLTexture.2']");
    assert_has(output,
               "name='oclgl.OCLGLBuffer.0']\n##teamcity[testFinished name='oclgl.OCLGLBuffer.0'");
}

TEST(a_driver_cannot_write_service_messages)
{
    const char *output =
        shell(1, "MOCK_VERSION=\"##teamcity[message text='x']\" clgltst -J -t bad.rubbish");

    assert_has(output, "##jenkins[testFailed name='bad.rubbish' ");
    assert_has(output, "\\x1b|[31m");
    assert_lacks(output, "##teamcity[");
}
