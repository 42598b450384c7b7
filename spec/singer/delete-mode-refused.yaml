title: A bridge refuses the write mode delete, and says so
rules: [BRIDGE-10]
must_refuse: { mentions: [delete] }
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    write_mode: delete
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: null
