import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openCorpus } from '../../src/index.ts';
import { sentenceEnd, sentenceStart } from '../../src/store/format/cell.ts';
import { reading } from '../../src/store/store.ts';
import { parsed, randomDocuments, scratch, writeCorpus } from '../support/random-corpus.ts';

const documents = randomDocuments(5, 24, 400);
// A sentence with no tree ends a chunk's trees early, and a distant head makes them all wider.
for (const { sentences } of documents) sentences.push(parsed('sem//ADP árvore//NOUN'));
documents[3].sentences.push(parsed(`${'longe//ADV/201/advmod '.repeat(200)}vai//VERB/0/root`));
const db = writeCorpus(scratch()(), documents, 10_000);

const sentencesAt = (positions, { cells, heads, relations }) =>
  Array.from(positions, (at) =>
    [cells, heads, relations].map((column) => column.slice(sentenceStart(cells, at), sentenceEnd(cells, at)).join()),
  );

test('a glance gives the sentences that whole columns have, whatever an earlier one left', () => {
  const whole = reading(db, ({ segments }) => segments.map((segment) => segment.columns()));
  expect(whole.length).toBeGreaterThan(1);
  fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 90, size: 'max' }), fc.boolean(), (numbers, hasCells) =>
      reading(db, ({ segments }) => {
        for (const [i, segment] of segments.entries()) {
          const positions = Int32Array.from(new Set([-1, ...numbers].map((n) => (n + segment.words) % segment.words)));
          positions.sort();
          if (hasCells) segment.cells();
          expect(sentencesAt(positions, segment.glanceAt(positions))).toEqual(sentencesAt(positions, whole[i]));
        }
      }),
    ),
    { seed: 1, numRuns: 20 },
  );
});

test('only a second glance keeps what it decodes', () => {
  reading(db, ({ segments: [segment] }) => {
    const grown = [1, 2].map(() => {
      const before = segment.bytes;
      segment.glanceAt(Int32Array.of(0));
      return segment.bytes - before;
    });
    expect(grown[0]).toBeLessThan(100);
    expect(grown[1]).toBeGreaterThan(20_000);
  });
});

test('once memory is full, no glance keeps anything', () => {
  const held = ({ segments: [first, second] }) => {
    second.cells();
    first.cells();
    for (let i = 0; i < 3; i++) second.glanceAt(Int32Array.of(0));
    return second.bytes;
  };
  expect(reading(db, held, { memory: 0.05 })).toBeLessThan(100);
});

test.each(['collocates', 'sketch', 'thesaurus'])('%s is the same from a glance as from whole columns', async (name) => {
  const answer = async (query, isLoaded) => {
    const corpus = openCorpus(db);
    if (isLoaded) await corpus.withStore(({ segments }) => segments.map((segment) => segment.columns()));
    const options = { query, minFreq: 1, limit: 0, ...(name === 'collocates' && { boilerplate: 'never' }) };
    return (await corpus.run(name, options).finally(corpus.close)).rows;
  };
  const answers = (isLoaded) => Promise.all([1, 2, 3, 4].map((n) => answer(`raro${n}`, isLoaded)));
  const expected = await answers(true);
  expect(expected.flat().length).toBeGreaterThan(0);
  expect(await answers(false)).toEqual(expected);
});
