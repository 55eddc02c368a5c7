import { spawnSync } from 'node:child_process';
import { packagePath } from '../package.ts';
import { reading } from '../store/store.ts';

/** In a smaller corpus, a query does any of these counts in a second or two. */
const LEAST_WORDS = 30_000_000;

/**
 * Stores the precounts that a large corpus lacks, once its writer is closed. They take more memory than a build, so a
 * process of their own makes them: if that is stopped, the corpus is whole and only slower.
 */
export function storePrecounts(db: string, leastWords = LEAST_WORDS): void {
  if (reading(db, ({ segments }) => segments.reduce((sum, { words }) => sum + words, 0)) < leastWords) return;
  spawnSync(process.execPath, [packagePath('dist/library/precount.js'), db], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
