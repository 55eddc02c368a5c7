import { pathToFileURL } from 'node:url';
import { packagePath } from '../src/package.ts';

/** The compiled library, as users run it. */
export const library: typeof import('../src/index.ts') = await import(pathToFileURL(packagePath('dist/index.js')).href);
