title: An exit status other than 0 fails the flush, and every call after it
rules: [BRIDGE-4, BRIDGE-6]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat > /dev/null; exit 3', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: true
  - write: [{ id: 2 }]
    error: true
  - do: flush
    error: true
  - do: close
    error: true
