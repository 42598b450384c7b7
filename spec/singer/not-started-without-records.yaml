title: A run with no record never starts the target
rules: [BRIDGE-2]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; touch started', "{folder}"]
steps:
  - write: []
  - flush
  - close
expect:
  started: null
