import { deepStrictEqual, strictEqual } from 'node:assert';
import { existsSync, statSync } from 'node:fs';
import { writeRows, writeVertical } from './corpus/write.ts';
import { library } from './library.ts';
import { figure, geometricMean, printTable, runCommand, time } from './measure.ts';
import { encodeForCqp, hasCqp, openCqp } from './peers/cqp.ts';
import { openDuck } from './peers/duckdb.ts';
import { peerQueries } from './peers/queries.ts';
import type { Workspace } from './workspace.ts';

async function seconds<T>(work: () => T | Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const value = await work();
  return [(performance.now() - start) / 1000, value];
}

async function compareBuilds(space: Workspace): Promise<void> {
  const [vertical, rows] = [space.generated('corpus.vrt', writeVertical), space.generated('rows.tsv', writeRows)];
  const ours = runCommand('build', vertical, '--db', space.fresh('corpus.db'));
  const [duckSeconds] = await seconds(async () => (await openDuck(space.fresh('corpus.duckdb'), rows)).close());
  const [cqpSeconds, cqpBytes] = hasCqp() ? await seconds(() => encodeForCqp(space.fresh('cwb'), vertical)) : [];
  const bytes = [statSync(space.path('corpus.db')).size, statSync(space.path('corpus.duckdb')).size, cqpBytes];
  printTable(
    ['', 'cvmcorpus', 'DuckDB', 'CQP'],
    [
      ['build, s', ours.seconds, duckSeconds, cqpSeconds],
      ['bytes a token', ...bytes.map((size) => size && size / space.tokens)],
    ],
  );
}

/** Build and queries beside DuckDB and, if it is on the PATH, CQP. Queries run on one thread, and their answers are compared. */
export async function comparePeers(space: Workspace, reuse: boolean): Promise<void> {
  if (!reuse || !existsSync(space.path('corpus.duckdb'))) await compareBuilds(space);
  const corpus = library.openCorpus(space.path('corpus.db'));
  const duck = await openDuck(space.path('corpus.duckdb'));
  const cqp = hasCqp() ? await openCqp(space.path('cwb')) : undefined;
  const rows: (string | number | undefined)[][] = [];
  const ratios = { duck: [] as number[], fastest: [] as number[] };
  for (const query of await peerQueries(duck)) {
    const ours = await time(() => query.ours(corpus));
    const theirs = await time(() => duck.query(query.sql));
    deepStrictEqual(ours.value.answer, theirs.value, `The answers to ${query.name} differ.`);
    const commands = query.cqp;
    const other = cqp && commands ? await time(() => cqp.run(commands)) : undefined;
    if (other && ours.value.hits !== undefined)
      strictEqual(Number(other.value[0]), ours.value.hits, `CQP's hits for ${query.name} differ.`);
    const [overDuck, overFastest] = [
      theirs.best / ours.best,
      Math.min(theirs.best, other?.best ?? Infinity) / ours.best,
    ];
    if (!query.rare) {
      ratios.duck.push(overDuck);
      ratios.fastest.push(overFastest);
    }
    rows.push([
      query.name,
      ours.value.hits,
      ours.best,
      theirs.best,
      other?.best,
      `${figure(overDuck)}x`,
      `${figure(overFastest)}x`,
    ]);
  }
  rows.push([
    'geometric mean, without the rare lemma',
    '',
    '',
    '',
    '',
    ...[ratios.duck, ratios.fastest].map((all) => `${figure(geometricMean(all))}x`),
  ]);
  printTable(['ms', 'hits', 'cvmcorpus', 'DuckDB', 'CQP', 'over DuckDB', 'over the fastest'], rows);
  for (const engine of [corpus, duck, cqp]) engine?.close();
}
