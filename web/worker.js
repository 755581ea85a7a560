// Runs jobs, one at a time, in a copy of the program.

import init, { work } from "./pentacade.js";

globalThis.host = { reportProgress: (fraction) => postMessage({ fraction }) };
let ready;

onmessage = async ({ data: { module, entry, request } }) => {
  try {
    await (ready ??= init({ module_or_path: module }));
    const reply = work(entry, request);
    postMessage({ reply }, [reply.buffer]);
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    postMessage({ failure: isTrap ? "it crashed, or needed more memory than a browser gives" : String(error) });
  }
};
