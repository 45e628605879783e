# shellcheck shell=bash
# The static libraries of the archives: Debian's source packages, built once for each target. Sourced after common.sh.

source_packages=(
  draco fmtlib highway libdeflate libjpeg-turbo libspng libsquish libwebp libzstd meshoptimizer pugixml
  tiff tinyobjloader utf8proc xxhash zlib
)
sources=$IMPOSTOR_CACHE/sources

# With lists of its own, so that the system's settings stay as they are.
apt_for_sources() {
  apt-get -qq -o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt" -o "APT::Sandbox::User=$(id -un)" "$@"
}

fetch_sources() (
  [[ $(cat "$sources/fetched" 2>/dev/null) != "${source_packages[*]}" ]] || exit 0
  echo "Fetching Debian's sources into $sources" >&2
  rm -rf "$sources"
  mkdir -p "$sources/apt/lists/partial"
  cd "$sources/apt" || exit
  printf 'deb-src %s %s main\n' "$(debian_mirror)" bookworm "$(debian_mirror)" sid >sources.list
  apt_for_sources update
  apt_for_sources source --download-only "${source_packages[@]/%//bookworm}" >/dev/null
  for package in "${source_packages[@]}"; do dpkg-source --no-copy -x "$package"_*.dsc "../$package" >dpkg-source.log 2>&1; done
  # Some mirrors lack Debian 12's astcenc. It needs none of Debian's patches.
  apt_for_sources source --tar-only astc-encoder/bookworm &>/dev/null ||
    { rm -f astc-encoder_* && apt_for_sources source --tar-only astc-encoder/sid &>/dev/null; } ||
    compgen -G 'astc-encoder_*.orig.tar.*' >/dev/null ||
    { echo "The Debian mirror has no source of astc-encoder; try another mirror." >&2 && exit 1; }
  mkdir ../astc-encoder
  tar -xf astc-encoder_*.orig.tar.* -C ../astc-encoder --strip-components=1
  printf '%s\n' ./*.orig.tar.* | sed -E 's/^..(.*)_(.*)\.orig\.tar\..*/\1 \2/' | sort -u >../versions
  echo "${source_packages[*]}" >../fetched
)

# Prints the folder that holds TARGET's libraries. Its name changes with their recipe.
libraries_for() {
  local toolchain=$PWD/cmake/toolchains/$1.cmake folder
  folder=$IMPOSTOR_CACHE/libraries/$1-$(cat "$toolchain" cmake/libraries/CMakeLists.txt "$sources/versions" | sha256sum | cut -c-12)
  if [[ ! -e $folder/built ]]; then
    echo "Building the libraries for $1 in $folder" >&2
    cmake -S cmake/libraries -B "$folder/build" -G Ninja --toolchain "$toolchain" --install-prefix "$folder" \
      -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" -DSOURCES="$sources" >/dev/null || exit
    cmake --build "$folder/build" --parallel "$(nproc)" --target install >"$folder/log" 2>&1 ||
      { tail -n 40 "$folder/log" >&2 && exit 1; }
    rm -rf "$folder/build"
    touch "$folder/built"
  fi
  echo "$folder"
}

# copy_licences FOLDER DEBIAN_PACKAGE...: of every source package, and of the installed packages that are named.
copy_licences() {
  local folder=$1 package
  shift
  mkdir -p "$folder/common-licenses"
  cp "$sources/versions" "$folder/versions.txt"
  cp "$sources/astc-encoder/LICENSE.txt" "$folder/astc-encoder.txt"
  for package in "${source_packages[@]}"; do cp "$sources/$package/debian/copyright" "$folder/$package.txt"; done
  for package in "$@"; do cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"; done
  cp /usr/share/common-licenses/{Apache-2.0,BSD,CC0-1.0,GPL-2,GPL-3,LGPL-2.1} "$folder/common-licenses"
}
