// sinkspec calls `write` for each scenario. Replace its body with a call to your own writer.

import fs from "node:fs";
import { dirname } from "node:path";

export function write(records, path) {
  const text = toCsv(records);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

// The rest stands in for your writer.

function toCsv(records) {
  if (records.length === 0) return "";
  if (records.some((record) => typeof record !== "object" || Array.isArray(record))) throw new Error("not a record");
  const columns = [...new Set(records.flatMap(Object.keys))];
  if (columns.length === 0) throw new Error("the records have no fields");
  const values = (record) => columns.map((name) => (Object.hasOwn(record, name) ? record[name] : null));
  const rows = [columns, ...records.map(values)];
  const lines = rows.map((row, y) => row.map((value, x) => toCell(value, x === 0 && y === 0)).join(","));
  return lines.map((line) => `${line || '""'}\n`).join(""); // Readers skip a blank line.
}

function toCell(value, startsFile) {
  const text = typeof value === "string" ? value : value === null ? "" : toJson(value);
  const looksLikeBom = startsFile && text.startsWith("\ufeff");
  return looksLikeBom || /[,"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// `JSON.stringify` throws on a BigInt, which is how a large integer arrives.
function toJson(value) {
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, item]) => `${toJson(key)}:${toJson(item)}`)}}`;
}
