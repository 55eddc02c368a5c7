// Every count, on random corpora and subcorpora, against loops over plain objects.
import { writeFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { countSequences, SequenceCounts } from '../../src/analyses/frequency/sequences.ts';
import { openCorpus } from '../../src/index.ts';
import { Leader } from '../../src/store/team.ts';
import { flatWords, naiveHits } from '../support/naive-matcher.ts';
import { randomDocuments, scratch, writeCorpus } from '../support/random-corpus.ts';

const path = scratch();
const BY = ['word', 'lower', 'lemma', 'upos'];
const isMark = (item) => [',', '.', 'PUNCT'].includes(item);
const isUnlisted = (item) => isMark(item) || ['12,5%', '12,5', '%'].includes(item);
const year = ({ metadata }) => metadata.date.slice(0, 4);
const tokensOf = (words) => words.filter((word, at) => word.tokenFrom === (word.at ?? at));

const SELECTIONS = {
  everything: [{}, () => true],
  'most documents': [{ where: ['document!=d3'] }, (document) => document.name !== 'd3'],
  'two years, in both languages': [
    { where: ['year=2016..2017'], language: 'all' },
    (document) => ['2016', '2017'].includes(year(document)),
  ],
  English: [{ language: 'en' }, () => true],
  'one section': [{ where: ['section=questions'] }, () => true, (sentence) => sentence.turn?.section === 'questions'],
  'distinct sentences': [{ distinctSentences: true }, () => true],
};

// The documents of a selection, with only the sentences that count.
function select(documents, [options, keepDocument, keepSentence = () => true]) {
  const seen = new Set();
  const isNew = ({ tokens }) => seen.size < seen.add(tokens.map(({ text }) => text.toLowerCase()).join(' ')).size;
  const inLanguage = ({ language }) => [language, 'all'].includes(options.language ?? 'pt');
  return documents.filter(keepDocument).map((document) => ({
    ...document,
    sentences: document.sentences.filter(
      (sentence) => keepSentence(sentence) && inLanguage(sentence) && (!options.distinctSentences || isNew(sentence)),
    ),
  }));
}

const wordsIn = (documents) =>
  documents.flatMap((document) => flatWords(document).map((word, at) => ({ ...word, at, document })));
const unitsIn = (documents, by) => (['word', 'lower'].includes(by) ? tokensOf(wordsIn(documents)) : wordsIn(documents));

function tally(units, itemOf) {
  const counts = {};
  for (const unit of units) counts[itemOf(unit)] = [...(counts[itemOf(unit)] ?? []), unit.document.name];
  return Object.fromEntries(Object.entries(counts).map(([item, names]) => [item, [names.length, new Set(names).size]]));
}

const byItem = (rows, pick = ({ frequency, documents }) => [frequency, documents]) =>
  Object.fromEntries(rows.map((row) => [row.item, pick(row)]));
const without = (counts, drop) =>
  Object.fromEntries(Object.entries(counts).filter(([item, value]) => !drop(item, value)));

describe.each([
  [1, 200],
  [2, 1 << 22],
])('corpus %i', (seed, segmentWords) => {
  const all = randomDocuments(seed, 24, 20);
  const corpus = openCorpus(writeCorpus(path(), all, segmentWords));
  afterAll(() => corpus.close());

  describe.each(Object.keys(SELECTIONS))('%s', (name) => {
    const selection = { ...SELECTIONS[name][0] };
    const listAll = { ...selection, limit: 0 };
    const documents = select(all, SELECTIONS[name]);
    const tokens = unitsIn(documents, 'word').length;
    const hitsOf = (query) => naiveHits(documents, query, 'all');

    test('info and zipf', async () => {
      const frequencies = Object.values(tally(unitsIn(documents, 'word'), ({ word }) => word)).map(
        ([frequency]) => frequency,
      );
      const expected = {
        tokens,
        types: frequencies.length,
        hapax: frequencies.filter((frequency) => frequency === 1).length,
      };
      const { summary, rows } = await corpus.info(selection);
      expect(summary).toMatchObject({
        ...expected,
        words: wordsIn(documents).length,
        sentences: documents.flatMap(({ sentences }) => sentences).length,
      });
      expect(rows.filter(({ table }) => table === 'class').reduce((sum, { frequency }) => sum + frequency, 0)).toBe(
        tokens,
      );
      const zipf = await corpus.zipf(listAll);
      expect(zipf.summary).toMatchObject(expected);
      expect(zipf.rows.map(({ frequency }) => frequency)).toEqual(frequencies.toSorted((a, b) => b - a));
    });

    test.each(BY)('freq by %s', async (by) => {
      const expected = tally(unitsIn(documents, by), (word) => word[by]);
      const { rows, summary } = await corpus.freq({ ...listAll, by, minFreq: 3 });
      expect(byItem(rows)).toEqual(without(expected, (item, [frequency]) => isMark(item) || frequency < 3));
      expect(rows[0].perMillion).toBeCloseTo((1e6 * rows[0].frequency) / tokens, 6);
      expect(Object.values(summary.hidden).reduce((sum, count) => sum + count, rows.length)).toBe(
        Object.keys(expected).length,
      );
      const nouns = tally(
        unitsIn(documents, by).filter(({ upos }) => upos === 'NOUN'),
        (word) => word[by],
      );
      expect(byItem((await corpus.freq({ ...listAll, by, upos: 'noun' })).rows)).toEqual(nouns);
    });

    test.each([
      ['[lemma="de"]', 'lower', 2, 2],
      ['[upos="DET"] [upos="NOUN"]', 'lemma', 3, 1],
      ['capital', 'word', 0, 4],
    ])('collocates of %s by %s', async (query, by, left, right) => {
      const hits = hitsOf(query);
      const near = hits.flatMap(({ document, words, start, end }) => {
        const own = words
          .map((word, at) => ({ ...word, at, document }))
          .filter(({ number }) => number === words[start].number);
        const place = (word) => tokensOf(own).findIndex(({ at }) => at === word.tokenFrom);
        const [first, last] = [place(words[start]), place(words[end - 1])];
        return (by === 'lemma' ? own : tokensOf(own))
          .filter(
            (word) =>
              (place(word) < first && place(word) >= first - left) ||
              (place(word) > last && place(word) <= last + right),
          )
          .map((word) => ({ ...word, left: word.at < start }));
      });
      const { rows, summary } = await corpus.collocates({ ...listAll, query, by, left, right, minFreq: 1 });
      expect(summary.hits).toBe(hits.length);
      expect(byItem(rows)).toEqual(
        without(
          tally(near, (word) => word[by]),
          isUnlisted,
        ),
      );
      const units = unitsIn(documents, by);
      const distinct = (words) => new Set(words.map(({ document, at }) => `${document.name} ${at}`)).size;
      for (const row of rows) {
        const own = near.filter((word) => word[by] === row.item);
        const frequency = units.filter((word) => word[by] === row.item).length;
        expect(row.leftFrequency).toBe(own.filter((word) => word.left).length);
        expect(row.mi).toBeCloseTo(Math.log2((own.length * tokens) / (hits.length * frequency)), 9);
        expect(row.deltaP).toBeCloseTo(
          distinct(own) / distinct(near) - (frequency - distinct(own)) / (units.length - distinct(near)),
          9,
        );
      }
    });

    test('collocates by relation', async () => {
      const tied = hitsOf('[lemma="ação"]').flatMap(({ document, words, start }) =>
        words
          .filter(
            (word, at) =>
              (word.parent === start && word.relation.startsWith('nsubj')) ||
              (words[start].parent === at && words[start].relation.startsWith('nsubj')),
          )
          .map((word) => ({ ...word, document })),
      );
      const { rows } = await corpus.collocates({
        ...listAll,
        query: '[lemma="ação"]',
        relation: 'nsubj',
        by: 'lemma',
        minFreq: 1,
      });
      expect(byItem(rows)).toEqual(
        without(
          tally(tied, ({ lemma }) => lemma),
          isUnlisted,
        ),
      );
    });

    test('n-grams and clusters', async () => {
      const pairs = unitsIn(documents, 'lower').flatMap((token, i, list) =>
        list[i + 1] && !list[i + 1].opens ? [{ ...token, items: [token.lower, list[i + 1].lower] }] : [],
      );
      const count = (keep) =>
        tally(
          pairs.filter(({ items }) => !items.some(isMark) && keep(items)),
          ({ items }) => items.join(' '),
        );
      expect(byItem((await corpus.ngrams({ ...listAll, size: 2, minFreq: 1 })).rows)).toEqual(count(() => true));
      expect(byItem((await corpus.ngrams({ ...listAll, size: 2, minFreq: 1, query: 'da' })).rows)).toEqual(
        count((items) => items.includes('da')),
      );
    });

    test('hits by their words, by year and by document', async () => {
      const query = '[upos="ADP"] [upos="DET|NOUN"]';
      const hits = hitsOf(query);
      const lemmas = ({ words, start, end }) =>
        words
          .slice(start, end)
          .map(({ lemma }) => lemma)
          .join(' ');
      expect(byItem((await corpus.group({ ...listAll, query, by: 'lemma' })).rows)).toEqual(tally(hits, lemmas));
      const byYear = tally(hits, ({ document }) => year(document));
      expect(byItem((await corpus.group({ ...listAll, query, per: 'year' })).rows)).toEqual(byYear);
      for (const row of (await corpus.trend({ ...selection, query })).rows) {
        expect([row.hits, row.documents]).toEqual(byYear[row.group] ?? [0, 0]);
        expect(row.tokens).toBe(
          unitsIn(
            documents.filter((document) => year(document) === row.group),
            'word',
          ).length,
        );
      }
      const listed = (await corpus.documents({ ...listAll, query })).rows;
      expect(Object.fromEntries(listed.map((row) => [row.document, [row.hits, 1]]))).toEqual(
        tally(hits, ({ document }) => document.name),
      );
      expect((await corpus.search({ ...selection, query })).summary).toMatchObject({
        hits: hits.length,
        documents: listed.length,
      });
    });

    test('dispersion', async () => {
      const line = unitsIn(documents, 'lower');
      const places = [...line.keys()].filter((i) => line[i].lower === 'capital');
      const even = tokens / places.length;
      const gaps = places.map((place, i) => place - (i > 0 ? places[i - 1] : places.at(-1) - tokens));
      const share = (list, document) => list.filter((token) => token.document === document).length / list.length;
      const found = places.map((i) => line[i]);
      const [row] = (await corpus.dispersion({ ...selection, query: 'capital' })).rows;
      expect(row.arf).toBeCloseTo(gaps.reduce((sum, gap) => sum + Math.min(gap, even), 0) / even, 9);
      expect(row.dp).toBeCloseTo(
        documents.reduce((sum, document) => sum + Math.abs(share(found, document) - share(line, document)), 0) / 2,
        9,
      );
    });
  });

  const portuguese = select(all, SELECTIONS.everything);
  const ofAlfa = (wanted) => portuguese.filter(({ metadata }) => (metadata.company === 'Alfa') === wanted);

  test.each(BY)('keywords by %s are the same against the rest, another corpus and a list of its counts', async (by) => {
    const [ours, theirs] = [true, false].map((wanted) => tally(unitsIn(ofAlfa(wanted), by), (word) => word[by]));
    const [c, d] = [true, false].map((wanted) => unitsIn(ofAlfa(wanted), by).length);
    const other = writeCorpus(path(), all.filter(({ metadata }) => metadata.company !== 'Alfa').reverse());
    const list = path('list.tsv');
    writeFileSync(
      list,
      Object.entries(theirs)
        .map(([item, [frequency]]) => `${item}\t${frequency}\n`)
        .join(''),
    );
    for (const negative of [false, true]) {
      const pairs = Object.keys({ ...ours, ...theirs }).map((item) => [
        item,
        [ours[item]?.[0] ?? 0, theirs[item]?.[0] ?? 0],
      ]);
      const expected = without(
        Object.fromEntries(pairs),
        (item, [a, b]) => isUnlisted(item) || (negative ? a / c >= b / d : a / c <= b / d),
      );
      for (const reference of ['rest', other, list]) {
        const { rows, summary } = await corpus.keywords({
          by,
          where: 'company=Alfa',
          reference,
          negative,
          minLl: 0,
          limit: 0,
        });
        expect(summary).toMatchObject({ tokens: c, referenceTokens: d });
        expect(byItem(rows, (row) => [row.frequency, row.referenceFrequency])).toEqual(expected);
        expect(rows.map(({ ll }) => ll)).toEqual(rows.map(({ ll }) => ll).sort((a, b) => b - a));
      }
    }
  });

  test('each row of a sketch counts its arcs, and its query finds them', async () => {
    const { rows } = await corpus.sketch({ query: 'AÇÕES', minFreq: 1, limit: 0, distinctSentences: false });
    const arcs = portuguese.flatMap((document) =>
      flatWords(document)
        .filter(
          (word, _, words) => word.relation === 'amod' && word.upos === 'ADJ' && words[word.parent].lemma === 'ação',
        )
        .map((word) => ({ ...word, document })),
    );
    expect(byItem(rows.filter(({ relation }) => relation === 'adjective'))).toEqual(tally(arcs, ({ lemma }) => lemma));
    for (const { query, frequency } of rows) expect((await corpus.search({ query })).summary.hits).toBe(frequency);
    const sides = (
      await corpus.diff({ query: 'ação', where: 'company=Alfa', minFreq: 1, limit: 0, distinctSentences: false })
    ).rows;
    const key = ({ relation, item }) => `${relation} ${item}`;
    expect(new Map(sides.map((row) => [key(row), row.frequency + row.otherFrequency]))).toEqual(
      new Map(rows.map((row) => [key(row), row.frequency])),
    );
  });

  test("a sketch of parts of documents takes its collocates' frequencies from those parts", async () => {
    const scope = { where: 'section=questions', distinctSentences: false, limit: 0 };
    const { rows } = await corpus.sketch({ query: 'ação', minFreq: 1, ...scope });
    const counts = tally(wordsIn(select(portuguese, SELECTIONS['one section'])), ({ lemma }) => lemma);
    expect(rows.length).toBeGreaterThan(0);
    for (const { item, frequency, relationFrequency, logDice } of rows)
      expect(logDice).toBeCloseTo(14 + Math.log2((2 * frequency) / (relationFrequency + counts[item][0])), 9);
  });

  test('lists per year equal those of each year alone', async () => {
    const options = { query: 'capital', minFreq: 1, limit: 0 };
    const { rows } = await corpus.collocates({ ...options, per: 'year' });
    expect(rows.filter(({ group }) => group === '2016').map(({ group: _, ...row }) => row)).toEqual(
      (await corpus.collocates({ ...options, where: 'year=2016' })).rows,
    );
  });

  test('repeats', async () => {
    const sentences = portuguese.flatMap((document) =>
      document.sentences.map(({ tokens }) => ({
        document,
        text: tokens.map(({ text }) => text.toLowerCase()).join(''),
      })),
    );
    const { rows } = await corpus.repeats({ minWords: 1, limit: 0 });
    const found = rows.map((row) => ({ ...row, item: row.sentence.toLowerCase().replaceAll(' ', '') }));
    expect(byItem(found)).toEqual(
      without(
        tally(sentences, ({ text }) => text),
        (_, [frequency]) => frequency < 2,
      ),
    );
  });

  test('a list does not depend on the order in which the corpus was built', async () => {
    const reversed = openCorpus(writeCorpus(path(), all.toReversed(), 90));
    for (const [name, options] of [
      ['freq', {}],
      ['ngrams', { minFreq: 1 }],
      ['collocates', { query: 'a', minFreq: 1 }],
      ['changes', { minFreq: 1, distinctSentences: false }],
    ]) {
      expect(await reversed.run(name, { ...options, limit: 25 })).toEqual(
        await corpus.run(name, { ...options, limit: 25 }),
      );
    }
    reversed.close();
  });
});

test('sequences are counted alike in one pass and in many', () => {
  const items = Int32Array.from({ length: 200_000 }, (_, i) => 1 + (((i * i) % 7919) % 90));
  const enumerate = (emit) => {
    for (let at = 0; at + 2 <= items.length; at++) emit(items, at, 1 + (at >> 12));
  };
  const pairs: object[] = [];
  enumerate((_, at, name) => pairs.push({ document: { name }, item: `${items[at]},${items[at + 1]}` }));
  // Expecting too few makes the buckets overflow.
  for (const [passBytes, expected] of [
    [1 << 28, items.length],
    [0, items.length],
    [0, 1000],
  ]) {
    const store = { passBytes, revision: 0, fingerprint: '', checkpoint() {} };
    const counted = countSequences(
      { width: 2, expected, each: enumerate },
      { ...store, team: new Leader(store) },
      {},
      () => true,
    );
    const counts = SequenceCounts.of(2, counted);
    const found = Array.from(counts.ids(), (id) => [
      counts.items(id).join(),
      [counts.frequency(id), counts.documents(id)],
    ]);
    expect(Object.fromEntries(found)).toEqual(tally(pairs, ({ item }) => item));
  }
});
