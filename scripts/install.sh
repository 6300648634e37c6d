# shellcheck shell=bash
# Sourced by the other scripts. Each function installs only what is missing.

# apt_install PACKAGE...
apt_install() {
    if ! command -v apt-get >/dev/null; then
        echo "note: there is no apt-get, so assuming that these are installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

# need_command COMMAND [PACKAGE]: a copy that did not come from apt will do.
need_command() {
    command -v "$1" >/dev/null || apt_install "${2:-$1}"
}

# need_component CARGO_SUBCOMMAND COMPONENT
need_component() {
    cargo "$1" --version >/dev/null 2>&1 || rustup component add "$2"
}

# What it takes to build every test.
need_build_tools() {
    apt_install angelscript-dev binutils dpkg-dev g++ git make mono-mcs pkg-config valgrind
}

# conda_install FOLDER PROGRAM PACKAGE...: from conda-forge into target/FOLDER, unless PROGRAM is there.
conda_install() {
    local prefix=$PWD/target/$1 program=$2
    shift 2
    [[ -x $prefix/bin/$program ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "error: micromamba is needed to install $*. To get it, see" >&2
        echo "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
        return 1
    fi
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# Debian's Neovim is too old and it has no Helix. tests/editors looks in this folder.
need_terminal_editors() {
    conda_install editors hx nvim=0.12 helix=25.07 && need_command tmux
}

need_vscode() {
    conda_install code-server code-server code-server=4.114 && need_command chromium && apt_install fonts-dejavu-core
}

# npm_install FOLDER: no install scripts, since some would download binaries that nothing here runs.
npm_install() {
    need_command npm
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund)
}
