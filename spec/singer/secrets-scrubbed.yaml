title: An error has the target's last words, without its config's strings or env's values
rules: [BRIDGE-11]
config:
  singer:
    target_command: [sh, -c, 'cd "$0"; cat > /dev/null; echo "login denied: $(cat "$2") $KEY" >&2; exit 1', "{folder}"]
    target_config: { password: hunter2, more: [{ token: deep-secret }] }
    env: { KEY: env-secret }
steps:
  - write: [{ id: 1 }]
  - do: flush
    error: { mentions: [login denied], hides: [hunter2, deep-secret, env-secret] }
  - abort
