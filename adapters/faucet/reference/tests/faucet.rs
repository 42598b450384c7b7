//! The reference sink on the newest faucet-core, and under the checks of faucet-conformance that apply
//! to a local, append-only sink.

#[path = "../../../../tests/sink/pipeline.rs"]
mod pipeline;

use faucet_conformance as conformance;
use faucet_core::Sink;
use sinkspec::{CsvSink, CsvSinkConfig};

#[tokio::test]
async fn passes_faucet_conformance() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let sink = CsvSink::new(CsvSinkConfig::new(path.to_str().unwrap()));
    let durable_rows = || async { std::fs::read_to_string(&path).map_or(0, |text| text.lines().count() - 1) };
    let flushed_rows = || async {
        sink.flush().await.unwrap();
        durable_rows().await
    };

    conformance::assert_config_schema_valid_value(&sink.config_schema(), "csv");
    conformance::assert_connector_name_nonempty_value(sink.connector_name(), "csv");
    conformance::assert_batch_atomicity_declared(&sink);
    conformance::assert_sink_preflight_check_wellformed(&sink, &Default::default()).await;
    conformance::assert_capabilities_truthful(&sink, flushed_rows).await;
    conformance::assert_write_modes_truthful(&sink, flushed_rows).await;
    conformance::assert_partial_outcomes_truthful(&sink, flushed_rows).await;
    conformance::assert_reported_rows_truthful(&sink, flushed_rows).await;
    conformance::assert_cancellation_flushes(&sink, durable_rows).await;
}
