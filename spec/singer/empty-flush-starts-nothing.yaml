title: A flush with nothing new does not start the target again
rules: [BRIDGE-4]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; echo start >> got; cat > /dev/null', "{folder}"]
steps:
  - write: [{ id: 1 }]
  - flush
  - flush
  - close
expect:
  got: "start\n"
