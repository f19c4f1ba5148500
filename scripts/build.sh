# shellcheck shell=bash
# Configures and builds for the scripts, in folders under builds/. Sourced; prints only to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
builds=${VOLLEY_BUILDS:-$root/builds}
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

library_packages=(gcc libc6-dev meson ninja-build pkg-config libsimde-dev)
harness_packages=(libglib2.0-dev libjansson-dev)
peer_packages=(g++ libbox2d-dev libnanoflann-dev libembree-dev)
python_packages=(python3-dev python3-numpy python3-scipy)
wasm_packages=(nodejs npm python3 clang lld wasi-libc libclang-rt-14-dev-wasm32 binaryen)
# shellcheck disable=SC2034 # for the callers
binding_packages=("${python_packages[@]}" python3-shapely python3-pytest luajit lua-busted "${wasm_packages[@]}")

# configure NAME [MESON OPTION...]: sets up builds/NAME, and does so again when the options, the
# compiler or the optional packages have changed. It shows meson's output only on failure.
configure() {
    local folder=$builds/$1 settings log
    shift
    settings="$root $* ${CC:-} ${CXX:-} ${missing[*]:-}"
    [[ -f $folder/settings && $(<"$folder/settings") == "$settings" ]] && return
    echo "Configuring $folder"
    [[ ! -d $folder/meson-private ]] || rm -rf "$folder"
    if ! log=$(meson setup "$folder" "$root" "$@" 2>&1); then
        echo "$log"
        return 1
    fi
    echo "$settings" >"$folder/settings"
} >&2

# compile NAME [NINJA ARGUMENT...]
compile() { ninja -C "$builds/$1" ${VOLLEY_JOBS:+"-j$VOLLEY_JOBS"} "${@:2}" >&2 </dev/null; }

# The project's files, from its root. This needs no git, which a release archive lacks.
project_files() {
    (cd "$root" && find . \( -path ./.git -o -path './build*' -o -path ./.cache -o -name __pycache__ \
        -o -name node_modules -o -path ./bindings/js/dist \
        -o -path './subprojects/simde-*' -o -path ./subprojects/packagecache \) -prune \
        -o -type f -printf '%P\n' | sort)
}

# copy_project FOLDER
copy_project() {
    mkdir -p "$1"
    project_files | tar -C "$root" -cf - -T - | tar -C "$1" -xf -
}

# Debian's Emscripten links with node modules that only Debian's own node finds unaided.
use_emscripten() { export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs; }

configure_tests() { configure test -Dtests=enabled -Dharness=enabled -Dexamples=enabled; }

# Everything under ASan and UBSan, instrumented for libFuzzer too. Unrolled kernels would take
# minutes to compile here, and tracing comparisons would slow every test that shares this build.
configure_sanitizers() {
    local flags='-DVOLLEY_COMPACT -fno-sanitize-recover=all -gline-tables-only'
    flags+=' -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls'
    export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
    CC=clang CXX=clang++ configure sanitizers -Dtests=enabled -Dharness=enabled -Dpeers=disabled \
        -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false -Dc_args="$flags"
}

# Builds the benchmark program, whose path is then in harness. VOLLEY_BOX2D3, VOLLEY_EMBREE4 and
# VOLLEY_PICO_TREE may give the absolute paths of those peers.
build_harness() {
    need "${library_packages[@]}" "${harness_packages[@]}"
    want "${peer_packages[@]}"
    configure bench -Dharness=enabled -Dtests=disabled -Dexamples=disabled \
        ${VOLLEY_BOX2D3:+"-Dbox2d3=$VOLLEY_BOX2D3"} \
        ${VOLLEY_EMBREE4:+"-Dembree4=$VOLLEY_EMBREE4"} \
        ${VOLLEY_PICO_TREE:+"-Dpico_tree=$VOLLEY_PICO_TREE"}
    compile bench bench/volley-bench
    # shellcheck disable=SC2034 # for the caller
    harness=$builds/bench/bench/volley-bench
}
