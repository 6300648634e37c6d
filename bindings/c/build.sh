#!/usr/bin/env bash
# Builds libasl.a and libasl.so for Linux, and puts them in OUT_DIR with the headers. docs/c.md covers Windows.
set -euo pipefail

profile=release
folder=release
if [[ ${1-} == --debug ]]; then
    profile=dev
    folder=debug
    shift
fi
if (($# != 1)) || [[ $1 == -* ]]; then
    echo "usage: bindings/c/build.sh [--debug] OUT_DIR" >&2
    exit 2
fi
out=$1
here=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$here/../../target}
built=$target/${CARGO_BUILD_TARGET:+$CARGO_BUILD_TARGET/}$folder

# Without a soname, a program that is linked by the library's path would look for it at that path.
"${CARGO:-cargo}" rustc --locked --manifest-path "$here/../../Cargo.toml" --target-dir "$target" --profile "$profile" \
    --lib --no-default-features --features capi --crate-type staticlib,cdylib -- -C link-arg=-Wl,-soname,libasl.so

mkdir -p "$out"
renames=$(mktemp)
trap 'rm -f "$renames"' EXIT

# The shared library exports only asl_*. An archive cannot hide anything, so whatever its C members define gets a
# prefix: ts_*, _ts_*, tree_sitter_*, and tree-sitter's few helpers with no prefix at all. Names that start with __
# are the compiler's own routines. It is readelf because nm stumbles over the bitcode in Rust's members.
"${READELF:-readelf}" --wide --symbols "$built/libasl.a" | awk '
    /^File: / { is_c = $0 !~ /\.rcgu\.o\)$/ }
    is_c && $5 == "GLOBAL" && $(NF - 1) != "UND" && $NF !~ /^__/ { print $NF, "asl_private_" $NF }
' | sort -u >"$renames"
if ! grep -q '^ts_parser_new ' "$renames"; then
    echo "build.sh: found no tree-sitter symbols in $built/libasl.a" >&2
    exit 1
fi
"${OBJCOPY:-objcopy}" --redefine-syms="$renames" --remove-section=.llvmbc --remove-section=.llvmcmd \
    "$built/libasl.a" "$out/libasl.a"
install -m 755 "$built/libasl.so" "$out"
install -m 644 "$here/asl.h" "$here/asl_lines.h" "$out"
