name: faucet-sink-csv
kind: process
prepare: [cargo, build, --locked, --ignore-rust-version, --manifest-path, "{dir}/faucet/csv/Cargo.toml", --target-dir, "{dir}/faucet/target"]
command: ["{dir}/faucet/target/debug/serve-faucet-csv"]
options: cargo feature compression
features: [delimiter, no_headers, append, flush, warn, error, gzip, zstd, concurrent, durable]
