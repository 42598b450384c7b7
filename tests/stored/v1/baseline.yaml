version: 1
known:
  one: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1`" }
