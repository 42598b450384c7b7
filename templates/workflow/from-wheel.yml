      - env:
          WHEEL: {wheel}
        run: |
          python3 -m pip install --no-index --no-deps --target "$RUNNER_TEMP/sinkspec" \
            "${WHEEL:?set the repository variable SINKSPEC_WHEEL to the path or URL of a sinkspec wheel}"
          echo "$RUNNER_TEMP/sinkspec/bin" >> "$GITHUB_PATH"
