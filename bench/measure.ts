import { spawnSync } from 'node:child_process';
import { packagePath } from '../src/package.ts';

export interface Timed<T> {
  value: T;
  /** Milliseconds of the first run, and of the fastest after it. */
  first: number;
  best: number;
}

/** Runs quick work up to 12 times and slow work twice. The fastest run is the one least disturbed by other processes. */
export async function time<T>(work: () => T | Promise<T>): Promise<Timed<T>> {
  const times: number[] = [];
  let value!: T;
  for (let spent = 0; times.length < 2 || (times.length < 12 && spent < 3000); ) {
    const start = performance.now();
    value = await work();
    times.push(performance.now() - start);
    spent += times[times.length - 1];
  }
  return { value, first: times[0], best: Math.min(...times.slice(1)) };
}

/** Runs the command line in a process of its own, and returns its seconds and its peak memory in MB. */
export function runCommand(...args: string[]): { seconds: number; megabytes: number; stdout: string } {
  const report = 'data:text/javascript,process.on("exit",()=>console.error("\\npeak",process.resourceUsage().maxRSS))';
  const start = performance.now();
  const run = spawnSync(process.execPath, ['--import', report, packagePath('dist/cli/main.js'), ...args], {
    encoding: 'utf8',
  });
  if (run.status !== 0) throw new Error(run.stderr);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(/peak (\d+)\s*$/.exec(run.stderr)?.[1]) / 1024,
    stdout: run.stdout,
  };
}

export function figure(value: number | undefined): string {
  if (value === undefined) return '';
  return value.toLocaleString(
    'en',
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: value >= 10 ? 3 : 2 },
  );
}

/** A Markdown table, as docs/performance.md holds them. */
export function printTable(header: string[], rows: (string | number | undefined)[][]): void {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell.replaceAll('|', '\\|') : figure(cell))),
  );
  console.log(`\n${[header, header.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
