import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';

// In a process of its own, since Vitest imports CommonJS more leniently than Node.
test('the bar shows the time left once it has an estimate', () => {
  const script = `
    import { setTimeout } from 'node:timers/promises';
    import { withProgress } from ${JSON.stringify(pathToFileURL(packagePath('dist/cli/progress.js')))};
    Object.assign(process.stderr, { isTTY: true, columns: 100 });
    await withProgress(async (show) => {
      for (let done = 1; done < 6; done++) await setTimeout(150, show(done, 100, done));
    });`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/documents \| \d+\w+ left/)]);
});
