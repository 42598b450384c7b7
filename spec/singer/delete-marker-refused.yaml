title: A bridge refuses delete_marker, and says so
rules: [BRIDGE-10]
must_refuse: { mentions: [delete_marker] }
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat >> got', "{folder}"]
    delete_marker: { field: _deleted }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: null
