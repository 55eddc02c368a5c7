import { copyFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkCorpus, openCorpus } from '../../src/index.ts';
import { indexOnTwoThreads, storeIndexes } from '../../src/indexes/store-indexes.ts';
import { CorpusWriter } from '../../src/store/writer.ts';
import { batchOf, scratch, writeCorpus } from '../support/random-corpus.ts';
import { editedCopy, query, sampleDocuments } from '../support/sample-documents.ts';

const path = scratch();
const index = (writer) => storeIndexes(writer, 0);
const documents = await sampleDocuments(path());
const plain = writeCorpus(path(), documents.slice(0, -3), 3000);
const changed = (db, work?, options?) => editedCopy(db, path(), work, options);
const indexesOf = (db) => query(db, "SELECT segment, part FROM blocks WHERE part GLOB 'index *' ORDER BY 1, 2");

const QUESTIONS = [
  ['tone', { per: 'company' }],
  ['tone', { per: 'role', language: 'all' }],
  ['prosody', { query: 'cenário' }],
  ['prosody', { query: ['[lemma!="x"]', 'do', 'lucro líquido'], per: 'document', distinctSentences: false }],
  ['polar', { query: 'receita' }],
  ['evidence', { limit: 0 }],
  ['repeats', { variants: true, limit: 0, minFreq: 1 }],
  ['freq', { distinctSentences: true }],
  ['freq', { where: 'year=2016..2017', limit: 0 }],
  ['freq', { where: 'year=2016..2019', by: 'lemma', limit: 0 }],
  ['collocates', { query: 'de', per: 'year', minFreq: 2 }],
  ['sketch', { query: 'companhia' }],
  ['measures', {}],
  ['measures', { per: 'company,year', where: 'year=2016..2018', feature: ['own=lucro', 'pressure=receita'] }],
  ['measures', { per: 'role' }],
  ['measures', { where: 'role=management', window: 20 }],
  ['measures', { language: 'all' }],
  ['measures', { prose: false }],
];

async function answers(db) {
  const corpus = openCorpus(db);
  const all = await Promise.all(QUESTIONS.map(([name, options]) => corpus.run(name, options)));
  corpus.close();
  // Sums of fractions may be taken in another order.
  return JSON.parse(JSON.stringify(all), (_, value) => (typeof value === 'number' ? +value.toPrecision(10) : value));
}

test('every answer is the same with the indexes as without them', async () => {
  const indexed = changed(plain, undefined, { index });
  const segments = query(indexed, 'SELECT id FROM segments').length;
  expect([indexesOf(plain).length, indexesOf(indexed).length, segments > 3]).toEqual([0, 10 * segments, true]);
  const expected = await answers(plain);
  expect(expected.filter(({ rows }) => rows.length === 0)).toEqual([]);
  expect(await answers(indexed)).toEqual(expected);
  expect((await checkCorpus({ db: indexed })).faults).toEqual([]);
});

test.each([
  ['formulas', 'repeats', 'frequency'],
  ['counts, lower by year', 'freq', 'frequency', { where: 'year=2016' }],
  ['counts, lemma of distinct prose', 'sketch', 'logDice', { query: 'companhia' }],
  ['signs', 'tone', 'positive'],
  ['signs, of each word', 'prosody', 'positive', { query: 'cenário' }],
  ['features', 'measures', 'nouns'],
  ['tones', 'measures', 'tone'],
  ['style', 'measures', 'flesch'],
  ['similarity', 'measures', 'similarityToPrevious'],
])('the %s of a corpus are read, unless other rules made them', async (name, analysis, column, options) => {
  const db = changed(plain, undefined, { index });
  const figures = async (file) => {
    const corpus = openCorpus(file);
    return (await corpus.run(analysis, options).finally(corpus.close)).rows.map((row) => row[column]);
  };
  query(db, `UPDATE blocks SET data = zeroblob(length(data)) WHERE part GLOB 'index ${name}: *'`);
  expect(await figures(db)).not.toEqual(await figures(plain));
  query(db, `UPDATE blocks SET part = 'index ${name}: other' WHERE part GLOB 'index ${name}: *'`);
  expect(await figures(db)).toEqual(await figures(plain));
  expect(indexesOf(changed(db, undefined, { index }))).toEqual(indexesOf(changed(plain, undefined, { index })));
});

test.each([
  ['an addition', (writer) => writer.add(batchOf(documents.slice(-3)))],
  ['a removal', (writer) => writer.remove([1, 2])],
  ['a new date', (writer) => writer.documents.setMetadata(2, { date: '2031-01-01', year: '2031' })],
])('after %s no index is stale, whether or not they are stored again', async (_, work) => {
  const indexed = changed(plain, undefined, { index });
  const expected = await answers(changed(plain, work));
  expect(await answers(changed(indexed, work))).toEqual(expected);
  expect(await answers(changed(indexed, work, { index }))).toEqual(expected);
});

test('two threads store the indexes that one does', async () => {
  const stored = (db) =>
    query(db, "SELECT * FROM blocks WHERE part GLOB 'index *' AND part NOT GLOB '*each word*' ORDER BY segment, part");
  const [one, two] = [changed(plain, undefined, { index }), path()];
  copyFileSync(plain, two);
  const writer = CorpusWriter.open(two, { segmentWords: 3000 });
  writer.finish({ index: await indexOnTwoThreads(writer) });
  writer.close();
  const digests = (db) => stored(db).map(({ data, ...row }) => ({ ...row, data: data.toString('base64') }));
  expect(digests(two).length).toBeGreaterThan(20);
  expect(digests(two)).toEqual(digests(one));
});
