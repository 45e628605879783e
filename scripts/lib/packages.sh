# shellcheck shell=bash
# The Debian packages that each job needs, and how to get them. Sourced by the scripts.

build_packages=(
  g++ cmake ninja-build pkg-config python3-glad libastcenc-dev libpugixml-dev libtiff-dev
  libcli11-dev libdeflate-dev libdraco-dev libfmt-dev libglm-dev libhwy-dev libmeshoptimizer-dev libspng-dev
  libsquish-dev libstb-dev libtinygltf-dev libtinyobjloader-dev libturbojpeg0-dev libutf8proc-dev libutfcpp-dev
  libwebp-dev libxxhash-dev libzstd-dev nlohmann-json3-dev
)
mesa_packages=(libegl1 libegl-mesa0 libgl1-mesa-dri libosmesa6)
test_packages=(
  "${mesa_packages[@]}"
  astcenc draco libgtest-dev make python3-jsonschema python3-numpy python3-pil python3-pytest python3-pytest-xdist
  python3-yaml zstd
)
browser_packages=(chromium time)
full_test_packages=(
  clang libclang-rt-dev git groff-base mypy python3-pip python3-venv zsh
  glslang-tools godot3-runner libegl-dev libgl-dev python3-moderngl spirv-cross xauth xvfb
)
shader_cost_packages=(glslang-tools libvulkan-dev mesa-vulkan-drivers spirv-cross)
slow_test_packages=(dpkg-dev file iproute2 munge qemu-user-static slurm-wlm wine wine64)
lint_packages=(clang-format clang-tidy flake8 git mypy python3-numpy python3-pil python3-venv shellcheck)

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_for() {
  local job
  for job in "$@"; do
    case $job in
      build) install_packages "${build_packages[@]}" ;;
      test) install_packages "${test_packages[@]}" ;;
      full-test) install_packages "${full_test_packages[@]}" ;;
      shader-cost) install_packages "${shader_cost_packages[@]}" ;;
      slow-test) install_packages "${slow_test_packages[@]}" ;;
      lint)
        install_packages "${lint_packages[@]}"
        install_pip_tools
        ;;
      portable) install_packages dpkg-dev nasm ;;
      arm64) install_packages dpkg-dev g++-aarch64-linux-gnu qemu-user-static ;;
      windows) install_packages clang dpkg-dev g++-mingw-w64-x86-64-posix lld nasm zip ;;
      peers) install_packages blender python3-numpy "${mesa_packages[@]}" ;;
      godot-chroot) install_packages debootstrap ;;
      bevy) install_packages libvulkan1 mesa-vulkan-drivers ;;
      npm) install_npm_packages ;;
      browser)
        install_packages "${browser_packages[@]}"
        install_npm_packages
        ;;
    esac
  done
}

install_npm_packages() {
  command -v npm >/dev/null || install_packages nodejs npm  # Node.js from other sources brings its own.
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund >&2
}

pip_tools=build/pip
install_pip_tools() {
  [[ -x $pip_tools/bin/gdlint ]] || { python -m venv "$pip_tools" && "$pip_tools/bin/pip" install --quiet gdtoolkit==4.5.0; }
}
