// JSON.parse rounds numbers to doubles, and plain objects move keys such as "1" to the front.
// Here a number keeps its text and an object is a Map.

/** @typedef {null | boolean | string | {digits: string} | Value[] | Map<string, Value>} Value */

/** @param {string} text @returns {Value} */
function parse(text) {
  JSON.parse(text); // Throws on bad syntax, so the code below can trust the text and skip its separators.
  const token = /[\s,:]*([[\]{}"]|[^\s,\]}]+)/y;
  const next = () => token.exec(text)[1];

  /** @param {string} first The value's first token. @returns {Value} */
  function value(first) {
    if (first === '"') {
      const start = token.lastIndex - 1;
      let end = start + 1;
      while (text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
      token.lastIndex = end + 1;
      return JSON.parse(text.slice(start, end + 1));
    }
    if (first === "[") {
      const items = [];
      for (let t = next(); t !== "]"; t = next()) items.push(value(t));
      return items;
    }
    if (first === "{") {
      const fields = new Map();
      for (let t = next(); t !== "}"; t = next()) fields.set(value(t), value(next()));
      return fields;
    }
    return /^[-\d]/.test(first) ? { digits: first } : JSON.parse(first);
  }
  return value(next());
}

/** @param {Value} value @returns {string} Compact JSON (CELL-6). */
function stringify(value) {
  if (Array.isArray(value)) return `[${value.map(stringify).join(",")}]`;
  if (value instanceof Map) return `{${[...value].map(([k, v]) => `${stringify(k)}:${stringify(v)}`).join(",")}}`;
  return value?.digits ?? JSON.stringify(value);
}

module.exports = { parse, stringify };
