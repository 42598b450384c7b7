name: csv-stringify
kind: node
function: csv-stringify/writer.mjs:write
prepare: [npm, install, --prefix, "{dir}/csv-stringify", --no-package-lock, --no-audit, --no-fund]
version_command: [node, -p, "require(process.argv[1]).version", "{dir}/csv-stringify/node_modules/csv-stringify/package.json"]
options: "stringify(records, { header: true })"
features: [delimiter, no_headers]
dialect: { booleans: ["1", ""] }
