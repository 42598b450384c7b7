//! The library alone, to see what a change does. `compare.py` times it beside its peers.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use faucet_core::Sink;
use serde_json::{Value, json};
use sinkspec::{CsvSink, CsvSinkConfig};

const ROWS: usize = 100_000;

fn record(id: usize) -> Value {
    json!({"id": id, "name": format!("name {id}"), "score": id as f64 / 8.0, "ok": id.is_multiple_of(3), "note": "a, \"b\"", "tags": [id]})
}

fn bench(criterion: &mut Criterion) {
    let runtime = tokio::runtime::Builder::new_current_thread().build().expect("a runtime");
    let folder = tempfile::tempdir().expect("a folder");
    let records: Vec<Value> = (0..ROWS).map(record).collect();
    let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
    let mut group = criterion.benchmark_group("sink");
    group.throughput(Throughput::Elements(ROWS as u64)).sample_size(20);
    for name in ["out.csv", "out.csv.gz", "out.csv.zst"] {
        // With no batch size, the records go as text.
        let run = async |batch_size: Option<usize>| {
            let sink = CsvSink::new(CsvSinkConfig::new(folder.path().join(name).display().to_string()));
            for batch in batch_size.into_iter().flat_map(|size| records.chunks(size)) {
                sink.write_batch(batch).await.expect("a write");
            }
            if batch_size.is_none() {
                sink.write_json_lines(lines.as_bytes()).await.expect("a write");
            }
            sink.finish().await.expect("a finish");
        };
        for batch_size in [Some(1), Some(1000), Some(ROWS), None] {
            let feed = batch_size.map_or("text".to_owned(), |size| format!("batches of {size}"));
            group
                .bench_function(format!("{name}/{feed}"), |bencher| bencher.iter(|| runtime.block_on(run(batch_size))));
        }
    }
}

criterion_group!(benches, bench);
criterion_main!(benches);
