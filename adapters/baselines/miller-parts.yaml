version: 2
causes:
  - title: "Fields are dropped, as in \"A header whose only name is empty is a pair of quotes\""
    reason: ""
    scenarios:
      quoting/bom-starts-first-name: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "part_1.csv: the column `\\u{feff}a` is missing" }
      quoting/lone-empty-name: { verdict: corrupt, damage: "missing-column 44436921", seen: "part_1.csv: the column with no name is missing" }
  - title: "Rows are lost when a record has no value"
    reason: ""
    scenarios:
      quoting/lone-empty-string: { verdict: corrupt, damage: "missing-rows f3809722", seen: "part_2.csv: row 1 is missing: empty" }
      quoting/lone-missing: { verdict: corrupt, damage: "missing-rows b7f22eaf", seen: "part_3.csv: row 2 is missing: empty" }
      rows/empty-records: { verdict: corrupt, damage: "missing-rows 7972503c", seen: "part_2.csv: row 1 is missing: `,,`" }
      rows/later-batch-of-empty-records: { verdict: corrupt, damage: "missing-rows dae1d625", seen: "part_1.csv: rows 2 to 3 are missing, starting with `,`" }
  - title: "There are rows that should not be there when replacing a file"
    reason: ""
    scenarios:
      replace/empty-run-empties-old-file: { verdict: corrupt, damage: "extra-row cda51347", seen: "part_1.csv: row 1 should not be there" }
      replace/longer-old-file: { verdict: corrupt, damage: "extra-row 5295e0dd", seen: "part_3.csv: row 1 should not be there" }
      replace/second-run-starts-afresh: { verdict: corrupt, damage: "extra-row 5c337750", seen: "part_2.csv: row 2 should not be there" }
