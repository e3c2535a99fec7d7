// Loads board.wasm and engine.wasm.

/** @param {string} file */
const addressOf = (file) => new URL(`../wasm/${file}`, import.meta.url).href;

/** @param {string} name */
export async function compile(name) {
  const { ok, status, body } = await fetch(addressOf(`${name}.bin`));
  if (!ok) throw new Error(`${name}.bin has the status ${status}`);
  const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * @param {string} name
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} compiled
 * @param {object} functions Those that the C++ calls.
 * @returns {Promise<any>} What the C++ binds.
 */
export async function instantiate(name, compiled, functions) {
  const [{ default: create }, module] = await Promise.all([
    import(addressOf(`${name}.js`)),
    compiled,
  ]);
  return new Promise((resolve, reject) => {
    /** @param {WebAssembly.Imports} imports @param {Function} done */
    const instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
    };
    create({ ...functions, instantiateWasm }).then(resolve, reject);
  });
}
