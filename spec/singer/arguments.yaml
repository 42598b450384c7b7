title: The config flag comes before args, and no shell reads them
rules: [BRIDGE-1]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; printf "%s\n" "$1" "$3" "$4" > got; cat > /dev/null', "{folder}"]
    args: ["$HOME *", "; exit 1"]
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: "--config\n$HOME *\n; exit 1\n"
