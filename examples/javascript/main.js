// The process protocol: one JSON request a line on stdin, one reply a line on stdout.
const readline = require("node:readline");
const json = require("./json.js");
const { Sink } = require("./sink.js");

/** @type {Sink | null} */
let sink = null;

/** @param {string} line @returns {object} What the reply holds besides `ok`. */
function handle(line) {
  const request = json.parse(line);
  const op = request.get("op");
  if (op === "hello") return { name: "node-csv-sink", version: "1.0" };
  if (op === "open") {
    sink = new Sink(JSON.parse(line).config); // A config has no order or digits to lose.
    return {};
  }
  const current = sink;
  if (!current) throw new Error(`${op}: no sink is open`);
  if (op === "close" || op === "abort") sink = null;
  if (op === "write") return current.write(request.get("records"));
  if (op === "write_concurrently") {
    // There is one thread, so the batches take turns.
    const replies = request.get("batches").map((batch) => current.write(batch));
    return { written: replies.reduce((sum, r) => sum + r.written, 0), warnings: replies.flatMap((r) => r.warnings) };
  }
  if (op === "flush") current.flush();
  else if (op === "close") current.close();
  else if (op !== "abort") throw new Error(`unknown op ${op}`);
  return {};
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    console.log(JSON.stringify({ ok: true, ...handle(line) }));
  } catch (error) {
    console.log(JSON.stringify({ ok: false, error: error.message }));
  }
});
