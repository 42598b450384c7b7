title: A flush returns only after the target has finished its work
rules: [BRIDGE-4]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat > /dev/null; sleep 0.05; echo stored > got', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - flush
  - check: { got: "stored\n" }
  - close
