import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The absolute path of a file that ships in this package, such as `corpus/sample` or `dist/server/worker.js`. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export const version: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
