title: Rows longer than a buffer are not torn by batches written at once
rules: [BATCH-6, ROW-3]
steps:
  - write_concurrently:
      batches: 6
      json: { repeat: 3, text: ['{"id":"{batch}-{n}","t":"', { repeat: 24000, as: i, text: "x{batch}," }, '"}'] }
  - close
expect:
  out.csv: { acknowledged: true }
