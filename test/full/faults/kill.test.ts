import { execFile } from 'node:child_process';
import { copyFileSync, renameSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { compactCorpus, removeDocuments } from '../../../src/edit/edit.ts';
import { reannotate } from '../../../src/edit/reannotate.ts';
import { build } from '../../../src/ingest/build/build.ts';
import { packagePath } from '../../../src/package.ts';
import { checkCorpus } from '../../../src/store/format/check.ts';
import { isBuilt } from '../../../src/store/format/schema.ts';
import { CorpusWriter } from '../../../src/store/writer.ts';
import { documentsOf, fingerprintOf, workspace } from '../../ingest/workspace.ts';
import { batchOf, randomDocuments, randomSource } from '../../support/random-corpus.ts';

// Each test starts dozens of processes, which a busy machine makes slow.
vi.setConfig({ testTimeout: 600_000 });

const FUNCTIONS = { build, reannotate, removeDocuments, compactCorpus };

const child = (...args: (string | object)[]) =>
  promisify(execFile)(process.execPath, [
    packagePath('test/full/faults/kill-at.mjs'),
    ...args.map((arg) => (typeof arg === 'string' ? arg : JSON.stringify(arg))),
  ]);

/** An edited file's new version has a number in its name until the build's end, when the earlier one goes. */
const NUMBERED = /(?<=^\{"name":"\d) \(2\)/;

/** Everything that the corpus holds of each document, in their order. */
const contentsOf = (db: string) => documentsOf(db).map(({ id, ...document }) => JSON.stringify(document));

/** Kills the function at seeded points, each time on a new copy of the corpus `start`, if there is one. */
async function killAtPoints(name: keyof typeof FUNCTIONS, options: object, points: number, start?: string) {
  const space = workspace();
  const fresh = (label: string) => {
    if (start) copyFileSync(start, space.path(label));
    return { ...options, db: space.path(label) } as never as { db: string };
  };
  const unbroken = fresh('unbroken.db');
  const calls = JSON.parse((await child(name, unbroken)).stdout);
  const [before, after] = [start ? contentsOf(start) : [], contentsOf(unbroken.db)];
  const whole = new Set([...before, ...after]);
  const { below } = randomSource(points + name.length);
  const states = new Set<string>();
  const tryPoint = async (i: number) => {
    const kind = i % 2 ? 'statement' : 'transaction';
    const point = { kind, call: below(calls[kind]), microseconds: below(400) };
    const broken = fresh(`${i}.db`);
    const { db } = broken;
    await expect(child(name, broken, point)).rejects.toMatchObject({ signal: 'SIGKILL', stderr: '' });
    const where = JSON.stringify(point);
    // A first build may die before it has made the corpus.
    if (start || isBuilt(db)) {
      expect(checkCorpus({ db }).faults, where).toEqual([]);
      expect(
        contentsOf(db).filter((document) => !whole.has(document.replace(NUMBERED, ''))),
        where,
      ).toEqual([]);
      states.add(fingerprintOf(db));
    }
    try {
      await FUNCTIONS[name](broken as never);
    } catch (error) {
      if (name !== 'removeDocuments' || !/No document/.test((error as Error).message)) throw error;
    }
    expect(contentsOf(db), where).toEqual(after);
    expect([fingerprintOf(db), checkCorpus({ db }).faults], where).toEqual([fingerprintOf(unbroken.db), []]);
  };
  for (let i = 0; i < points; i += 2) await Promise.all([tryPoint(i), tryPoint(i + 1)]);
  return { states: states.size, before, after };
}

/** The padding makes each file a job, and so a commit, of its own. */
const note = (n: number) => `Nota ${n}. O lucro da Companhia subiu ${n}% no ano.\n${' '.repeat(2 ** 19)}`;
const NOTES = Object.fromEntries([0, 1, 2, 3, 4, 1].map((n, i) => [`in/${i}.txt`, note(n)]));
const VERTICAL = [1, 2, 3].map(
  (n) => `<text id="v${n}" year="201${n}">\nLucros\tlucro\tNOUN\n${n}\t${n}\tNUM\n</text>\n`,
);

/** A segment for each document, as after many small additions. */
function scattered() {
  const { db } = workspace();
  const writer = CorpusWriter.open(db, { segmentWords: 1 });
  writer.add(batchOf(randomDocuments(7)));
  writer.close();
  return db;
}

test('a first build, killed at 16 points', async () => {
  const space = workspace({ ...NOTES, 'in/3.vrt': VERTICAL.join('') });
  const { states, after } = await killAtPoints('build', { paths: [space.path('in')], annotator: 'none' }, 16);
  expect(after).toHaveLength(8);
  expect(states).toBeGreaterThan(3);
});

test('a build of files that were changed, renamed and added, killed at 16 points', async () => {
  const space = workspace(NOTES);
  await space.build();
  renameSync(space.path('in/2.txt'), space.path('in/2b.txt'));
  for (const i of [0, 4, 6]) space.write(`in/${i}.txt`, note(10 + i));
  space.write('in/3.vrt', VERTICAL.join(''));
  const { states, after } = await killAtPoints('build', { paths: [space.path('in')], annotator: 'none' }, 16, space.db);
  expect(after).toHaveLength(9);
  expect(states).toBeGreaterThan(3);
});

test('a re-annotation, killed at 20 points', async () => {
  const options = { annotator: 'none', overwriteInput: true };
  const { states, before, after } = await killAtPoints('reannotate', options, 20, scattered());
  expect(after).not.toEqual(before);
  expect(states).toBeGreaterThan(1);
});

test('a removal, killed at 24 points', async () => {
  const { states, before, after } = await killAtPoints('removeDocuments', { where: ['company=Alfa'] }, 24, scattered());
  expect(after.length).toBeLessThan(before.length);
  expect(states).toBe(2);
});

test('a compaction, killed at 24 points', async () => {
  const { before, after } = await killAtPoints('compactCorpus', {}, 24, scattered());
  expect(after).toEqual(before);
});
