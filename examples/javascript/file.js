// The output file: compression, synced appends and atomic replacement.
const fs = require("node:fs");
const { dirname, resolve } = require("node:path");
const zlib = require("node:zlib");

/** @param {string} path @returns {string} Where symlinks lead, even if nothing is there yet. */
function follow(path) {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return path;
  return follow(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

class OutputFile {
  /** @param {string} path @param {string} compression */
  constructor(path, compression) {
    if (compression === "auto") compression = path.endsWith(".gz") ? "gzip" : path.endsWith(".zst") ? "zstd" : "none";
    if (compression !== "gzip" && compression !== "none") throw new Error(`${compression} is not supported`);
    this.gzip = compression === "gzip";
    this.path = follow(path); // Renaming over a symlink would replace the link (REPLACE-4).
    if (!fs.existsSync(this.path)) return;
    // A rename would succeed over a device or a read-only file, so check now (PATH-3).
    if (!fs.statSync(this.path).isFile()) throw new Error("not a regular file");
    fs.accessSync(this.path, fs.constants.W_OK);
  }

  /** @returns {string} The decoded text, which is empty for a missing file. */
  read() {
    let bytes = fs.existsSync(this.path) ? fs.readFileSync(this.path) : Buffer.alloc(0);
    if (this.gzip && bytes.length > 0) {
      const { buffer, engine } = zlib.gunzipSync(bytes, { info: true });
      if (engine.bytesWritten < bytes.length) throw new Error("stray bytes follow the gzip data");
      bytes = buffer;
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  }

  /** @param {string} text */
  append(text) {
    this.#write(this.path, "a", text);
  }

  /** Leaves the old file or the new one, never a mixture. @param {string} text */
  replace(text) {
    const temporary = `${this.path}.tmp`;
    try {
      this.#write(temporary, "w", text, fs.statSync(this.path, { throwIfNoEntry: false })?.mode);
      fs.renameSync(temporary, this.path);
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  }

  /** @param {string} path @param {"a" | "w"} flags @param {string} text @param {number} [mode] */
  #write(path, flags, text, mode) {
    fs.mkdirSync(dirname(path), { recursive: true });
    const fd = fs.openSync(path, flags);
    try {
      if (mode !== undefined) fs.fchmodSync(fd, mode);
      fs.writeFileSync(fd, this.gzip ? zlib.gzipSync(text) : text); // One member a flush (COMP-3).
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
}

module.exports = { OutputFile };
