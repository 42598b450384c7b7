name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      # With zig as the linker, the binary runs on systems as old as glibc 2.17.
      - name: Build the wheel
        run: |
          python3 -m venv "$RUNNER_TEMP/build"
          "$RUNNER_TEMP/build/bin/pip" install 'maturin[zig]>=1.9,<2'
          PATH="$RUNNER_TEMP/build/bin:$PATH" maturin build --release --strip --zig --compatibility manylinux2014 --out dist
      - name: Try it, and take the binary out of it
        run: |
          python3 -m pip install --no-index --no-deps --target "$RUNNER_TEMP/wheel" dist/*.whl
          test "$("$RUNNER_TEMP/wheel/bin/sinkspec" --version)" = "sinkspec ${GITHUB_REF_NAME#v}"
          "$RUNNER_TEMP/wheel/bin/sinkspec" check
          tar -czf "dist/sinkspec-$GITHUB_REF_NAME-x86_64-linux.tar.gz" LICENSE-* -C "$RUNNER_TEMP/wheel/bin" sinkspec
          (cd dist && sha256sum sinkspec-* > SHA256SUMS)
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
