name: csv-stringify (safer)
kind: node
function: csv-stringify/writer.mjs:writeSafely
prepare: [npm, install, --prefix, "{dir}/csv-stringify", --no-package-lock, --no-audit, --no-fund]
version_command: [node, -p, "require(process.argv[1]).version", "{dir}/csv-stringify/node_modules/csv-stringify/package.json"]
options: "columns from every record, cast: { boolean: String }, quoted, quoted_empty"
features: [delimiter, no_headers]
