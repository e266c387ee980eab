// Runs compile.py inside Pyodide. Its arguments are Pyodide's folder, a function of compile.py, and the folder to work on.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, step, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({ indexURL: pyodide });
python.mountNodeFS("/hmb", folder); // where the files will be in the browser
python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
python.runPython(`${step}()`);
