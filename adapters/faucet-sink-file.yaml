name: faucet-sink-file
kind: process
prepare: [cargo, build, --locked, --ignore-rust-version, --manifest-path, "{dir}/faucet/file/Cargo.toml", --target-dir, "{dir}/faucet/target"]
command: ["{dir}/faucet/target/debug/serve-faucet-file"]
options: cargo feature file-format-csv
features: [delimiter, no_headers, append, flush, warn, error, widen, gzip, zstd, concurrent, atomic_replace, durable]
