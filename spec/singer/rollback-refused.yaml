title: A bridge refuses rollback, and says so
rules: [BRIDGE-10]
must_refuse: { mentions: [rollback] }
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    rollback: true
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: null
