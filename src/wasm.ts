import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { packagePath } from './package.ts';

// Node's type definitions leave this global to those of the browser.
declare const WebAssembly: {
  validate(code: Buffer): boolean;
  Module: new (code: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

const compiled = new Map<string, object>();

function abort(): never {
  throw new RangeError('A kernel ran out of memory.');
}

function compile(name: string): object {
  const code = readFileSync(packagePath(`dist/wasm/${name}.wasm`));
  // Relaxed SIMD is on from Node 22. Node 20 has the same instructions behind this switch.
  if (!WebAssembly.validate(code)) setFlagsFromString('--experimental-wasm-relaxed-simd');
  return new WebAssembly.Module(code);
}

/** A fresh instance of the kernel that `NAME.as.ts` compiles to, with a memory of its own. */
export function instantiate<Exports>(name: string): Exports {
  const module = compiled.get(name) ?? compile(name);
  compiled.set(name, module);
  return new WebAssembly.Instance(module, { env: { abort } }).exports as Exports;
}
