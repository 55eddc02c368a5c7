import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { reannotate } from '../../../src/edit/reannotate.ts';
import { packagePath } from '../../../src/package.ts';
import { fingerprintOf, rowsOf, workspace } from '../../ingest/workspace.ts';

/** The padding makes two files a job. */
const FILES = Object.fromEntries(
  Array.from({ length: 10 }, (_, i) => [
    `in/${i}.txt`,
    `Nota ${i % 9}. ${'A reorganização internacional continuará. '.repeat(1700)}`.padEnd(300_000),
  ]),
);

/** Runs the function in a process that commits after every job, and gets SIGKILL once `documents` are done. */
function killed(name: 'build' | 'reannotate', options: object, documents: number) {
  const script = `
    const { ${name} } = await import(${JSON.stringify(pathToFileURL(packagePath('dist/index.js')))});
    const onProgress = ({ documents }) => documents >= ${documents} && process.kill(process.pid, 'SIGKILL');
    await ${name}({ ...${JSON.stringify(options)}, commitSeconds: 0, onProgress });`;
  const { signal, stderr } = spawnSync(process.execPath, [workspace().write('run.mjs', script)], { encoding: 'utf8' });
  expect([signal, stderr]).toEqual(['SIGKILL', '']);
}

test('a build that was killed keeps whole documents, and a second run ends as an unbroken one', async () => {
  const [whole, broken] = [workspace(FILES), workspace(FILES)];
  await whole.build();
  killed('build', { paths: [broken.path('in')], db: broken.db, annotator: 'none' }, 5);
  expect(rowsOf(broken.db)).toEqual(rowsOf(whole.db).slice(0, 4));
  expect(await broken.build()).toMatchObject({ added: 5, unchanged: 4 });
  expect(rowsOf(broken.db)).toEqual(rowsOf(whole.db));
  expect(fingerprintOf(broken.db)).toBe(fingerprintOf(whole.db));
});

test('a re-annotation that was killed loses no document, and a second run ends as an unbroken one', async () => {
  const [whole, broken] = [workspace(FILES), workspace(FILES)];
  await Promise.all([whole.build({ annotator: 'builtin' }), broken.build()]);
  const texts = broken.texts();
  killed('reannotate', { db: broken.db }, 5);
  expect(broken.texts()).toEqual(texts);
  expect(await reannotate({ db: broken.db })).toMatchObject({ annotated: 6, unchanged: 3 });
  expect(fingerprintOf(broken.db)).toBe(fingerprintOf(whole.db));
  expect(broken.documents()[8].sentences[1]).toEqual(whole.documents()[8].sentences[1]);
});

test('a build that is told to stop saves what it finished', async () => {
  const space = workspace(FILES);
  const stopper = new AbortController();
  const onProgress = ({ documents }: { documents: number }) => documents > 0 && stopper.abort(new Error('enough'));
  await expect(space.build({ signal: stopper.signal, onProgress })).rejects.toThrow('enough');
  expect(rowsOf(space.db)).toHaveLength(2);
});
