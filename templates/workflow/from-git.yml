      - env:
          REPOSITORY: {git}
          REVISION: {rev}
        run: |
          cargo install --locked --no-default-features --features cli --root "$RUNNER_TEMP/sinkspec" \
            --git "$REPOSITORY" --rev "$REVISION" sinkspec
          echo "$RUNNER_TEMP/sinkspec/bin" >> "$GITHUB_PATH"
