/**
 * Loads a CommonJS library inside a bundle. In an ES module, esbuild leaves a library's `require('zlib')` to a global
 * `require`, which doesn't exist. One that gives Node's own modules is there while `load` runs.
 */
export = function withBuiltins(load: () => unknown): unknown {
  if ('require' in globalThis) return load();
  Object.assign(globalThis, { require: (name: string) => process.getBuiltinModule(name) });
  try {
    return load();
  } finally {
    Reflect.deleteProperty(globalThis, 'require');
  }
};
