version: 2
causes:
  - title: "Rows are repeated"
    reason: ""
    scenarios:
      changed: { verdict: corrupt, damage: "changed-value 26983097", seen: "out.csv: in row 1, `id` should be `1` but is `2`" }
      column: { verdict: corrupt, damage: "missing-column 249c4986", seen: "out.csv: the column `out` is missing" }
      extra: { verdict: corrupt, damage: "repeated-row f98bd800", seen: "out.csv: row 2 repeats an earlier row, or is out of order" }
      lost: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,x`" }
      ragged: { verdict: corrupt, damage: "ragged-row 672e1b42", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      refused: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1:" }
  - title: "Rows have another line ending"
    reason: ""
    scenarios:
      ending: { verdict: dialect, damage: "line-ending d79a3481", seen: "out.csv: a row ends in CRLF instead of LF" }
