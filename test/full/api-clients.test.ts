// The examples of docs/api.md, as they stand, against a server on the sample.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openCorpus, type ResultOf, type Server, serve } from '../../src/index.ts';
import { codeOf, textOf } from '../cli/docs/pages.ts';
import { commandIn, SAMPLE } from '../support/cli.ts';
import { scratch } from '../support/random-corpus.ts';

const folder = scratch()('clients');
const db = join(folder, 'sample.db');
let server: Server;
let expected: ResultOf<'collocates'>;

beforeAll(async () => {
  expect(commandIn(folder)(...SAMPLE).status).toBe(0);
  const corpus = openCorpus(db);
  const options = { query: '[lemma="cenário"]', where: ['year=2015..2019', 'type!=AGO/E'], limit: 0 };
  expected = await corpus.collocates(options).finally(corpus.close);
  server = await serve({ corpora: { sample: db }, port: 0, write: true, workspace: folder });
});
afterAll(() => server.close());

async function output(program, file, code) {
  writeFileSync(join(folder, file), code.replaceAll('http://127.0.0.1:3000', new URL(server.url).origin));
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  return (await promisify(execFile)(program, [file], { cwd: folder, env })).stdout;
}

test.each([
  ['r', 'Rscript'],
  ['python', process.env.CVMCORPUS_PYTHON],
])('the %s example prints what the library gives', async (language, program) => {
  const printed = await output(program, `example.${language}`, codeOf('docs/api.md', language));
  const rows = Array.from(printed.matchAll(/(\S+) +(\d+) +-?\d+\.\d+$/gm), ([, item, count]) => [item, Number(count)]);
  expect(rows.length).toBeGreaterThan(10);
  expect(rows).toEqual(expected.rows.map(({ item, frequency }) => [item, frequency]));
  expect(printed).toContain(expected.method.fingerprint);
});

test('the curl examples are answered', async () => {
  const [reading, changing] = textOf('docs/api.md').match(/(?<=^ {4})curl .*/gm);
  expect(JSON.parse(await output('sh', 'read.sh', reading)).method.options).toMatchObject({ minFreq: 5 });
  expect(JSON.parse(await output('sh', 'change.sh', changing))).toMatchObject({ name: 'crisis' });
});
