name: damages
kind: command
# Prints the value of the record's field `out`, and refuses `no`.
command: [sh, -c, 'out=$(sed -n "s/.*\"out\":\"\(.*\)\"}/\1/p"); [ "$out" != no ] && printf "$out"']
