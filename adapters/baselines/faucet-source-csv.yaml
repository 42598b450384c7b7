version: 2
causes:
  - title: "A file that cannot be read right gives records, as in \"A file of no bytes is refused\""
    reason: ""
    scenarios:
      source/blank-file: { verdict: corrupt, damage: "misread f2c41e79", seen: "step 2: the file cannot be read right, yet 0 records were given with no error" }
      source/empty-file: { verdict: corrupt, damage: "misread f2c41e79", seen: "step 2: the file cannot be read right, yet 0 records were given with no error" }
      source/open-quote: { verdict: corrupt, damage: "misread 8d459719", seen: "step 2: the file cannot be read right, yet 1 records were given with no error" }
  - title: "Records are changed, as in \"Text after a closing quote is kept with its quotes, or refused\""
    reason: ""
    scenarios:
      source/text-after-quote: { verdict: corrupt, damage: "changed-record 42344904", seen: "step 2: record 1 should be `{\"a\":\"1\",\"b\":\"\\\\\"big\\\\\" box\"}` but is `{\"a\":\"1\",\"b\":\"big box\"}`" }
      source/utf-16-no-mark: { verdict: corrupt, damage: "changed-record 3adb2518", seen: "step 2: record 1 should be `{\"a\":\"1\",\"b\":\"x\"}` but is `{\"\\\\u0000b\\\\u0000\":\"\\\\u0000x\\\\u0000\",\"a\\\\u0000\":\"\\\\u00001\\\\u0000\"}`" }
  - title: "An error leaves out its cause, or reveals a secret, as in \"A long row is refused with its line, counted past a quoted line ending\""
    reason: ""
    scenarios:
      source/long-row: { verdict: fail, damage: "error-text 179b9e19", seen: "step 2: the error does not mention `line 4`: Source error: ragged CSV row at line 3 in '{folder}/in.csv': CSV error: record 2 (line: 4, byte: 12): found record " }
  - title: "Columns with no header get other names, as in \"Without a header the fields are numbered from 0\""
    reason: ""
    scenarios:
      source/no-header: { verdict: fail, damage: "field-names 6b96eb00", seen: "step 2: the columns are numbered under other names" }
  - title: "Valid input is refused, as in \"With its delimiter given, what a sink wrote is read as it stands\""
    reason: ""
    scenarios:
      source/as-a-sink-wrote-it: { verdict: refused, damage: "refused fb34e73c", seen: "step 1: `open` refused valid input: invalid type: string \",\", expected u8" }
