name: faucet-source-file
kind: process
prepare: [cargo, build, --release, --locked, --ignore-rust-version, --manifest-path, "{dir}/faucet/source-file/Cargo.toml", --target-dir, "{dir}/faucet/target"]
command: ["{dir}/faucet/target/release/serve-faucet-source-file"]
options: cargo features encryption, file-formats
features: [file_source, http_source, gzip, zstd, xml, excel, avro, orc, parquet, encryption]
