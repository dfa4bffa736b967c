# shellcheck shell=bash
# Cross-builds what the suite needs on Windows, from Debian's source packages, into $prefix.
# Only the libraries themselves are built: no tools, tests, documentation or translations.

# shellcheck disable=SC2154 # setup.sh has set it
helpers=$root/tests/windows
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/clgltst/windows
prefix=$cache/prefix
host=x86_64-w64-mingw32

# With lists of its own, so that the system's apt needs no deb-src line and stays as it is.
fetch_sources() {
  local here=$cache/sources
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$here/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$here/lists" -o "Dir::Cache=$here" -o "APT::Sandbox::User=$(id -un)")

  mkdir -p lists/partial
  # shellcheck disable=SC2016 # apt's own variables
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Origin: Debian' 'Identifier: Packages' | sort -u >sources.list
  "${apt[@]}" update
  "${apt[@]}" source glib2.0 pcre2 jansson libpng1.6 glew
}

# NAME VERSION FLAGS
describe_package() {
  printf 'libdir=%s\nName: %s\nDescription:\nVersion: %s\nCflags: -I%s\nLibs: -L%s %s\n' \
    "$prefix/lib" "$1" "$2" "$prefix/include" "$prefix/lib" "$3" >"$prefix/lib/pkgconfig/$1.pc"
}

# NAME ARGUMENTS-OF-GCC...
build_dll() {
  "$host-gcc" -w -shared -o "$prefix/bin/lib$1.dll" "-Wl,--out-implib,$prefix/lib/lib$1.dll.a" "${@:2}"
}

copy_headers() {
  mkdir -p "$prefix/include/GL"
  cp -r /usr/include/CL "$prefix/include"
}

build_pcre2() {
  cd pcre2-*/src || return
  cp config.h.generic config.h
  cp pcre2.h.generic pcre2.h
  cp pcre2_chartables.c.dist pcre2_chartables.c
  local parts
  mapfile -t parts < <(printf '%s\n' pcre2_*.c |
    grep -Ev 'dftables|fuzz|jit_(match|misc|test)|printint|ucptables')
  build_dll pcre2-8 -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE "${parts[@]}"
  cp pcre2.h "$prefix/include"
  describe_package libpcre2-8 10.42 -lpcre2-8
}

build_glib() {
  cd glib2.0-*/ || return
  # GLib's build asks for libffi, which only GObject uses, and looks for gettext in libintl.
  describe_package libffi 3.0.0 ''
  describe_package zlib 1 -lz
  cp "$helpers/intl/libintl.h" "$prefix/include"
  echo 'char ngettext, bind_textdomain_codeset;' | "$host-gcc" -xc -c -o intl.o -
  "$host-ar" rcs "$prefix/lib/libintl.a" intl.o

  cat >cross.ini <<END
[binaries]
c = '$host-gcc'
ar = '$host-ar'
windres = '$host-windres'
pkgconfig = 'pkgconf'
[built-in options]
c_args = '-I$prefix/include'
c_link_args = ['-L$prefix/lib', '-lintl']
[properties]
needs_exe_wrapper = true
pkg_config_libdir = '$prefix/lib/pkgconfig'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
  meson setup build --cross-file cross.ini --buildtype plain --wrap-mode nodownload \
    -Dtests=false -Dnls=disabled -Dglib_debug=disabled -Dwarning_level=0
  ninja -C build -j "$jobs" gmodule/libgmodule-2.0-0.dll
  cp build/{glib,gmodule}/*.dll "$prefix/bin"
  cp build/{glib,gmodule}/*.dll.a "$prefix/lib"
  cp --parents glib/*.h glib/deprecated/*.h "$prefix/include"
  cp glib/glib.h gmodule/gmodule.h build/glib/glibconfig.h "$prefix/include"
  describe_package glib-2.0 2.74 -lglib-2.0
  describe_package gmodule-no-export-2.0 2.74 -lgmodule-2.0
}

build_jansson() {
  cd jansson-*/src || return
  sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' jansson_config.h.in >jansson_config.h
  : >jansson_private_config.h
  build_dll jansson -I. -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_ATOMIC_BUILTINS ./*.c jansson.def
  cp jansson.h jansson_config.h "$prefix/include"
  describe_package jansson 2.14 -ljansson
}

build_png() {
  cd libpng1.6-*/ || return
  cp scripts/pnglibconf.h.prebuilt pnglibconf.h
  build_dll png png.c png{error,get,mem,pread,set,trans}.c png[rw]*.c -lz
  cp png.h pngconf.h pnglibconf.h "$prefix/include"
  cp "/usr/$host/lib/zlib1.dll" "$prefix/bin"
}

build_glew() {
  cd glew-*/ || return
  build_dll glew32 -nostdlib -fno-builtin -Iinclude -DGLEW_BUILD -DGLEW_NO_GLU src/glew.c -lopengl32
  cp include/GL/{glew,wglew}.h "$prefix/include/GL"
}

# The test-only OpenCL.dll. Like Khronos's, it does not export the functions of extensions.
build_loader() {
  sed -n '/^typedef struct _cl_icd_dispatch/,/^}/p' /usr/include/CL/cl_icd.h |
    grep -oP '\bcl[A-Z]\w+(?=;)' >names
  sed 's/.*/ENTRY_POINT(&)/' names >entry_points.h
  { echo EXPORTS && sed -E '/(KHR|EXT)$/d; /^clGetPlatformIDs$/! s/.*/& = jump_&/' names; } >OpenCL.def
  "$host-gcc" -O2 -Wall -Wextra -Wconversion -shared -static-libgcc -I. -isystem "$prefix/include" \
    -o "$prefix/bin/OpenCL.dll" "$helpers"/loader/*.c OpenCL.def \
    -L "$prefix/lib" -lglib-2.0 "-Wl,--out-implib,$prefix/lib/libOpenCL.dll.a"
}

# Each step runs once. Remove the cache to start afresh.
build_dependencies() {
  local step

  mkdir -p "$cache/sources" "$prefix"/{bin,include,lib/pkgconfig}
  for step in fetch_sources copy_headers build_{pcre2,glib,jansson,png,glew}; do
    [[ ! -e $cache/$step.done ]] || continue
    echo "${step/_/ }: see $cache/$step.log" >&2
    (cd "$cache/sources" && "$step") >"$cache/$step.log" 2>&1
    touch "$cache/$step.done"
  done
  (cd "$cache/sources" && build_loader)
}
