import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../../src/package.ts';

/** Starts the command line, after the shell command `before`, such as a `ulimit`. It is killed when the test ends. */
export function command(
  args: string[],
  { before = ':', ...options }: { before?: string; cwd?: string; env?: NodeJS.ProcessEnv; timeout?: number } = {},
) {
  const main = [process.execPath, packagePath('dist/cli/main.js')];
  const child = spawn('bash', ['-c', `${before}; exec "$@"`, 'bash', ...main, ...args], options);
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  return { child, ended, output: () => output };
}

/** Files of distinct words, each large enough to be a job of its own. */
export const longNotes = (count: number): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `in/${String(n).padStart(2, '0')}.txt`,
      Array.from({ length: 2700 }, (_, i) => `A reorganização internacional ${n}${i} continuará.`).join(' '),
    ]),
  );
