// The sink. Rows wait in memory until a flush, so a refused batch or an abort has nothing to undo.
const csv = require("./csv.js");
const { OutputFile } = require("./file.js");

class Sink {
  /** @type {string[][]} */
  pending = [];
  warned = new Set();
  ending = "\n";
  /** How many columns the file has: 0 until it holds something that this run keeps. */
  fileWidth = 0;
  /** Whether the file's last row lacks a line ending (APPEND-5). */
  unterminated = false;
  /** Whether the file holds only a byte order mark. */
  onlyBom = false;
  /** How many of the file's rows were there before this run. */
  oldRows = 0;
  /** A lone header name such as `a;b`. It means another delimiter unless a record has that key (APPEND-6). */
  doubtfulName = "";
  /** @type {Error | null} */
  failure = null;

  /** @param {Record<string, any>} config The protocol's config. */
  constructor(config) {
    this.config = config;
    this.delimiter = String.fromCharCode(config.delimiter);
    if (config.delimiter > 127 || '"\r\n'.includes(this.delimiter)) throw new Error("unusable delimiter");
    /** @type {string[]} Empty until the config, a header or the first batch gives them. */
    this.columns = config.columns ?? [];
    this.#io(() => {
      this.file = new OutputFile(config.path, config.compression);
      if (config.append) this.#adopt();
    });
  }

  /** @param {import("./json.js").Value[]} records @returns {{written: number, warnings: string[]}} */
  write(records) {
    if (records.length === 0) return { written: 0, warnings: [] };
    if (!records.every((record) => record instanceof Map)) throw new Error("a record is not a JSON object");
    const keys = new Set(records.flatMap((record) => [...record.keys()]));
    if (this.doubtfulName && !keys.has(this.doubtfulName)) throw new Error(`${this.config.path} has another delimiter`);
    let columns = this.columns.length > 0 ? this.columns : [...keys];
    if (columns.length === 0) throw new Error("the batch has no fields, so there would be no column");
    if (this.columns.length === 0 && this.fileWidth > 0 && this.fileWidth !== columns.length) {
      throw new Error(`${this.config.path}: its rows have ${this.fileWidth} cells, not ${columns.length}`);
    }
    for (const name of columns) keys.delete(name);
    const late = [...keys];
    const policy = this.config.on_unknown_field;
    if (policy === "error" && late.length > 0) throw new Error(`late fields: ${late.join(", ")}`);
    if (policy === "widen") columns = columns.concat(late);
    const rows = records.map((record) => columns.map((name) => csv.cell(record.get(name))));
    // UTF-8 cannot hold a lone surrogate, and Node would silently write U+FFFD for it.
    const broken = columns.find((name, i) => !name.isWellFormed() || rows.some((row) => !row[i].isWellFormed()));
    if (broken !== undefined) throw new Error(`field ${broken} holds a lone surrogate`);

    // State changes only from here on, when the batch can no longer be refused (BATCH-5).
    this.columns = columns;
    this.doubtfulName = "";
    for (const row of rows) this.pending.push(row);
    const dropped = policy === "warn" ? late.filter((name) => !this.warned.has(name)) : [];
    for (const name of dropped) this.warned.add(name);
    return { written: records.length, warnings: dropped.length > 0 ? [`dropped fields: ${dropped.join(", ")}`] : [] };
  }

  /** @returns {void} */
  flush() {
    if (this.failure) throw this.failure; // The file's state is unknown, so never try again (FAULT-1).
    if (this.pending.length > 0) this.#io(() => this.#store());
  }

  /** @returns {void} */
  close() {
    this.flush();
    if (!this.config.append && this.fileWidth === 0) this.#io(() => this.#store()); // REPLACE-2
  }

  /** Takes the columns and the line ending from the file, or refuses it (APPEND-3 to APPEND-6). @returns {void} */
  #adopt() {
    const { bom, rows } = csv.parse(this.file.read(), this.delimiter);
    this.onlyBom = bom !== "" && rows.length === 0;
    if (rows.length === 0) return;
    const { cells, text, ending } = rows[0];
    if (text === "") throw new Error("the first row is blank");
    if (rows.some((row) => row.text !== "" && row.cells.length !== cells.length)) throw new Error("ragged rows");
    if (this.config.write_headers) {
      if (cells.length === 1 && /^[^"]*[,;\t|]/.test(text) && !this.columns.includes(text)) this.doubtfulName = text;
      if (new Set(cells).size < cells.length) throw new Error("the header repeats a name");
      if (this.columns.some((name) => !cells.includes(name))) throw new Error("the header lacks one of `columns`");
      this.columns = cells;
    } else if (this.columns.length > 0 && this.columns.length !== cells.length) {
      throw new Error("the rows differ in width from `columns`");
    }
    this.fileWidth = cells.length;
    this.oldRows = rows.length;
    this.ending = ending || "\n";
    this.unterminated = rows.at(-1).ending === "";
  }

  /** Moves the pending rows to the file. @returns {void} */
  #store() {
    const isNew = this.fileWidth === 0;
    const rows = this.pending.map((cells) => this.columns.map((_, i) => cells[i] ?? ""));
    if (isNew && this.config.write_headers && this.columns.length > 0) rows.unshift(this.columns);
    const lines = rows.map((cells, i) => csv.format(cells, this.delimiter, isNew && !this.onlyBom && i === 0));
    const text = (this.unterminated ? this.ending : "") + lines.map((line) => line + this.ending).join("");
    if (isNew && !this.config.append) this.file.replace(text);
    else if (!isNew && this.columns.length > this.fileWidth) this.file.replace(this.#widened() + text);
    else this.file.append(text);
    this.pending = [];
    this.fileWidth = this.columns.length;
    this.unterminated = false;
  }

  /** @returns {string} The file's text with the new columns added, and old cells spelled as they were (LATE-5). */
  #widened() {
    const { bom, rows } = csv.parse(this.file.read(), this.delimiter);
    const added = this.columns.slice(this.fileWidth);
    const lines = rows.map(({ text, ending }, i) => {
      if (text === "") return ending;
      const extra = i === 0 && this.config.write_headers ? added : added.map(() => "");
      // A lone empty cell needs its quotes only while it is alone (QUOTE-5), but older bytes stay (APPEND-1).
      return (text === '""' && i >= this.oldRows ? "" : text) + csv.format(["", ...extra], this.delimiter) + ending;
    });
    return bom + lines.join("");
  }

  /** Runs file work. A failure names the path (PATH-3) and is remembered. @param {() => void} work */
  #io(work) {
    try {
      work();
    } catch (error) {
      this.failure = new Error(`${this.config.path}: ${error.message}`);
      throw this.failure;
    }
  }
}

module.exports = { Sink };
