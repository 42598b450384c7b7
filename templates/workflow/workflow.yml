name: sinkspec
on: [push, pull_request]
permissions:
  contents: read
jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # One build of sinkspec is pinned, so that a new scenario cannot surprise the gate.
{install}
      # Install here whatever your sink needs.
      - run: >
          sinkspec check --adapter adapter.yaml --baseline baseline.yaml
          --annotations --format markdown --output "$GITHUB_STEP_SUMMARY"
