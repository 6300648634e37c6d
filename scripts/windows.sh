# shellcheck shell=bash
# Sourced after install.sh, to build for Windows on Linux and to run the result under Wine.

WINDOWS=x86_64-pc-windows-gnu
WINDOWS_BUILDS=$PWD/target/windows/$WINDOWS

# windows_cargo SUBCOMMAND ARGUMENT...
windows_cargo() (
    need_command x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    local cargo=(cargo)
    if [[ -d target/rust-windows ]] || ! rustup target add $WINDOWS 2>/dev/null; then
        # With no ready standard library for Windows, it is built from its source.
        conda_install rust-windows cargo rust=1.96.0 rust-src=1.96.0
        cargo=(env "PATH=$PWD/target/rust-windows/bin:$PATH" RUSTC_BOOTSTRAP=1 cargo -Zbuild-std)
    fi
    CARGO_TARGET_DIR=$PWD/target/windows "${cargo[@]}" "$1" --locked --target $WINDOWS "${@:2}"
)

# build_dll debug|release OUT_DIR: asl.dll, with an import library in the format of Microsoft's linker.
build_dll() {
    need_command llvm-dlltool llvm
    windows_cargo rustc --profile "${1/debug/dev}" --lib --no-default-features --features capi --crate-type cdylib
    local built=$WINDOWS_BUILDS/$1
    {
        printf 'LIBRARY asl.dll\nEXPORTS\n'
        x86_64-w64-mingw32-nm "$built/libasl.dll.a" | awk '$2 == "T" && $3 ~ /^asl_/ { print $3 }'
    } >"$built/asl.def"
    mkdir -p "$2"
    llvm-dlltool -m i386:x86-64 -d "$built/asl.def" -l "$2/asl.dll.lib"
    cp "$built/asl.dll" "$2"
}

# After this, `wine` runs in a Windows of its own under target/.
need_wine() {
    need_command x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    command -v wine >/dev/null || apt_install wine wine64
    export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -d $WINEPREFIX/drive_c ]] || { mkdir -p "$WINEPREFIX" && wine wineboot --init; }
    [[ -f $random ]] || x86_64-w64-mingw32-gcc -shared -o "$random" tests/windows/random.c -ladvapi32
}
