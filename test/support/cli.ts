import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { packagePath } from '../../src/package.ts';

// The compiled command, run in a folder of its own.
export function commandIn(folder) {
  mkdirSync(folder, { recursive: true });
  return (...args) =>
    spawnSync(process.execPath, [packagePath('dist/cli/main.js'), ...args], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
}

export const SAMPLE = [
  'build',
  packagePath('corpus/sample/texts'),
  '--metadata',
  packagePath('corpus/sample/metadata.csv'),
  '--db',
  'sample.db',
];
