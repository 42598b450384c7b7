title: Another origin gets no header, password or token
rules: [HTTP-4]
config: { source: file, path: "me:pw@{url}/old.jsonl?sig=t0ken", headers: { X-Api-Key: s3cret } }
http:
  - { status: 307, headers: { Location: "{other_url}/in.jsonl" }, needs: [s3cret, "authorization: basic"] }
  - { forbids: [s3cret, authorization, t0ken] }

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
