import fc from 'fast-check';
import { expect, test } from 'vitest';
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
    fc.property(fc.array(fc.nat(), { maxLength: 400, size: 'max' }), fc.boolean(), (numbers, hasCells) =>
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
