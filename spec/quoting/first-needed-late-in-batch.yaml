title: A column that was plain for 2,000 rows is quoted when it needs to be
rules: [QUOTE-1, ROW-3]
steps:
  - write_json: [{ repeat: 2000, text: '{"id":{n},"t":"x"}' }, '{"id":2001,"t":"p,q"}{"id":2002,"t":"x"}']
  - close
expect:
  out.csv: ["id,t\n", { repeat: 2000, text: "{n},x\n" }, "2001,\"p,q\"\n2002,x\n"]
