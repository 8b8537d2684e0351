# shellcheck shell=bash
# Sets up what each job needs, from Debian or else from conda-forge. Sourced by the other scripts.

# shellcheck disable=SC2034 # Each script uses the lists that it needs.
{
    build_packages=(g++ cmake ninja-build qt6-base-dev libqt6opengl6-dev qt6-charts-dev qt6-svg-dev
        qt6-tools-dev qt6-l10n-tools qt6-qpa-plugins qt6-translations-l10n libyaml-dev
        libboost-dev libutf8proc-dev fonts-dejavu-core fonts-noto-cjk tzdata)
    numpy_packages=(python3-numpy python3-scipy)
    lint_packages=(clang-format-16 clang-tidy-16 shellcheck flake8 mypy git "${numpy_packages[@]}")
    fuzz_packages=(clang-16 libclang-rt-16-dev)
    screen_packages=(xvfb xauth xdotool openbox imagemagick)
}

# npm fetches the grammars. One that is already there is kept: Debian's would remove NodeSource's
# Node.js, with which it conflicts.
command -v npm >/dev/null || build_packages+=(npm ca-certificates)

as_root() {
    if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --quiet --no-install-recommends "$@"
}

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Creates the environment of environment.yml in build/conda, if that has changed, and activates it.
use_conda() {
    local tool prefix=$checkout/build/conda
    tool=$(type -P micromamba || type -P mamba || type -P conda) || {
        echo "Without apt and root, the tools come from conda-forge. Install micromamba first." >&2
        exit 1
    }
    if ! cmp -s "$checkout/environment.yml" "$prefix/environment.yml"; then
        echo "Installing the tools from conda-forge in build/conda." >&2
        rm -rf "$prefix"
        "$tool" env create --yes --quiet --prefix "$prefix" --file "$checkout/environment.yml" >&2
        cp "$checkout/environment.yml" "$prefix"
    fi
    # The packages' own activation scripts read variables that may be unset.
    set +u
    if [[ $tool == *mamba* ]]; then
        eval "$("$tool" shell activate --shell bash "$prefix")" >&2
    else
        eval "$("$tool" shell.posix activate "$prefix")" >&2
    fi
    set -u
    # On Linux, `ar` comes only with the target's prefix, which CMake takes from the compiler's name.
    local compiler
    for compiler in "$prefix"/bin/*-conda-linux-gnu-g++; do
        if [[ -x $compiler ]]; then export CXX=$compiler CC=${compiler%g++}gcc; fi
    done
}

can_install() {
    [[ $EUID == 0 ]] || { command -v sudo >/dev/null && { sudo -n true || sudo -v; } 2>/dev/null; }
}

# Installs those of the named Debian packages that are missing. It uses conda-forge instead where
# it cannot, where it did so before, or where RETRYSCOPE_CONDA is set.
need() {
    if [[ ${RETRYSCOPE_CONDA:-} || -d $checkout/build/conda ]] || ! command -v apt-get >/dev/null; then
        use_conda
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>&1) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! can_install; then
        use_conda
        return
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    as_root apt-get update --quiet >&2
    apt_install "${missing[@]}" >&2
}

# Configures and builds a CMake preset. Further arguments go to the build.
build() {
    cmake --preset "$1" --log-level=WARNING >&2
    # clangd looks in build/.
    [[ -e build/compile_commands.json ]] || ln -sf "$1/compile_commands.json" build/
    cmake --build --preset "$@" >&2
}
