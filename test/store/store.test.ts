import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bitmapOf } from '../../src/search/match/bitmap.ts';
import { decodeAll, encodeAll } from '../../src/store/format/varint.ts';
import { POOL_BLOCK, StringPool } from '../../src/store/lexicon/string-pool.ts';
import { Inversion } from '../../src/store/segments/inversion.ts';
import { planMerges } from '../../src/store/segments/merge-plan.ts';
import { encodePostings, Postings } from '../../src/store/segments/postings.ts';
import { sentencesOf } from '../../src/store/segments/sentences.ts';
import { Store } from '../../src/store/store.ts';
import { CorpusWriter } from '../../src/store/writer.ts';
import { batchOf, edit, randomDocuments, scratch, writeCorpus } from '../support/random-corpus.ts';

const path = scratch();
const seeded = { seed: 1, numRuns: 60 };

function contents(file) {
  const store = new Store(file);
  try {
    return store.read(() => ({
      fingerprint: store.fingerprint,
      segments: store.segments.length,
      documents: store.segments
        .flatMap(({ documents }) => [...documents.ids])
        .map((id) => ({
          name: store.documents.name(id),
          metadata: store.documents.metadata(id),
          sentences: [...sentencesOf(store, id)],
        })),
    }));
  } finally {
    store.close();
  }
}

describe('packed structures', () => {
  test('varints come back as they went in', () => {
    fc.assert(
      fc.property(
        fc.array(fc.nat(2 ** 31 - 1)),
        (values) => void expect([...decodeAll(encodeAll(values))]).toEqual(values),
      ),
      seeded,
    );
  });

  test('a string pool agrees with an array', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', 'ç', '😀'), maxLength: 4 });
    fc.assert(
      fc.property(fc.array(text, { maxLength: 80 }), text, (texts, part) => {
        const pool = new StringPool();
        const distinct = [...new Set(['', ...texts])];
        expect(texts.map((one) => pool.intern(one))).toEqual(texts.map((one) => distinct.indexOf(one)));
        const reread = StringPool.of(Buffer.from(pool.bytes()));
        for (const one of [part, ...distinct]) expect(reread.find(one)).toBe(distinct.indexOf(one));
        const ids = (keep) => distinct.flatMap((one, id) => (keep(one) ? [id] : []));
        if (part === '') return;
        expect([...reread.containing(part)]).toEqual(ids((one) => one.includes(part)));
        expect([...reread.containing(`\n${part}`)]).toEqual(ids((one) => one.startsWith(part)));
        expect([...reread.containing(`${part}\n`)]).toEqual(ids((one) => one.endsWith(part)));
      }),
      seeded,
    );
  });

  test('a pool that is read in blocks counts off each only when it is used', () => {
    const pool = new StringPool();
    for (let i = 1; i < 3.5 * POOL_BLOCK; i++) pool.intern(`ç${i}`);
    const blocks = [0, 1, 2, 3].map((number) =>
      pool.bytes(number * POOL_BLOCK, Math.min(pool.size, (number + 1) * POOL_BLOCK)),
    );
    for (const id of [1, POOL_BLOCK - 1, POOL_BLOCK, 2 * POOL_BLOCK + 7, 3 * POOL_BLOCK, pool.size - 1]) {
      expect([StringPool.of(...blocks).text(id), StringPool.of(...blocks).find(`ç${id}`)]).toEqual([`ç${id}`, id]);
    }
    const sought = ['ç1', 'falta', '', 'ç1', 'ç2\nç3', `ç${POOL_BLOCK}`, `ç${pool.size - 1}`];
    expect([...StringPool.of(...blocks).findAll(sought)]).toEqual([1, -1, 0, 1, -1, POOL_BLOCK, pool.size - 1]);
    const reread = StringPool.of(...blocks);
    expect([...reread.containing('384\n')]).toEqual([...pool.containing('384\n')]);
    expect([reread.intern('ç20000'), reread.intern('novo')]).toEqual([20000, pool.size]);
  });

  test('postings over many blocks give the positions that a scan gives', () => {
    const cells = Int32Array.from({ length: 60_000 }, (_, i) => (i % 3 === 0 ? 7 : (i * 7919) % 9001) << 2);
    const { directory, blocks } = encodePostings(new Inversion().sort(cells, Int32Array.of(0, cells.length), 9500));
    expect(blocks.length).toBeGreaterThan(10);
    fc.assert(
      fc.property(fc.uniqueArray(fc.oneof(fc.nat(9499), fc.constantFrom(0, 7, ...directory))), (entries) => {
        const postings = new Postings(
          Int32Array.from(entries).sort(),
          Int32Array.from(directory),
          (number) => blocks[number],
        );
        const wanted = new Set(entries);
        const expected = [...cells.keys()].filter((at) => wanted.has(cells[at] >> 2));
        const bitmap = bitmapOf(postings, cells.length);
        expect(postings.positions().sort().join()).toBe(expected.join());
        expect([...cells.keys()].filter((at) => (bitmap[at >> 5] >>> at) & 1).join()).toBe(expected.join());
      }),
      { ...seeded, numRuns: 15 },
    );
  });
});

describe('a corpus file', () => {
  test.each([50, 1 << 22])('gives back every document, with segments of %i words', (segmentWords) => {
    const documents = randomDocuments(1, 20, 300);
    const file = writeCorpus(path(), documents, segmentWords);
    expect(contents(file).documents).toEqual(documents);
    expect(readdirSync(dirname(file)).filter((name) => name.startsWith(basename(file)))).toEqual([basename(file)]);
  });

  test('is the same after any run of additions, removals and merges as when built at once', () => {
    const documents = randomDocuments(2, 12);
    const indexes = fc.uniqueArray(fc.nat(11), { maxLength: 6 });
    fc.assert(
      fc.property(
        fc.array(fc.record({ add: indexes, remove: indexes, compact: fc.boolean() }), { minLength: 1, maxLength: 4 }),
        (steps) => {
          const file = path();
          let expected = [];
          for (const { add, remove, compact } of steps) {
            const change = (writer) => {
              writer.add(batchOf(add.map((i) => documents[i])));
              writer.remove(remove.flatMap((i) => writer.documents.withName(`d${i}`).map(({ id }) => id)));
            };
            edit(file, change, { segmentWords: 120, compact });
            expected = [...new Set([...expected, ...add])].filter((i) => !remove.includes(i));
          }
          const found = contents(file);
          expect(found.documents).toEqual(expected.map((i) => documents[i]));
          expect(found.fingerprint).toBe(
            contents(
              writeCorpus(
                path(),
                expected.toSorted().map((i) => documents[i]),
              ),
            ).fingerprint,
          );
        },
      ),
      { ...seeded, numRuns: 20 },
    );
  });

  test('keeps the place and the source of a document that is annotated again, and changes its fingerprint', () => {
    const documents = randomDocuments(3, 6);
    const file = writeCorpus(path(), documents.with(2, { ...documents[2], source: { format: 'text', text: 'Olá' } }));
    const before = contents(file).fingerprint;
    const changed = structuredClone(documents[2]);
    for (const word of changed.sentences.flatMap(({ tokens }) => tokens.flatMap(({ words }) => words)))
      word.lemma = `${word.form}!`;
    edit(file, (writer) => writer.replace(batchOf([changed], 'other')));
    expect(contents(file).documents).toEqual(documents.with(2, changed));
    expect(contents(file).fingerprint).not.toBe(before);
    expect(edit(file, (writer) => writer.documents.source(3))).toEqual({ format: 'text', text: 'Olá' });
  });

  test('keeps few segments after many small additions', () => {
    let segments = [];
    let rewritten = 0;
    for (let i = 0; i < 5000; i++) {
      segments.push({ words: 2000 });
      for (const group of planMerges(segments, 1 << 22, false)) {
        const words = group.reduce((sum, one) => sum + one.words, 0);
        rewritten += words;
        segments = segments.toSpliced(segments.indexOf(group[0]), group.length, { words });
      }
      expect(segments.length).toBeLessThan(10);
    }
    expect(rewritten / (5000 * 2000)).toBeLessThan(20);
  });

  test('shows a reader one commit at a time, and drops what was not committed', () => {
    const [first, second, third] = randomDocuments(5, 3);
    const file = writeCorpus(path(), [first]);
    const store = new Store(file);
    const names = () => store.documents.all().map(({ name }) => name);
    const writer = CorpusWriter.open(file);
    writer.add(batchOf([second]));
    store.read(() => {
      writer.remove([1]);
      writer.commit();
      expect(names()).toEqual(['d0']);
      expect([...sentencesOf(store, 1)]).toEqual(first.sentences);
    });
    writer.add(batchOf([third]));
    writer.close();
    expect(store.read(names)).toEqual(['d1']);
    store.close();
  });

  test('refuses a second writer', () => {
    const file = path();
    const writer = CorpusWriter.open(file);
    expect(() => CorpusWriter.open(file)).toThrow(/being changed by another process/);
    writer.close();
  });

  test('answers within a memory budget that holds one segment', () => {
    const documents = randomDocuments(6);
    const store = new Store(writeCorpus(path(), documents), { memory: 0 });
    store.read(() => {
      expect(documents.map((_, i) => [...sentencesOf(store, i + 1)])).toEqual(
        documents.map(({ sentences }) => sentences),
      );
      expect(store.segments.filter(({ bytes }) => bytes > 0)).toHaveLength(1);
    });
    store.close();
  });

  test('has a lexicon that plain SQL can read', () => {
    const db = new Database(writeCorpus(path(), randomDocuments(7)), { readonly: true });
    expect(
      db
        .prepare("SELECT form, lemma, upos, place FROM lexicon WHERE word = 'da' AND language = 'pt' ORDER BY place")
        .raw()
        .all(),
    ).toEqual([
      ['de', 'de', 'ADP', 0],
      ['a', 'o', 'DET', 1],
    ]);
    db.close();
  });

  const strangers = {
    'a text file': [(file) => writeFileSync(file, 'file,date\n'.repeat(100)), /is not a cvmcorpus corpus/],
    'another database': [
      (file) => new Database(file).exec('CREATE TABLE mine (x)').close(),
      /is not a cvmcorpus corpus/,
    ],
    'a newer format': [
      (file) => new Database(writeCorpus(file, randomDocuments(8))).exec('PRAGMA user_version = 99').close(),
      /has format 99.*Upgrade/,
    ],
    'a copy cut short': [
      (file) => writeFileSync(file, readFileSync(writeCorpus(path(), randomDocuments(8))).subarray(0, 9000)),
      /is damaged/,
    ],
  };
  test.each(Object.keys(strangers))('%s is refused and left untouched', (name) => {
    const [make, message] = strangers[name];
    const file = path();
    make(file);
    const bytes = readFileSync(file);
    expect(() => contents(file)).toThrow(message);
    expect(() => CorpusWriter.open(file)).toThrow(message);
    expect(readFileSync(file).equals(bytes)).toBe(true);
  });
});
