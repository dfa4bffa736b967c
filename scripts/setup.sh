# shellcheck shell=bash
# What the scripts share: packages, the build and a display. All of it prints to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

# Debian's names.
build_packages=(gcc libc6-dev cmake ninja-build pkgconf libglib2.0-dev libjansson-dev libpng-dev
  ocl-icd-opencl-dev opencl-c-headers libglew-dev libglut-dev libgl-dev libopengl-dev libegl-dev
  libx11-dev)
reference_packages=(pocl-opencl-icd libegl-mesa0 libglx-mesa0 libgl1-mesa-dri)
display_packages=(xvfb)
# shellcheck disable=SC2034 # for the scripts that read this one
test_packages=("${build_packages[@]}" "${reference_packages[@]}" "${display_packages[@]}"
  chromium libxml2-utils groff-base dpkg-dev file)

# Set-up failures exit like bad usage, so that they never read as a verdict on the driver.
die() {
  printf '%s: %s\n' "$0" "$*" >&2
  exit 2
}

needed=()

# Installs those that are missing. Without apt, they are named if something then fails.
need_packages() {
  needed+=("$@")
  command -v apt-get >/dev/null || return 0

  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    echo "Could not install ${missing[*]}; trying without" >&2
}

die_for_packages() {
  die "$1. It needs these packages, or your system's equivalents: ${needed[*]}"
}

configure_once() {
  [[ -e $build/build.ninja || -e $build/Makefile ]] &&
    grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt" && return
  rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
  cmake -S "$root" --preset default
}

# Quiet unless it fails. The lock lets several shards start from one checkout.
build_target() {
  mkdir -p "$build" || die "cannot write to $build"
  [[ -x $build/bin/clgltst ]] || echo "Building in $build" >&2
  (
    flock 9
    { configure_once && cmake --build "$build" --parallel "$(nproc)" --target "$1"; } \
      >"$build/build.log" 2>&1 || { tail -n 40 "$build/build.log" >&2 && false; }
  ) 9>"$build/build.lock" || die_for_packages "the build failed"
}

has_nvidia_gpu() {
  [[ -e /dev/nvidiactl ]]
}

# Starts an X server that ends with this process, however that ends and whatever it execs.
start_display() {
  local mesa=/usr/share/glvnd/egl_vendor.d/50_mesa.json number server=(env)

  if ! command -v Xvfb >/dev/null; then
    echo "There is no display and no Xvfb, so only EGL can be used; GLX needs the package xvfb" >&2
    return
  fi
  # The server itself must stay on Mesa: it crashes in NVIDIA's EGL.
  server+=(-u __GLX_VENDOR_LIBRARY_NAME "__EGL_VENDOR_LIBRARY_FILENAMES=$mesa")
  # In a session of its own it survives Ctrl-C, which lets the run end in order.
  if read -r -t 30 number < <(exec setsid setpriv --pdeathsig TERM "${server[@]}" \
    Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1280x1024x24 3>&1 >"$build/xvfb.log" 2>&1); then
    export DISPLAY=:$number
  else
    echo "Xvfb did not start, so only EGL can be used; see $build/xvfb.log" >&2
  fi
}
