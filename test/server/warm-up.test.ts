import { afterAll, expect, test } from 'vitest';
import { openCorpus } from '../../src/index.ts';
import { boilerplateOf } from '../../src/search/repeats/boilerplate.ts';
import { selectSubcorpus } from '../../src/search/subcorpus/select.ts';
import { warmUpSteps } from '../../src/server/warm-up.ts';
import { STAGES, WarmUpTurns } from '../../src/server/warm-up-turns.ts';
import { strataOf } from '../../src/store/format/strata.ts';
import { SharedColumns } from '../../src/store/segments/shared-columns.ts';
import { reading } from '../../src/store/store.ts';
import { batchOf, edit, randomDocuments, scratch, writeCorpus } from '../support/random-corpus.ts';

const documents = randomDocuments(5, 60, 80).map((document, i) => ({
  ...document,
  metadata: { ...document.metadata, ...(i === 7 && { replaced_by: 'd8' }) },
  sentences: document.sentences.map((sentence, at) => (at % 5 === 4 ? { ...sentence, block: 'table' } : sentence)),
}));
const path = scratch();
const db = writeCorpus(path(), documents, 4000);
const [cold, warm] = [openCorpus(db), openCorpus(db)];
afterAll(() => [cold, warm].forEach((corpus) => void corpus.close()));

const steps = await warm.withStore((store) => warmUpSteps(store, 1e9, 0, 0));
const asked = new Set();
for (;;) {
  const { value: step } = await warm.withStore(() => steps.next());
  if (!step) break;
  if (typeof step === 'function') await warm.withStore(step);
  else if (typeof step === 'object') asked.add((await warm.run(step.analysis, step.options)).method.analysis);
}

test('asks its own questions', async () => {
  expect([...asked]).toEqual(expect.arrayContaining(['search', 'collocates', 'sketch', 'prosody']));
});

test('threads get ready one at a time, and no slow step starts before a second one is ready', () => {
  const turns = new WarmUpTurns(3, 2);
  const working = () =>
    [0, 1, 2].flatMap((thread) => (turns.stageFor(thread) ? [[thread, turns.stageFor(thread)]] : []));
  const taken = [];
  for (let now = working(); now.length > 0; now = working()) {
    taken.push(now);
    turns.end(...now[0]);
  }
  const { common, slow } = STAGES;
  expect(taken).toEqual([[[0, common]], [[1, common]], [[0, slow]], [[1, slow]], [[2, slow]]]);
});

const SELECTIONS = [
  {},
  { where: ['year=2016..2017'] },
  { where: ['document!=d3'] },
  { where: ['year=2016', 'section=questions'] },
  { where: ['replaced_by!=x'] },
  { where: ['year=2016'], language: 'all' },
  { where: ['year=2016'], distinctSentences: true },
];

async function expectSameAnswers(selection) {
  for (const [name, options] of [
    ['freq', { by: 'lemma' }],
    ['keywords', { reference: 'rest', where: [...(selection.where ?? []), 'year=2016'] }],
    ['collocates', { query: 'capital', per: 'year', minFreq: 1 }],
    ['collocates', { query: 'capital', upos: ['ADJ'], by: 'lemma', minFreq: 1 }],
    ['changes', {}],
    ['prosody', { query: ['capital'] }],
  ]) {
    const [own, other] = [warm, cold].map((corpus) => corpus.run(name, { ...selection, ...options }).catch(String));
    expect(await own).toEqual(await other);
  }
}

test.each(SELECTIONS)('changes no answer under %j', expectSameAnswers);

test('readers share the boilerplate of a revision, and of no other', () => {
  const file = writeCorpus(
    path(),
    documents.slice(0, 8).map((one) => ({ ...one, sentences: [...one.sentences, documents[9].sentences[0]] })),
    1000,
  );
  const shared = SharedColumns.allocate(1e7, 100);
  const marked = (options?) =>
    reading(
      file,
      (store) => selectSubcorpus(store).parts.flatMap((part) => [...boilerplateOf(store).in(part)]),
      options,
    );
  const before = marked();
  expect(before.length).toBeGreaterThan(0);
  expect([marked({ shared }), marked({ shared })]).toEqual([before, before]);
  edit(file, (writer) => writer.remove([3, 4, 5, 6, 7, 8]));
  expect([marked({ shared }), marked()]).toEqual([[], []]);
});

test('readers share the tables of a lexicon until it changes', () => {
  const file = writeCorpus(path(), documents.slice(0, 2), 1000);
  const shared = SharedColumns.allocate(1e7, 100);
  const tables = (options?) =>
    reading(
      file,
      ({ lexicon }) => [lexicon.column('lemma'), lexicon.grouping('lower', strataOf('pt')), lexicon.values('word')],
      options,
    );
  const [first, second] = [tables({ shared }), tables({ shared })];
  expect([first, second]).toEqual([tables(), tables()]);
  expect([second[0].buffer === shared, second[0].byteOffset]).toEqual([true, first[0].byteOffset]);
  edit(file, (writer) => writer.add(batchOf(documents.slice(2))));
  expect(tables({ shared })).toEqual(tables());
  expect(tables()[0].length).toBeGreaterThan(first[0].length);
});

test('keeps nothing of a corpus that has changed', async () => {
  edit(db, (writer) => writer.remove([2, 3, 4]));
  await expectSameAnswers(SELECTIONS[1]);
});
