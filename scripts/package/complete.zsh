#compdef shaderstat
# The program says what fits; if nothing does, files are offered.

local -a candidates
candidates=(${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
if (( $#candidates )); then
    candidates=("${(@)candidates//:/\\:}")
    candidates=("${(@)candidates/$'\t'/:}")
    _describe shaderstat candidates
else
    compset -P '*='  # as in --output=FILE and NAME=PATH
    _files
fi
