name: my-sink
kind: process
command: [python3, "{dir}/sink.py"]
# `sinkspec list --features` shows the rest. Declare each one once the sink has it.
features: [no_headers, flush, error, exact_numbers]
