import { expect, test, vi } from 'vitest';
import { checkCorpus, compactCorpus, openCorpus } from '../../src/index.ts';
import { storeIndexes } from '../../src/indexes/store-indexes.ts';
import { storePrecounts } from '../../src/indexes/store-precounts.ts';
import { CorpusWriter } from '../../src/store/writer.ts';
import { batchOf, scratch, writeCorpus } from '../support/random-corpus.ts';
import { editedCopy, query, sampleDocuments } from '../support/sample-documents.ts';

const path = scratch();
const documents = await sampleDocuments(path());
const plain = writeCorpus(path(), documents.slice(0, -3), 3000);
const changed = (db, work?, options?) => editedCopy(db, path(), work, options);
const partsOf = (db) =>
  query(db, "SELECT DISTINCT part FROM blocks WHERE part GLOB 'precount *' ORDER BY 1").map(({ part }) => part);

const counted = changed(plain, undefined, { index: (writer) => storeIndexes(writer, 0) });
storePrecounts(counted, 0);

/** Each is answered from the precount that it names. */
const SERVED = [
  ['frequencies', 'collocates', { query: 'de', minFreq: 1, limit: 0 }],
  ['frequencies', 'collocates', { query: 'de', by: 'lemma', per: 'year', minFreq: 2 }],
  ['ranges', 'sketch', { query: 'companhia', minFreq: 1 }],
  ['polarity', 'polar', { query: 'cenário' }],
  ['baseline', 'prosody', { query: 'cenário' }],
  ['non-words', 'keywords', { limit: 0 }],
  ['contexts', 'thesaurus', { query: 'cenário', minFreq: 1, limit: 0 }],
  ['contexts', 'thesaurus', { query: 'manter' }],
  ['changes', 'changes', { limit: 0, names: true }],
  ['terms', 'terms', { limit: 0, measure: 'logRatio', minDocs: 4 }],
  ['phrases', 'phrases', { limit: 5 }],
  ['wordings', 'phrases', {}],
  ['ngrams', 'ngrams', { limit: 0 }],
  ['ngrams', 'ngrams', { minFreq: 12, minDocs: 12, merge: true }],
  ['predictions', 'triage', { limit: 0 }],
  ['predictions', 'triage', { where: 'year=2017' }],
];

/** These ask for something a little different. */
const OTHERS = [
  ['collocates', { query: 'de', per: 'company', minFreq: 2 }],
  ['collocates', { query: 'de', per: 'year', where: 'role=management', minFreq: 2 }],
  ['prosody', { query: 'cenário', distinctSentences: false }],
  ['prosody', { query: 'cenário', per: 'company' }],
  ['thesaurus', { query: 'cenário', minFreq: 1, distinctSentences: false }],
  ['changes', { by: 'lower' }],
  ['changes', { per: 'quarter' }],
  ['changes', { minFreq: 5, upos: 'NOUN' }],
  ['terms', { minFreq: 2 }],
  ['terms', { where: 'year=2017', minFreq: 2 }],
  ['phrases', { minNpmi: 0.2, minFreq: 3 }],
  ['ngrams', { minFreq: 2 }],
  ['ngrams', { stoplist: 'pt' }],
  ['ngrams', { by: 'lemma' }],
  ['ngrams', { query: 'companhia' }],
  ['triage', { language: 'pt' }],
  ['triage', { where: 'role=management' }],
];

async function answers(db, questions = [...SERVED.map(([, ...question]) => question), ...OTHERS]) {
  const corpus = openCorpus(db);
  return Promise.all(questions.map(([name, options]) => corpus.run(name, options))).finally(corpus.close);
}

test('every answer is the same with the precounts as without them', async () => {
  const expected = await answers(plain);
  expect(expected.filter(({ rows }) => rows.length === 0).map(({ method }) => method.options)).toEqual([]);
  expect(await answers(counted)).toEqual(expected);
  expect((await checkCorpus({ db: counted })).faults).toEqual([]);
});

test.each(SERVED)('the stored %s are read by %s %j', async (name, ...question) => {
  const db = changed(counted);
  query(db, `UPDATE blocks SET data = CAST('spoilt' AS BLOB) WHERE part GLOB 'precount ${name}: *'`);
  await expect(answers(db, [question])).rejects.toThrow('spoilt');
});

test('the stored frequencies are read once for any number of words', async () => {
  const corpus = openCorpus(counted);
  const read = await corpus.withStore((store) => vi.spyOn(store, 'precount'));
  for (const query of ['de', 'cenário', 'companhia']) await corpus.collocates({ query, minFreq: 3 });
  corpus.close();
  expect(read.mock.calls.filter(([part]) => part.startsWith('precount frequencies'))).toHaveLength(1);
});

test.each([
  ['an addition', (writer) => writer.add(batchOf(documents.slice(-3)))],
  ['a removal', (writer) => writer.remove([1, 2])],
  ['a new date', (writer) => writer.documents.setMetadata(2, { date: '2031-01-01', year: '2031' })],
  ['a new subject', (writer) => writer.documents.setMetadata(2, { subject: 'Incorporação de ações' })],
  ['a refiling', (writer) => writer.documents.setMetadata(2, { replaced_by: documents[2].name })],
])('after %s no precount is stale', async (_, work) => {
  const served = SERVED.map(([, ...question]) => question);
  expect(await answers(changed(counted, work), served)).toEqual(await answers(changed(plain, work), served));
});

test('counting again keeps those that hold, and drops the others', () => {
  const db = changed(counted, (writer) => writer.documents.setMetadata(2, { subject: 'Cisão' }));
  storePrecounts(db, 0);
  const [before, after] = [counted, db].map(partsOf);
  expect(after.length).toBe(before.length);
  expect(after.filter((part) => !before.includes(part))).toEqual([expect.stringMatching(/^precount predictions/)]);
});

test('compacting leaves none that counted a removed document', async () => {
  const db = changed(counted, (writer) => writer.remove([1]));
  await compactCorpus({ db });
  expect(partsOf(db)).toEqual([]);
});

test('a small corpus gets none, and nor does one that is being written', () => {
  const db = changed(plain);
  storePrecounts(db);
  const writer = CorpusWriter.open(db);
  storePrecounts(db, 0);
  writer.close();
  expect(partsOf(db)).toEqual([]);
});
