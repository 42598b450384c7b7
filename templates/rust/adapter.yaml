name: my-sink
kind: process
prepare: [cargo, build, --manifest-path, "{dir}/sink/Cargo.toml", --target-dir, "{dir}/sink/target"]
command: ["{dir}/sink/target/debug/my-sink"]
# `sinkspec list --features` shows the rest. Declare each one once the sink has it.
features: [delimiter, flush, error, exact_numbers]
