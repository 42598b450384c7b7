title: A variable in env reaches a target that inherits nothing else
rules: [BRIDGE-1]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; echo "$REGION" > got; cat > /dev/null', "{folder}"]
    env: { REGION: north pole }
    inherit_env: false
steps:
  - write: [{ id: 1 }]
  - close
expect:
  got: "north pole\n"
