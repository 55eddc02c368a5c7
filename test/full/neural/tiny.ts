import { execFileSync } from 'node:child_process';
import { packagePath } from '../../../src/package.ts';
import { pythonPath } from '../../../src/python/environment.ts';

// Threads only slow such small networks, and the suites run side by side.
process.env.OMP_NUM_THREADS = '1';

/** An encoder that knows the words of `text`. BERT and XLM-RoBERTa read 48 pieces at most. */
export function tinyEncoder(kind: 'bert' | 'xlm-roberta' | 'mt5', folder: string, text: string): string {
  const words = new Set(text.match(/\p{L}+/gu));
  execFileSync(pythonPath(), ['-B', packagePath('test/full/neural/tiny.py'), kind, folder, ...words], {
    stdio: 'pipe',
  });
  return folder;
}
