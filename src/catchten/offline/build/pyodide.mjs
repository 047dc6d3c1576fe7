// Run Python under Pyodide: node pyodide.mjs PYODIDE FOLDER CODE. FOLDER is /work to the code.

import { pathToFileURL } from "node:url";

const [pyodide, folder, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const python = await loadPyodide();
python.mountNodeFS("/work", folder);
try {
  await python.runPythonAsync(code);
  process.exit(0); // even if the code has left timers running
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
