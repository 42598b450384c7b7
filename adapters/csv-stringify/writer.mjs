// csv-stringify as its manual shows it, and with the settings that lose least.

import fs from "node:fs";
import { stringify } from "csv-stringify/sync";

export function write(records, path, config, options = {}) {
  fs.writeFileSync(path, stringify(records, { header: config.write_headers, delimiter: config.delimiter, ...options }));
}

export function writeSafely(records, path, config) {
  const columns = [...new Set(records.flatMap(Object.keys))];
  write(records, path, config, { columns, cast: { boolean: String }, quoted: true, quoted_empty: true });
}
