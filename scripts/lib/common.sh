# shellcheck shell=bash
# Sourced first by every script: strict mode, the project's root as the working folder, and the build.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source scripts/lib/packages.sh

# For what takes long to set up and serves every checkout: Godot, and Bevy's build.
export IMPOSTOR_CACHE=${IMPOSTOR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/impostor}

# Debian's interpreter is the one that sees Debian's Python packages.
python() { /usr/bin/python3 -B "$@"; }

# [only_target=NAME] build FOLDER [CMAKE_OPTION...]
# make_forest SIDE WORK [LEVEL_OPTION...]: plants the sample forest in the folder WORK, and makes a level of it.
make_forest() {
  [[ -v IMPOSTOR ]] || build build
  install_packages python3-numpy python3-pil
  python samples/generator --species --forest "$1" "$2" >&2
  cp samples/forest/forest.json "$2"
  "${IMPOSTOR:-build/impostor}" level "$2/forest.json" --budget 6MB "${@:3}" >&2
}

build() {
  local folder=$1 generator=()
  shift
  install_for build
  [[ -e $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -B "$folder" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@" >/dev/null
  cmake --build "$folder" --parallel "$(nproc)" --target "${only_target:-all}" >&2
}

build_shader_statistics() {
  install_for shader-cost
  build build -DIMPOSTOR_SHADER_STATISTICS=ON
}

# Clang, since libFuzzer comes with it. Little optimisation keeps the build short, and assertions stay on.
build_with_clang() {
  install_for test full-test
  build "$@" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only"
}

build_with_sanitizers() {
  install_for shader-cost
  build_with_clang build-sanitize -DIMPOSTOR_SANITIZE=ON -DIMPOSTOR_UNIT_TESTS=ON -DIMPOSTOR_SHADER_STATISTICS=ON
}
