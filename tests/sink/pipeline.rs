//! The sink inside a real `faucet_core::Pipeline`. `adapters/faucet` runs this on the newest faucet-core too.

use std::collections::HashMap;
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use faucet_core::async_stream::try_stream;
use faucet_core::{FaucetError, MemoryStateStore, Pipeline, Source, Stream, StreamPage, Value, async_trait, json};
use sinkspec::{CsvSink, CsvSinkConfig, FlushGuard};

/// The ids 1 to 4, a page and a bookmark each.
struct Counter {
    done: AtomicU64,
    fails_at: u64,
}

#[async_trait]
impl Source for Counter {
    async fn fetch_with_context(&self, _: &HashMap<String, Value>) -> Result<Vec<Value>, FaucetError> {
        unreachable!("a pipeline reads pages")
    }

    fn stream_pages<'a>(
        &'a self,
        _: &'a HashMap<String, Value>,
        _: usize,
    ) -> Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send + 'a>> {
        Box::pin(try_stream! {
            for id in self.done.load(Ordering::SeqCst) + 1..=4 {
                if id == self.fails_at {
                    Err(FaucetError::Source("the connection dropped".into()))?;
                }
                yield StreamPage { records: vec![json!({"id": id})], bookmark: Some(json!(id)) };
            }
        })
    }

    fn state_key(&self) -> Option<String> {
        Some("counter".into())
    }

    async fn apply_start_bookmark(&self, bookmark: Value) -> Result<(), FaucetError> {
        self.done.store(bookmark.as_u64().unwrap(), Ordering::SeqCst);
        Ok(())
    }
}

async fn succeeds(path: &Path, append: bool, fails_at: u64, store: &Arc<MemoryStateStore>) -> bool {
    let sink = CsvSink::new(CsvSinkConfig::new(path.to_str().unwrap()).append(append));
    Pipeline::new(&Counter { done: 0.into(), fails_at }, &sink).with_state_store(store.clone()).run().await.is_ok()
}

#[tokio::test]
async fn a_failed_run_resumes_from_its_bookmark_with_each_row_once() {
    let (folder, store) = (tempfile::tempdir().unwrap(), Arc::new(MemoryStateStore::new()));
    let path = folder.path().join("out.csv");
    assert!(!succeeds(&path, true, 3, &store).await);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "id\n1\n2\n");
    assert!(succeeds(&path, true, 0, &store).await);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "id\n1\n2\n3\n4\n");
}

#[tokio::test]
async fn a_run_that_fails_before_its_first_row_keeps_the_old_file() {
    let (folder, store) = (tempfile::tempdir().unwrap(), Arc::new(MemoryStateStore::new()));
    let path = folder.path().join("out.csv");
    std::fs::write(&path, "old\n").unwrap();
    assert!(!succeeds(&path, false, 1, &store).await);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old\n");
    assert!(succeeds(&path, false, 0, &store).await);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "id\n1\n2\n3\n4\n");
}

/// A page for each record, with no bookmark. A null is an error.
struct Pages(Vec<Value>);

#[async_trait]
impl Source for Pages {
    async fn fetch_with_context(&self, _: &HashMap<String, Value>) -> Result<Vec<Value>, FaucetError> {
        unreachable!("a pipeline reads pages")
    }

    fn stream_pages<'a>(
        &'a self,
        _: &'a HashMap<String, Value>,
        _: usize,
    ) -> Pin<Box<dyn Stream<Item = Result<StreamPage, FaucetError>> + Send + 'a>> {
        Box::pin(try_stream! {
            for record in &self.0 {
                if record.is_null() {
                    Err(FaucetError::Source("the connection dropped".into()))?;
                }
                yield StreamPage { records: vec![record.clone()], bookmark: None };
            }
        })
    }
}

#[tokio::test]
async fn under_a_guard_a_run_that_fails_after_some_rows_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    std::fs::write(&path, "old\n").unwrap();
    for (second, wanted) in [(json!(null), "old\n"), (json!("refused"), "old\n"), (json!({"id": 2}), "id\n1\n2\n")] {
        let (source, sink) =
            (Pages(vec![json!({"id": 1}), second]), CsvSink::new(CsvSinkConfig::new(path.to_str().unwrap())));
        let ends = FlushGuard::new(&source, &sink);
        assert_eq!(Pipeline::new(&ends, &ends).run().await.is_ok(), wanted != "old\n");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), wanted);
    }
}

#[tokio::test]
async fn a_guard_lets_bookmarks_through() {
    let (folder, store) = (tempfile::tempdir().unwrap(), Arc::new(MemoryStateStore::new()));
    let path = folder.path().join("out.csv");
    for (fails_at, wanted) in [(3, "id\n1\n2\n"), (0, "id\n1\n2\n3\n4\n")] {
        let source = Counter { done: 0.into(), fails_at };
        let sink = CsvSink::new(CsvSinkConfig::new(path.to_str().unwrap()).append(true));
        let ends = FlushGuard::new(&source, &sink);
        assert_eq!(Pipeline::new(&ends, &ends).with_state_store(store.clone()).run().await.is_ok(), fails_at == 0);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), wanted);
    }
}
