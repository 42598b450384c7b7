version: 1
known:
  source/long-row: { verdict: fail, reason: "step 2: the error does not mention `line 4`: Source error: ragged CSV row at line 3 in '{folder}/in.csv': CSV error: record 2 (line: 4, byte: 12): found record " }
  source/no-header: { verdict: fail, reason: "step 2: the columns are numbered under other names" }
  source/open-quote: { verdict: corrupt, reason: "step 2: the file cannot be read right, yet 1 records were given with no error" }
  source/text-after-quote: { verdict: corrupt, reason: "step 2: record 1 should be `{\"a\":\"1\",\"b\":\"\\\\\"big\\\\\" box\"}` but is `{\"a\":\"1\",\"b\":\"big box\"}`" }
  source/utf-16-no-mark: { verdict: corrupt, reason: "step 2: record 1 should be `{\"a\":\"1\",\"b\":\"x\"}` but is `{\"\\\\u0000b\\\\u0000\":\"\\\\u0000x\\\\u0000\",\"a\\\\u0000\":\"\\\\u00001\\\\u0000\"}`" }
