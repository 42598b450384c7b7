name: sinkspec
on: [push, pull_request]
permissions:
  contents: read
jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # The version is pinned, so that a new scenario cannot surprise the gate.
      - run: cargo install sinkspec --locked --no-default-features --features cli --version {version}
      - run: >
          sinkspec check --adapter adapter.yaml --baseline baseline.yaml
          --annotations --format markdown --output "$GITHUB_STEP_SUMMARY"
