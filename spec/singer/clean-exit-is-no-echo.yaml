title: Under flush_on state, a target that exits cleanly without an echo has confirmed nothing
rules: [BRIDGE-5, BRIDGE-6]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; sed -n /STATE/q', "{folder}"]
    flush_on: state
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: true
  - write: [{ id: 2 }]
    error: true
  - do: close
    error: true
