# Completion of shaderstat for bash. The program says what fits; if nothing does, files are offered.

_shaderstat() {
    local line=${COMP_LINE:0:COMP_POINT} words candidate
    # COMP_WORDS is split at each = and : too, and only the last such part, $2, gets replaced.
    read -ra words <<<"$line"
    [[ $line != *[[:space:]] ]] || words+=('')
    local kept=${words[-1]%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r candidate _; do
        COMPREPLY+=("${candidate#"$kept"}")
    done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
}

complete -o bashdefault -o default -F _shaderstat shaderstat
