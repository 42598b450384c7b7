title: A target that does not exit fails the flush at the timeout
rules: [BRIDGE-7, BRIDGE-6]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; sleep 60', "{folder}"]
    flush_timeout_secs: 0.1
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: true
  - do: close
    error: true
