title: Some other value on stdout confirms nothing
rules: [BRIDGE-5, BRIDGE-7]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; echo "{}"; cat > /dev/null', "{folder}"]
    flush_on: state
    flush_timeout_secs: 0.1
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: true
  - abort
