/* The installed product: moved, extended, and read about. */
#include "product.h"

#define TOPIC "install"

#define CMAKE "'" CMAKE_PROGRAM "'"
#define PREFIX "\"$PWD/new home\""
#define INSTALLED PREFIX "/bin/clgltst"

static void install_and_move(void)
{
    shell(0, CMAKE " --install '" BUILD_DIR "' --prefix \"$PWD/first\" && mv first " PREFIX);
}

TEST(it_runs_from_anywhere_with_nothing_of_the_checkout)
{
    install_and_move();
    g_assert_cmpstr(shell(0, "find " PREFIX " -type l"), ==, "");
    assert_lacks(shell(0, "find " PREFIX " -name '*.so' -o -path '*/bin/*' | "
                          "while read -r file; do ldd \"$file\"; done"),
                 BUILD_DIR "/");

    /* Marks in its own copies show which files it reads. */
    shell(0, "cd " PREFIX "/share/clgltst && echo '/* moved */' >>data/report/common/page.css");
    real_shell(0, "mkdir elsewhere && ln -s " INSTALLED " elsewhere && cd elsewhere && "
                  "PATH=$PWD:$PATH env clgltst --reference -t 'OCLGLTexture[1]' --out r");
    assert_has(file_text("elsewhere/r/report.html"), "/* moved */");
    assert_has(real_shell(1, "rm -r " PREFIX "/share/clgltst/kernels; " INSTALLED
                             " --reference texture.read.2d.rgba8"),
               "new home/share/clgltst/kernels/");
}

TEST(a_vendor_builds_the_example_module)
{
    install_and_move();
    shell(0, "cp -r " PREFIX "/share/doc/clgltst/examples/vendor-module v && " CMAKE
             " -S v -B v/build -G Ninja -DCMAKE_PREFIX_PATH=" PREFIX
             " -DCMAKE_C_FLAGS='-Wall -Wextra -Wconversion -Werror' && " CMAKE " --build v/build");
    assert_has(real_shell(0, INSTALLED " --reference --load v/build/vendor.so vendor"),
               "\n6 passed, 0 failed, 0 skipped\n");
    assert_has(shell(1, real_line("buffer_untouched",
                                  INSTALLED " --reference --load v/build vendor.invert")),
               "VENDOR-1");
}

/* The words that completion offers for the last of `words`, each followed by a space. */
static const char *completed(const char *words)
{
    write_file("try", ". '" SOURCE_DIR "/packaging/completion.bash'\n"
                      "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                      "_clgltst \"$1\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                      "for word in \"${COMPREPLY[@]}\"; do printf '%s ' \"$word\"; done\n");
    return real_shell(0, text_of("bash try \"$REAL\" %s", words));
}

TEST(the_manual_and_the_completion_have_every_option)
{
    const char *manual = shell(0, "groff -man -ww -Tascii -P-cbou -rLL=200n '" BUILD_DIR
                                  "/share/man/man1/clgltst.1'");
    const char *offered = completed("--");
    g_auto(GStrv) options =
        g_strsplit(shell(0, "clgltst --help | grep -o -e '  --[a-z-]*' | xargs printf '%s\\n' | "
                            "head -c -1"),
                   "\n", -1);

    assert_lacks(manual, "warning");
    assert_has(manual, "compare OLD NEW\n");
    g_assert_cmpuint(g_strv_length(options), >, 20);
    for (char **option = options; *option; option++) {
        assert_has(manual, text_of("\n       %s", *option));
        assert_has(offered, text_of("%s ", *option));
    }
}

TEST(completion_offers_commands_names_and_values)
{
    g_assert_cmpstr(completed("co"), ==, "compare context. ");
    g_assert_cmpstr(completed("list texture.read.2"), ==,
                    "texture.read.2d. texture.read.2d_array. ");
    g_assert_cmpstr(completed("--module rend"), ==, "renderbuffer ");
    g_assert_cmpstr(completed("--format = rgba16f"), ==, "rgba16f ");
    g_assert_cmpstr(completed("--target rect"), ==, "rectangle ");
    g_assert_cmpstr(completed("--winsys gl"), ==, "gles glx ");
    g_assert_cmpstr(completed("--profile rel"), ==, "release ");
    g_assert_cmpstr(completed("compare tex"), ==, "");
}

TEST(cpack_makes_both_packages)
{
    shell(0, "\"$(dirname " CMAKE ")/cpack\" --config '" BUILD_DIR "/CPackConfig.cmake' -B .");
    assert_has(shell(0, "dpkg-deb --field clgltst_*.deb Depends"), "libjansson");
    assert_has(shell(0, "dpkg-deb --contents clgltst_*.deb"), "./usr/bin/clgltst\n");
    assert_has(real_shell(0, "tar xf clgltst-*.tar.gz && clgltst-*/bin/clgltst list"),
               "texture.read.2d.rgba8\n");
}
