name: my-target
kind: singer
# `--config FILE` is added.
command: [python3, "{dir}/target.py"]
singer:
  # The target's own config.
  target_config: { path: "{output}" }
# `sinkspec list --features` shows the rest.
features: [widen]
