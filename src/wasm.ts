import { readFileSync } from 'node:fs';
import { packagePath } from './package.ts';

// Node's type definitions leave this global to those of the browser.
declare const WebAssembly: {
  Module: new (code: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

const compiled = new Map<string, object>();

function abort(): never {
  throw new RangeError('A kernel ran out of memory.');
}

/** A fresh instance of the kernel that `NAME.as.ts` compiles to, with a memory of its own. */
export function instantiate<Exports>(name: string): Exports {
  const module = compiled.get(name) ?? new WebAssembly.Module(readFileSync(packagePath(`dist/wasm/${name}.wasm`)));
  compiled.set(name, module);
  return new WebAssembly.Instance(module, { env: { abort } }).exports as Exports;
}
