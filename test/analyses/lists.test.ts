// What the lists leave out, merge and name at their defaults.
import { afterAll, describe, expect, test } from 'vitest';
import { openCorpus } from '../../src/index.ts';
import { benjaminiHochberg } from '../../src/stats/false-discovery.ts';
import { courseOf } from '../../src/stats/trend.ts';
import { isNonWord } from '../../src/text/tokens/token-class.ts';
import { parsed, scratch, writeCorpus } from '../support/random-corpus.ts';

const path = scratch();
const opened = [];
afterAll(() => {
  for (const corpus of opened) corpus.close();
});

// Each document is its sentences, of a year.
function corpusOf(documents, yearOf = (_) => 2020) {
  const all = documents.map((sentences, i) => ({ name: `d${i}`, metadata: { date: `${yearOf(i)}-06-01` }, sentences }));
  opened.push(openCorpus(writeCorpus(path(), all)));
  return opened.at(-1);
}
const plain = (text, extra = {}) => ({ ...parsed(text.replace(/\S+/g, '$&//NOUN')), ...extra });
const counts = ({ rows }, column = 'frequency') => Object.fromEntries(rows.map((row) => [row.item, row[column]]));
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('prose and boilerplate', () => {
  const corpus = corpusOf(
    times(4, (i) => [
      plain('aviso legal , sem garantia de lucro'),
      plain(`lucro líquido ${'abcd'[i]}x`),
      plain(`lucro bruto ${'abcd'[i]}y`, { block: 'table' }),
    ]),
  );
  const phrases = (options) => corpus.phrases({ minFreq: 2, minNpmi: 0, pieces: true, ...options });

  test('a list that describes the language reads prose, once, and says so', async () => {
    const result = await phrases({});
    expect(counts(result)).toEqual({ 'lucro líquido': 4 });
    expect(result.summary).toMatchObject({ proseOnly: true, repeatedSentences: 3 });
  });

  test('a filter on blocks or a flag overrides that', async () => {
    const tables = await phrases({ where: 'block=table' });
    expect([counts(tables), tables.summary.proseOnly]).toEqual([{ 'lucro bruto': 4 }, undefined]);
    expect(counts(await phrases({ prose: false }))).toEqual({ 'lucro bruto': 4, 'lucro líquido': 4 });
    expect(counts(await phrases({ distinctSentences: false }))).toHaveProperty('aviso legal', 4);
  });

  test('the exact lists count everything, and give the share of boilerplate', async () => {
    for (const result of [await corpus.freq(), await corpus.zipf(), await corpus.keywords({ minLl: 0 })])
      expect(result.rows.find(({ item }) => item === 'lucro')).toMatchObject({ frequency: 12, boilerplate: 1 / 3 });
    const collocates = await corpus.collocates({ query: 'lucro', minFreq: 4 });
    expect(counts(collocates, 'boilerplate')).toEqual({ de: 1, garantia: 1, bruto: 0, líquido: 0 });
    expect(counts(await corpus.ngrams({ size: 2, minFreq: 4 }), 'boilerplate')).toMatchObject({
      'de lucro': 1,
      'lucro bruto': 0,
    });
    expect((await corpus.freq({ boilerplate: 'never' })).rows[0]).not.toHaveProperty('boilerplate');
  });

  test('a least number of documents', async () => {
    const result = await corpus.freq({ minDocs: 2 });
    expect([result.rows.length, result.summary.hidden.minDocs]).toEqual([8, 8]);
  });

  test('n-grams of several sizes, merged, and with slots', async () => {
    const ngrams = async (options) => counts(await corpus.ngrams({ minFreq: 4, ...options }));
    expect(await ngrams({ size: 3, maxSize: 4 })).toEqual({
      'sem garantia de lucro': 4,
      'sem garantia de': 4,
      'garantia de lucro': 4,
    });
    expect(await ngrams({ size: 2, merge: true })).toEqual({
      'aviso legal , sem garantia de lucro': 4,
      'lucro bruto': 4,
      'lucro líquido': 4,
    });
    const open = corpusOf([
      ['a taxa de', 'a taxa de', 'a meta de', 'a , de', 'o fim do', 'o fim do'].map((text) => plain(text)),
    ]);
    expect((await open.ngrams({ slots: 1, minFreq: 2 })).rows).toMatchObject([
      { item: 'a * de', frequency: 3, variants: 2, fillers: 'taxa (2), meta (1)' },
    ]);
    await expect(open.ngrams({ size: 2, slots: 1 })).rejects.toThrow('size must be 3');
  });
});

test('a phrase that is a piece of a longer one is left out', async () => {
  const corpus = corpusOf([
    times(6, (i) => plain(i < 3 ? `${i} comissão de valores mobiliários` : `${i} valores mobiliários`)),
  ]);
  const { rows } = await corpus.phrases({ minFreq: 2, minNpmi: 0 });
  expect(rows).toMatchObject([{ item: 'valores mobiliários', frequency: 6 }]);
});

test('numbers, addresses and signs are no collocates', async () => {
  const hidden = [
    'www.alfa.com.br',
    'ri@alfa.com.br',
    '12.345.678/0001-90',
    '2023',
    '3t23',
    'r$',
    'usd5',
    '%',
    'nº',
    '§',
  ];
  const listed = ['covid-19', 'b3', '5g', 's.a.', 'p&d', 'e/ou'];
  expect([...hidden, ...listed].filter(isNonWord)).toEqual(hidden);
  const corpus = corpusOf([[plain('2023 companhia www.alfa.com.br covid-19')]]);
  expect(counts(await corpus.collocates({ query: 'companhia', minFreq: 1 }))).toEqual({ 'covid-19': 1 });
  expect((await corpus.collocates({ query: 'companhia', minFreq: 1, numbers: true })).rows).toHaveLength(3);
});

describe('time', () => {
  // Six documents a year for eight years.
  const yearOf = (i) => 2010 + Math.floor(i / 6);
  const words = (i) => {
    const year = yearOf(i) - 2010;
    const own = {
      digital: year + (i % 2),
      papel: 8 - year,
      Fulano: year,
      surto: i === 47 ? 60 : 0,
      pandemia: [0, 0, 0, 0, 12, 8, 4, 2][year],
    };
    const all = Object.entries(own).flatMap(([word, count]) => times(count, () => word));
    return [...all, ...times(100 + i - all.length, () => 'texto')];
  };
  const corpus = corpusOf(
    times(48, (i) => [plain(words(i).join(' '))]),
    yearOf,
  );

  test('changes ranks common words that rise or fall across documents', async () => {
    const { rows, summary } = await corpus.changes({ distinctSentences: false });
    const found = rows
      .filter(({ pCorrected }) => pCorrected < 0.01)
      .map(({ direction, item }) => `${direction} ${item}`);
    expect(found).toEqual(['rising digital', 'falling papel']);
    expect(rows.map(({ item }) => item)).not.toContain('pandemia');
    expect(summary.hidden.names).toBe(1);

    const all = times(48, (i) => ({
      time: yearOf(i),
      size: 100 + i,
      count: words(i).filter((word) => word === 'digital').length,
    }));
    const sum = (term) => all.reduce((total, one) => total + term(one), 0);
    const [mean, share] = [sum((one) => one.time * one.size), sum((one) => one.count)].map(
      (total) => total / sum((one) => one.size),
    );
    const score = (one) => (one.time - mean) * (one.count - share * one.size);
    expect(rows[0].z).toBeCloseTo(sum(score) / Math.sqrt(sum((one) => score(one) ** 2)), 9);
  });

  test('trend tells a peak from a rise', async () => {
    const { series } = (await corpus.trend({ query: ['pandemia', 'digital', 'papel'] })).summary;
    expect(series).toMatchObject([
      { direction: 'peaked', peak: '2014' },
      { direction: 'rising' },
      { direction: 'falling' },
    ]);
  });

  test('a word that ends higher than it began is not falling', () => {
    const series = [0, 5, 4, 3, 3, 4].map((successes) => ({ successes, trials: 1000 }));
    expect(courseOf(series, -1).direction).toBe('none');
  });

  test('a peak shows though the first period is small', () => {
    const series = [0, 0, 0, 0, 50, 40, 25, 28].map((successes, i) => ({ successes, trials: i === 0 ? 50 : 1000 }));
    expect(courseOf(series, 1)).toEqual({ direction: 'peaked', peak: 4 });
  });

  test('Benjamini-Hochberg, worked by hand', () => {
    expect(benjaminiHochberg([0.04, 0.01, 0.5, 0.03]).map((p) => p.toFixed(4))).toEqual([
      '0.0533',
      '0.0400',
      '0.5000',
      '0.0533',
    ]);
  });
});

describe('grammar', () => {
  const corpus = corpusOf([
    [
      'Nós/nós/PRON/2/nsubj falamos/falar/VERB/0/root de//ADP/4/case crédito//NOUN/2/obj',
      'Ele//PRON/2/nsubj fala/falar/VERB/0/root inglês//NOUN/2/obj',
      'margem//NOUN/4/nsubj financeira/financeiro/ADJ/1/amod bruta/bruto/ADJ/1/amod cresceu/crescer/VERB/0/root',
      'margens/margem/NOUN/3/nsubj financeiras/financeiro/ADJ/1/amod crescem/crescer/VERB/0/root',
      'margem//NOUN/2/nsubj caiu/cair/VERB/0/root',
    ].map(parsed),
    [{ ...parsed('The//DET/3/dep share//NOUN/3/dep rose//VERB/0/root'), language: 'en' }, parsed('subiu//VERB/0/root')],
  ]);
  const sketch = async (query) =>
    (await corpus.sketch({ query, minFreq: 1 })).rows
      .map((row) => `${row.relation}: ${row.item} ${row.frequency}`)
      .sort();

  test('a complement with a preposition is no object, and pronouns count', async () => {
    expect(await sketch('falar')).toEqual([
      '_ de noun: crédito 1',
      'object: inglês 1',
      'pronoun subject: ele 1',
      'pronoun subject: nós 1',
    ]);
    expect(await sketch('crédito')).toEqual(['verb de _: falar 1']);
    expect(await sketch('nós')).toEqual(['subject of: falar 1']);
  });

  test.each([
    ['margens', { lemma: 'margem', upos: 'NOUN', hits: 3 }],
    ['CRESCEM', { lemma: 'crescer', upos: 'VERB', hits: 2 }],
    ['Falar', { lemma: 'falar', upos: 'VERB', hits: 2 }],
    ['share', { lemma: 'share', upos: '', hits: 0 }],
  ])('%s is sketched as its lemma in the subcorpus', async (query, headword) => {
    expect((await corpus.sketch({ query })).summary).toMatchObject(headword);
  });

  test('a phrase is sketched in all its forms, without its own words', async () => {
    expect(await sketch('Margem financeira')).toEqual(['adjective: bruto 1', 'subject of: crescer 2']);
  });

  test('what needs trees says that English has none', async () => {
    for (const name of ['sketch', 'thesaurus'])
      await expect(corpus.run(name, { query: 'share', language: 'en' })).rejects.toThrow('only Portuguese is parsed');
    await expect(corpus.search({ query: '[] -nsubj-> []', language: 'en' })).rejects.toThrow('only Portuguese');
  });

  test('group counts a labelled word, by any attribute', async () => {
    const group = async (query, options) => counts(await corpus.group({ query, label: 'x', ...options }));
    expect(await group('[lemma="margem"] [upos="ADJ"]* x:[upos="VERB"]', { by: 'lemma' })).toEqual({
      crescer: 2,
      cair: 1,
    });
    expect(await group('[upos="VERB"] -nsubj-> x:[]', { by: 'upos' })).toEqual({ NOUN: 3, PRON: 2 });
    expect(await group('[lemma="falar"] [upos="ADP"]? x:[upos="NOUN"]', { by: 'deprel' })).toEqual({ obj: 2 });
    expect(await group('x:[upos="ADP"]? [lemma="crédito|inglês"]', {})).toEqual({ de: 1, '': 1 });
    expect(await group('x:[lemma="cair"]', { by: 'features' })).toEqual({ _: 1 });
    await expect(group('margem', {})).rejects.toThrow('no label "x"');
  });
});
