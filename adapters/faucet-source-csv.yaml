name: faucet-source-csv
kind: process
prepare: [cargo, build, --locked, --ignore-rust-version, --manifest-path, "{dir}/faucet/source-csv/Cargo.toml", --target-dir, "{dir}/faucet/target"]
command: ["{dir}/faucet/target/debug/serve-faucet-source-csv"]
options: cargo feature compression
features: [csv_source, delimiter, no_headers, gzip, zstd]
