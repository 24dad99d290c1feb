# shellcheck shell=bash
# What the tests of an installation share. They start in the repository's root.

repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$0: $1" >&2
    exit 1
}

# expect WHAT WANTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || fail "$1: wanted '$2', but got '$3'"
}

assemble() {
    spirv-as --target-env spv1.3 "$repository/tests/cases/spill-once.spvasm" -o "$1"
}

# The program $1 runs a corpus twice, outside the checkout. One gate must pass, and one break.
check_main_job() (
    cd "$(mktemp -d -p "$scratch")" || exit
    mkdir shaders
    assemble shaders/a.spv
    "$1" run shaders -o good.csv
    "$1" run shaders --set bake=all -o bad.csv
    expect 'languages translated' 4 "$(grep -cE ',(wgsl|glsl|msl|hlsl),,ok,' good.csv)"
    "$1" compare bad.csv good.csv --fail-on 'wgsl.temporaries>0' >report
    local code=0
    "$1" compare good.csv bad.csv --fail-on 'wgsl.temporaries>0' >report 2>&1 || code=$?
    expect 'the exit code of a broken gate' 1 "$code"
)
