// Puts a user's function or class behind sinkspec's protocol. Arguments: SHAPE FOLDER PLACE NAME.
// It runs in the user's interpreter, so it keeps to the standard library of Node.js 18.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { format, inspect } from "node:util";

const [shape, folder, place, name] = process.argv.splice(2);

/** A mistake in the adapter file, which needs no stack. */
class SetupError extends Error {}

/** Moves the replies off stdout, out of the reach of prints and child processes, and returns their descriptor. */
function takeStdout() {
  Object.defineProperty(process, "stdout", { value: process.stderr });
  if (process.platform === "win32") return 1;
  // Node.js has no `dup2`, but a new descriptor takes the lowest free number.
  const replies = fs.openSync("/dev/stdout", "a");
  fs.closeSync(1);
  fs.openSync("/dev/stderr", "a");
  return replies;
}

/** The list grows with each `console.warn` and `process.emitWarning`. */
function collectWarnings() {
  const collected = [];
  console.warn = (...parts) => void collected.push(format(...parts));
  process.on("warning", (warning) => collected.push(`${warning.name}: ${warning.message}`));
  return collected;
}

/** An object whose keys are listed in the given order, though JavaScript would put one such as "1" first. */
function orderedObject(fields) {
  const object = Object.fromEntries(fields);
  const order = fields.map(([key]) => key);
  if (Object.keys(object).every((key, index) => key === order[index])) return object;
  const ownKeys = () => [...new Set([...order.filter((key) => Object.hasOwn(object, key)), ...Reflect.ownKeys(object)])];
  return new Proxy(object, { ownKeys });
}

/** `JSON.parse`, except that keys keep their order, and an integer that a double may not hold is a BigInt. */
function parse(json) {
  // Each string gets an "s" in front, so that no key looks like a number. A large integer becomes a string with an "n".
  let inString = false;
  const tagged = json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') return (inString = !inString) ? '"s' : token;
    return !inString && /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"n${token}"` : token;
  });
  return JSON.parse(tagged, (_, value) => {
    if (typeof value === "string") return value[0] === "n" ? BigInt(value.slice(1)) : value.slice(1);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return orderedObject(Object.entries(value).map(([key, item]) => [key.slice(1), item]));
  });
}

async function load() {
  const file = path.resolve(folder, place);
  const isFile = fs.existsSync(file) || /\.[cm]?[jt]s$/.test(place);
  if (isFile && !fs.existsSync(file)) throw new SetupError(`there is no file ${file}`);
  const resolved = createRequire(path.join(folder, "adapter.js")).resolve(isFile ? file : place);
  const module = await import(pathToFileURL(resolved));
  // What a CommonJS module exports is its `default`.
  const exported = { [module.default?.name ?? "default"]: module.default, ...module.default, ...module };
  const found = exported[name] ?? module.default?.[name];
  if (typeof found !== "function") {
    const names = Object.keys(exported).filter((key) => typeof exported[key] === "function");
    throw new SetupError(`${place} exports no function or class \`${name}\`. It exports: ${names.join(", ") || "none"}`);
  }
  if (shape !== "class" && found.prototype?.close) {
    throw new SetupError(`\`${name}\` is a class: name it under \`class\`, not \`function\``);
  }
  return found === module.default?.[name] ? found.bind(module.default) : found;
}

/** A run of a function. sinkspec gathers its records in a file. */
function functionRun(write, source, config) {
  const records = () => fs.readFileSync(source, "utf8").split("\n").slice(0, -1).map(parse);
  const isWriting = () => process.getActiveResourcesInfo().some((kind) => /^(FSReq|CloseReq)/.test(kind));
  return {
    async close() {
      const result = await write(shape === "file" ? source : records(), config.path, config);
      if (result instanceof Writable) await finished(result);
      // A script's process would outlive the writes that it did not await, so this call does too.
      do await nextTurn();
      while (isWriting());
    },
  };
}

let target;
let sink;

function takeSink() {
  const taken = sink;
  sink = undefined;
  return taken;
}

async function answer({ op, config, records, batches }) {
  switch (op) {
    case "hello":
      target = await load();
      return {};
    case "open": {
      const { input, ...rest } = config;
      sink = shape === "class" ? new target(rest.path, rest) : functionRun(target, input, rest);
      return {};
    }
    case "write":
      await sink.write(records);
      return { written: records.length };
    case "write_concurrently":
      await Promise.all(batches.map((batch) => sink.write(batch)));
      return { written: batches.reduce((sum, batch) => sum + batch.length, 0) };
    case "flush":
      await sink.flush();
      return {};
    case "close":
      await takeSink().close();
      return {};
    case "abort":
      await takeSink()?.abort?.();
      return {};
    default:
      throw new SetupError(`unknown op ${op}`);
  }
}

function describe(error) {
  if (error instanceof SetupError) return error.message;
  const lines = (error?.stack ?? inspect(error)).split("\n");
  const isOurFrame = (line) => /^\s+at /.test(line) && (line.includes(import.meta.url) || line.includes("node:"));
  return lines.filter((line) => !isOurFrame(line)).join("\n");
}

/** Not `readline`, which in some versions also ends a line at U+2028. */
async function* lines(stream) {
  let pending = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const [first, ...others] = chunk.split("\n");
    pending += first;
    for (const other of others) {
      yield pending;
      pending = other;
    }
  }
}

const replies = takeStdout();
const warned = collectWarnings();

// An error that nobody catches, such as a stream's, fails the call in progress, or else the run's next call.
let reject;
let uncaught;
function expectUncaught() {
  uncaught = new Promise((_, rejectThis) => (reject = rejectThis));
  uncaught.catch(() => {});
}
process.on("uncaughtException", (error) => reject(error));
expectUncaught();

for await (const line of lines(process.stdin)) {
  const request = parse(line);
  if (request.op === "open" || request.op === "abort") expectUncaught();
  let reply;
  try {
    reply = { ok: true, ...(await Promise.race([uncaught, answer(request)])) };
  } catch (error) {
    reply = { ok: false, error: describe(error) };
  }
  await nextTurn(); // `emitWarning` tells its listeners a moment later.
  // The trip through UTF-8 replaces half of a surrogate pair, which would make the reply unreadable.
  const wellFormed = (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value);
  fs.writeFileSync(replies, `${JSON.stringify({ ...reply, warnings: warned.splice(0) }, wellFormed)}\n`);
}
process.exit();
