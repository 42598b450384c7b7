// Writing CSV cells and rows, and reading back a file to append to or widen.
const json = require("./json.js");

const BOM = "\uFEFF";

/** @typedef {{cells: string[], text: string, ending: string}} Row `text` is the row as the file spells it. */

/** @param {import("./json.js").Value | undefined} value @returns {string} The cell, before quoting. */
function cell(value) {
  if (value === null || value === undefined) return "";
  return typeof value === "string" ? value : json.stringify(value);
}

/** @param {string[]} cells @param {string} delimiter @param {boolean} startsFile @returns {string} */
function format(cells, delimiter, startsFile = false) {
  const quoted = cells.map((text, i) => {
    const looksLikeBom = startsFile && i === 0 && text.startsWith(BOM); // QUOTE-4
    return looksLikeBom || text.includes(delimiter) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return quoted.join(delimiter) || '""'; // Readers skip a blank line (QUOTE-3).
}

/** @param {string} text @param {string} delimiter @returns {{bom: string, rows: Row[]}} */
function parse(text, delimiter) {
  const bom = text.startsWith(BOM) ? BOM : "";
  const rows = [];
  let at = bom.length;

  /** @returns {string} */
  function readCell() {
    const start = at;
    if (text[at] !== '"') {
      while (at < text.length && text[at] !== delimiter && text[at] !== "\r" && text[at] !== "\n") at++;
      return text.slice(start, at);
    }
    do {
      at = text.indexOf('"', at + 1) + 1;
      if (at === 0) throw new Error("the file ends inside a quoted cell");
    } while (text[at] === '"');
    return text.slice(start + 1, at - 1).replaceAll('""', '"');
  }

  while (at < text.length) {
    const start = at;
    const cells = [readCell()];
    while (text[at] === delimiter) {
      at++;
      cells.push(readCell());
    }
    const ending = text.startsWith("\r\n", at) ? "\r\n" : text.charAt(at);
    if (/[^\r\n]/.test(ending)) throw new Error(`row ${rows.length + 1} has text after a closing quote`);
    rows.push({ cells, text: text.slice(start, at), ending });
    at += ending.length;
  }
  return { bom, rows };
}

module.exports = { cell, format, parse };
