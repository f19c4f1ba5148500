# shellcheck shell=bash
# Installs missing Debian packages, or names them where it cannot. Sourced; prints only to stderr.

has_header() { echo "#include <$2>" | cc -x "$1" -E - >/dev/null 2>&1; }

# What scripts/test and scripts/bench need is recognised by what it offers, so that a copy from
# pip, Homebrew or another distribution counts.
has_package() {
    case $1 in
    gcc) command -v cc ;;
    libc6-dev) has_header c stdio.h ;;
    g++) command -v c++ ;;
    binutils) command -v readelf ;;
    ninja-build) command -v ninja ;;
    nodejs) command -v node ;;
    emscripten) command -v emcc ;;
    meson | pkg-config | hyperfine | cmake | git | python3 | npm | luajit) command -v "$1" ;;
    libsimde-dev) has_header c simde/simde-arch.h ;;
    libcriterion-dev) pkg-config --exists criterion ;;
    libglib2.0-dev) pkg-config --exists glib-2.0 ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libsdl2-dev) pkg-config --exists sdl2 ;;
    libbox2d-dev) has_header c++ box2d/b2_api.h ;;
    libnanoflann-dev) pkg-config --exists nanoflann ;;
    libembree-dev) has_header c embree3/rtcore.h || has_header c embree4/rtcore.h ;;
    *) [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed ]] ;;
    esac >/dev/null 2>&1
}

# Runs apt-get as root, where that is possible and allowed.
apt_get() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [[ ${VOLLEY_INSTALL:-yes} != no ]] && command -v apt-get >/dev/null || return 1
    if ((EUID != 0)); then
        command -v sudo >/dev/null || return 1
        apt=(sudo "${apt[@]}")
    fi
    echo "Running apt-get (VOLLEY_INSTALL=no prevents this): $*"
    "${apt[@]}" -y --no-install-recommends "$@" >/dev/null
} >&2 </dev/null

# One unreachable source fails the update, though the others may hold what is needed.
update_lists() { apt_get update || true; }

# Leaves in missing those of the packages that are absent and could not be installed.
install_missing() {
    local package
    missing=()
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)) && update_lists && apt_get install "${missing[@]}"; then
        missing=()
    fi
}

# need PACKAGE...: ends the script unless all are there.
need() {
    install_missing "$@"
    if ((${#missing[@]} > 0)); then
        echo "Install these packages (by their Debian names) and run again: ${missing[*]}" >&2
        exit 1
    fi
}

# want PACKAGE...: goes on without those that are not.
want() {
    install_missing "$@"
    if ((${#missing[@]} > 0)); then
        echo "Going on without these optional packages (by their Debian names): ${missing[*]}" >&2
    fi
}
