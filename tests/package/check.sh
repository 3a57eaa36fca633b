#!/usr/bin/env bash
# Uses the project from outside the checkout, in each way that docs/installing.md offers.
# Usage: check.sh BUILD_DIR, after `./run package` and `./run embed`.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
trap 'echo "check.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -E
cd "$outside"
cp -r "$project/tests/package/client" "$project"/tests/cases/{clean-3.5,index-past-end}.xsi .
warnings=(-Wall -Wextra -Wpedantic -Werror)

client_works() {
    "$@" index-past-end.xsi >said
    grep -qx index-out-of-range said
    grep -qx '[1-9][0-9]* blocks' said
}

# cmake_client NAME [CMAKE_OPTION]...
cmake_client() {
    cmake -S client -B "$1" --log-level=WARNING "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$(nproc)" >/dev/null
    client_works "$1/client"
    ctest --test-dir "$1" -N | grep -x 'Total Tests: 0' >/dev/null
}

# The library defines each function that the headers declare, and exports nothing else.
exports_only_the_api() {
    local prefix=$1
    echo '#include <dotxsi/dotxsi.h>' | cc -I "$prefix/include" -fsyntax-only -aux-info api -x c -
    grep '/dotxsi/.* extern ' api | sed -E 's/^[^(]*[ *](dotxsi_\w+) \(.*/\1/' | sort >declared
    test -s declared
    nm --defined-only "${@:2}" | awk 'NF == 3 { print $3 }' | sort | diff declared -
}

installation_works() {
    local prefix=$1 libraries flags
    libraries=$(dirname "$(find "$prefix" -name libdotxsi.a)")
    "$prefix/bin/dotxsi" validate --quiet clean-3.5.xsi
    man --warnings -l "$prefix"/share/man/man1/dotxsi.1* 2>&1 >page | diff /dev/null -
    grep -q -- --max-diagnostics page
    bash -n "$prefix/share/bash-completion/completions/dotxsi"
    test -s "$prefix/share/dotxsi/schemas/report.schema.json"
    test -s "$prefix/share/dotxsi/dotxsi.dict"
    test -n "$(ls "$prefix/share/dotxsi/seeds")"
    nm -D "$libraries/dotxsi/libdotxsi_mutator.so" | grep afl_custom_fuzz >/dev/null
    python3 "$prefix/share/dotxsi/corpus/run.py" --dotxsi "$prefix/bin/dotxsi" | tail -n 1
    exports_only_the_api "$prefix" -D "$libraries/libdotxsi.so"
    exports_only_the_api "$prefix" -g "$libraries/libdotxsi.a"

    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs dotxsi)
    c++ "${warnings[@]}" -x c++ client/client.c "${flags[@]}" -o from_pkg_config
    client_works env LD_LIBRARY_PATH="$libraries" ./from_pkg_config
    rm -rf found
    cmake_client found -DCMAKE_PREFIX_PATH="$prefix"
    client_works found/shared_client
}

echo "cmake --install, moved afterwards"
cmake --build "$build" >/dev/null
cmake --install "$build" --prefix "$outside/first place" >/dev/null
mv "first place" installed
installation_works "$outside/installed"

echo "the tarball"
mkdir tarball
tar -xf "$build"/package/dotxsi-*.tar.gz -C tarball --strip-components=1
installation_works "$outside/tarball"

echo "the .deb"
dpkg-deb --extract "$build"/package/dotxsi_*.deb deb
installation_works "$outside/deb/usr"

echo "the two files"
cp "$build"/embed/dotxsi.[ch] client
test -z "$(grep -F "$project" client/dotxsi.[ch] || true)"
for compiler in "gcc -std=c11 -O2" clang; do
    $compiler "${warnings[@]}" -DEMBEDDED client/client.c client/dotxsi.c -lm -o embedded
    client_works ./embedded
done
clang++ "${warnings[@]}" -DEMBEDDED -fsyntax-only -x c++ client/client.c
x86_64-w64-mingw32-gcc "${warnings[@]}" -DEMBEDDED client/client.c client/dotxsi.c -o embedded.exe

echo "FetchContent, from a git URL"
git -c advice.detachedHead=false clone -q "$project" copy
git -C copy checkout -q -B main
cmake_client fetched -DDOTXSI_URL="file://$outside/copy"

echo "add_subdirectory"
cmake_client added -DDOTXSI_FOLDER="$outside/copy"
echo "all work"
