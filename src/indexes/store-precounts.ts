import { spawnSync } from 'node:child_process';
import { packagePath } from '../package.ts';
import { LARGE_CORPUS } from '../store/segments/segment-index.ts';
import { reading } from '../store/store.ts';

/**
 * Stores the precounts that a large corpus lacks, once its writer is closed. They take more memory than a build, so a
 * process of their own makes them: if that is stopped, the corpus is whole and only slower.
 */
export function storePrecounts(db: string, leastWords = LARGE_CORPUS): void {
  if (reading(db, ({ words }) => words) < leastWords) return;
  spawnSync(process.execPath, [packagePath('dist/library/precount.js'), db], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
