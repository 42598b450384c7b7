title: An error shows neither a number of the target's config nor a value among its arguments
rules: [BRIDGE-11]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat > /dev/null; echo "login denied: $(cat "$2") $3 $4 $5" >&2; exit 1', "{folder}"]
    target_config: { pin: 83749201 }
    args: [--token, first-secret, --key=second-secret]
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: { mentions: [login denied, --token], hides: ["83749201", first-secret, second-secret] }
  - abort
