// Runs hmb's Python, away from the page so that long work never freezes it. Each message is one call, and its reply
// carries the changes that the call made to the folder of leagues.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const FOLDER = "/leagues";
let python, server, toBytes, shouldGiveWay;

const toJs = (value) => value?.toJs?.({ dict_converter: Object.fromEntries }) ?? value;

// Returns what a Python function returns as plain JavaScript, and frees the Python objects on both sides.
function call(method, ...values) {
  const result = server[method](...values);
  try {
    return toJs(result);
  } finally {
    for (const one of [...values, result]) one?.destroy?.();
  }
}

// An import cannot wait for a promise, so this request is synchronous.
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", name, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

const calls = {
  async start(address, files, flag) {
    shouldGiveWay = flag;
    const program = fetch("program.zip").then((response) => response.arrayBuffer());
    python = await loadPyodide({ indexURL: "pyodide/" });
    postMessage({ percent: 45 });
    python.FS.mkdirTree("/hmb");
    python.FS.writeFile("/hmb/program.zip", new Uint8Array(await program));
    python.FS.mkdirTree(FOLDER);
    for (const [name, pieces] of files) {
      const path = `${FOLDER}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, new Uint8Array(await new Blob(pieces).arrayBuffer()), { canOwn: true });
    }
    python.runPython(await (await fetch("boot.py")).text());
    postMessage({ percent: 60 });
    toBytes = python.runPython("lambda buffer: buffer.to_bytes()");
    server = python.globals.get("start_server")(`${FOLDER}/hmb.db`, address, fetchNow);
  },
  answer: ({ method, url, headers, body }) => call("answer", method, url, python.toPy(headers), toBytes(body)),
  runJob: (key) => call("run_job", key, (percent) => {
    postMessage({ percent });
    return Atomics.load(shouldGiveWay, 0) === 1;
  }),
  backUpIfDue: () => call("back_up_if_due"),
  openFile: (name, content) => call("open_file", name, toBytes(content)),
  removeFile: (name) => python.FS.unlink(`${FOLDER}/${name}`),
};

onmessage = async ({ data: [name, ...values] }) => {
  try {
    const result = await calls[name](...values);
    postMessage({ result, changes: call("changes") });
  } catch (error) {
    console.error(error);
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  }
};
