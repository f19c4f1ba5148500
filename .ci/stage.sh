# shellcheck shell=bash disable=SC2034 # the variables are for the stages
# What the stages share. Sourced.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/build.sh"
builds=$(realpath -m "$builds")
cd "$root"

library_only=(-Dtests=disabled -Dharness=disabled -Dexamples=disabled)
# Fewer translation units compile sooner.
unity=(-Dunity=on -Dunity_size=1000)
cmake_unity=(-DCMAKE_UNITY_BUILD=ON)
# So does leaving out forced inlining, which serves where a stage tests flags and not the loops.
compact=-DVOLLEY_COMPACT
warnings='-Wconversion -Wshadow -Wdouble-promotion -Wcast-qual -Wvla'
c_warnings="$warnings -Wstrict-prototypes -Wmissing-prototypes"
# All but the tests, with every warning an error.
strictly=(-Dwerror=true -Dc_args="$c_warnings" -Dcpp_args="$warnings"
    -Dtests=disabled -Dharness=enabled -Dpeers=enabled -Dexamples=enabled)

robustness_support=(tests/robustness/{calls,columns,faults,ledger,samples,world}.c tests/geometry/fields.c)

# link BUILD PROGRAM COMPILER ARGUMENT...: makes builds/BUILD/PROGRAM with that build's library.
# It serves the builds that leave the tests out.
link() {
    local folder=$builds/$1
    compile "$1" src/libvolley.a
    "$3" -std=c11 -O1 -Iinclude "${@:4}" "$folder/src/libvolley.a" -lm -o "$folder/$2"
}

# from_tests TARGET...: brings part of the tests' build up to date, one stage at a time.
from_tests() {
    mkdir -p "$builds"
    (flock 9 && configure_tests && compile test "$@") 9>"$builds/test.lock"
}

# These two set conformance to the arguments that link the conformance program with any library.
host_conformance() {
    local folder=tests/geometry
    from_tests "$folder"/{libgeometry-checks.a,volley-conformance.p/conformance.c.o}
    conformance=("$builds/test/$folder"/{volley-conformance.p/conformance.c.o,libgeometry-checks.a})
}

# cross_conformance BUILD COMPILER FLAG...
cross_conformance() {
    local folder=$builds/$1-conformance file sources=()
    for file in "$root"/tests/geometry/*.c; do
        [[ $file == */suite.c ]] || sources+=("$file")
    done
    rm -rf "$folder"
    mkdir -p "$folder"
    env -C "$folder" "${@:2}" -std=c11 -O1 -ffp-contract=off -I"$root/include" -c "${sources[@]}"
    conformance=("$folder"/*.o)
}

# golden_on BACKENDS COMMAND...: that conformance program has the golden hash on just these backends.
golden_on() {
    local output status=0
    output=$("${@:2}" --golden | tr -d '\r') || status=$?
    echo "$output"
    ((status == 0)) && [[ $output == *"1 of 1 passed, on $1" ]]
}

run_wasi() { node --no-warnings --experimental-wasi-unstable-preview1 "$root/.ci/cross/run-wasi.js" "$@"; }

# The backends that this machine should offer, by the kernel's account of its CPU.
host_backends() {
    has_flags() { for flag; do grep -qw "$flag" /proc/cpuinfo || return; done; }
    if has_flags avx512f avx512vl avx512dq avx512bw; then printf 'avx512 '; fi
    if has_flags avx2 bmi1 bmi2; then printf 'avx2 '; fi
    echo sse scalar
}

# No backend may fuse a multiply and an add, even one that this machine cannot run. The
# bundle's refuse_fusion, which nothing calls, does so on purpose.
expect_unfused() {
    objdump -d "$1" | sed '/<refuse_fusion[.0-9]*>:$/,/^$/d' >"$1.s"
    grep -q 'vmulps.*zmm' "$1.s"
    if grep -m 5 -E 'vfn?m(add|sub)' "$1.s"; then
        return 1
    fi
}

# configure_cross NAME [FLAG]: a cross compiler must see SIMDe, and none of the host's other headers.
configure_cross() {
    local include=$builds/$1-include
    mkdir -p "$include"
    ln -sfn /usr/include/simde "$include/simde"
    configure "$1" --cross-file ".ci/cross/$1.ini" "${library_only[@]}" "${unity[@]}" \
        -Dwerror=true -Dc_args="$c_warnings -isystem$include ${2:-}"
}

# Makes a folder outside the checkout, named in scratch, that holds the work tree as a git
# repository: wraps and meson dist see only what is committed.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    copy_project "$scratch/volley"
    git -C "$scratch/volley" init -q
    commit_scratch
}

commit_scratch() {
    git -C "$scratch/volley" add .
    git -C "$scratch/volley" -c user.name=check -c user.email=check@invalid commit -qm 'Work tree'
}

# expect_hit COMMAND...: for the programs built from tests/packages/user.c.
expect_hit() { "$@" | diff - <(echo 'hit row 1'); }

# with_cmake PREFIX PROGRAM...: a CMake project finds the install in that folder of scratch. The
# programs run, and so does the project's own install.
with_cmake() {
    local project=$scratch/cmake-$1 program
    cp -r "$root/tests/packages/cmake" "$project"
    tee "$project"/user.{c,cpp} <"$root/tests/packages/user.c" >/dev/null
    cmake -G Ninja -S "$project" -B "$project/build" -DCMAKE_PREFIX_PATH="$scratch/$1"
    cmake --build "$project/build"
    cmake --install "$project/build" --prefix "$project/game"
    for program in "${@:2}" ../game/from-c; do
        expect_hit "$project/build/$program"
    done
}

# first_example PAGE LANGUAGE [FENCE]: the page's first block in that language, or with the fence
# "text" the output that is shown after it.
first_example() {
    awk -v first='```'"$2" -v fence='```'"${3:-$2}" \
        '$0 == "```" && inside { exit } inside; $0 == first { seen = 1 } seen && $0 == fence { inside = 1 }' "$root/$1"
}
# expect_example PAGE LANGUAGE COMMAND...: the command prints what is shown there.
expect_example() { "${@:3}" | diff - <(first_example "$1" "$2" text); }

# block_under PAGE HEADING: the first block of that section. It fails if there is none.
block_under() {
    awk -v heading="$2" '/^```/ { if (!fenced || !wanted) { fenced = !fenced; next } exit }
        !fenced && sub(/^#+ /, "") { wanted = $0 == heading }
        fenced && wanted { print; found = 1 } END { exit !found }' "$root/$1"
}

readme_program() { first_example README.md c; }
expect_readme() { expect_example README.md c "$@"; }

declared_calls() { sed -nE 's/^VOLLEY_API [^(]*\b(volley_\w+)\(.*/\1/p' "$root"/include/volley/*.h | sort; }

# What follows libvolley.so in the soname, by the header's account.
soversion=$(sed -nE 's/^#define VOLLEY_VERSION_(MAJOR|MINOR) //p' include/volley/base.h | paste -sd .)

# fails_with PATTERN COMMAND...
fails_with() {
    local output
    if output=$("${@:2}" 2>&1) || ! grep -qE -- "$1" <<<"$output"; then
        printf '%s\nExpected a failure with "%s" from: %s\n' "$output" "$1" "${*:2}"
        return 1
    fi
}
