import type { Corpus } from '../../src/index.ts';
import type { Duck } from './duckdb.ts';

/** One question, put to each engine. Ours and DuckDB's answers must be equal; CQP's first line must be the same hits. */
export interface PeerQuery {
  name: string;
  ours(corpus: Corpus): Promise<{ hits?: number; answer: unknown[][] }>;
  sql: string;
  cqp?: string;
  /** Held to a time of its own, and left out of the mean. */
  rare?: boolean;
}

const TOP = 50;
/** This takes every document, and keeps the corpus from answering with counts that an earlier run has summed. */
const EVERY_YEAR = 'year=2009..2019';

const hitsOf = (name: string, query: string, from: string, cqp = query): PeerQuery => ({
  name,
  ours: async (corpus) => {
    const { summary } = await corpus.search({ query, limit: 10 });
    return { hits: summary.hits, answer: [[summary.hits, summary.documents]] };
  },
  sql: `SELECT count(*), count(DISTINCT doc) FROM ${from}`,
  cqp: `A = ${cqp} within s; size A; cat A 0 9;`,
});

const listOf = (name: string, by: 'word' | 'lemma', year?: number): PeerQuery => ({
  name,
  ours: async (corpus) => {
    const { rows } = await corpus.freq({
      by,
      punctuation: true,
      where: year ? `year=${year}` : EVERY_YEAR,
      limit: TOP,
    });
    return { answer: rows.map(({ item, frequency, documents }) => [item, frequency, documents]) };
  },
  sql: `SELECT text, n, docs FROM (SELECT ${by} AS id, count(*) AS n, count(DISTINCT doc) AS docs FROM t ${year ? `WHERE year = ${year}` : ''}
    GROUP BY ${by} ORDER BY n DESC LIMIT ${2 * TOP}) JOIN ${by}s USING (id) ORDER BY n DESC, text LIMIT ${TOP}`,
  cqp: year
    ? `A = <text_year="${year}"> [] expand to text; A; B = []; size B; group B match ${by} cut 500; BENCH;`
    : undefined,
});

function collocatesOf(lemma: string, id: number): PeerQuery {
  const offsets = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
  return {
    name: `collocates ±5 of \`${lemma}\``,
    ours: async (corpus) => {
      const { rows, summary } = await corpus.collocates({
        query: `[lemma="${lemma}"]`,
        by: 'lemma',
        left: 5,
        right: 5,
        measure: 'frequency',
        limit: TOP,
      });
      return {
        hits: summary.hits,
        answer: rows
          .slice(0, 20)
          .map(({ item, frequency, leftFrequency, corpusFrequency }) => [
            item,
            frequency,
            leftFrequency,
            corpusFrequency,
          ]),
      };
    },
    sql: `SELECT text, n, lefts, frequency FROM (SELECT t.lemma AS id, count(*) AS n, count_if(step < 0)::BIGINT AS lefts
      FROM (SELECT pos + step AS pos, sent, step FROM t, unnest([${offsets}]) steps(step) WHERE lemma = ${id}) near JOIN t USING (pos, sent)
      GROUP BY t.lemma HAVING n >= 10) JOIN lemmas USING (id) WHERE NOT regexp_full_match(text, '[^%\\PP]+') ORDER BY n DESC, text LIMIT 20`,
    cqp: `A = [lemma="${lemma}"]; size A; ${offsets.map((step) => `group A match[${step}] lemma cut 500;`).join(' ')}`,
  };
}

/** The ids are looked up beforehand, in DuckDB's favour. */
export async function peerQueries(duck: Duck): Promise<PeerQuery[]> {
  const idOf = async (table: string, text: string): Promise<number> =>
    (await duck.query(`SELECT id FROM ${table} WHERE text = '${text}'`))[0][0] as number;
  const [de, empresa, noun, adjective] = [
    await idOf('lemmas', 'de'),
    await idOf('lemmas', 'empresa'),
    await idOf('uposs', 'NOUN'),
    await idOf('uposs', 'ADJ'),
  ];
  const [[rare, rareId]] = await duck.query(
    "SELECT text, id FROM lemmas WHERE regexp_full_match(text, '[a-z]+') ORDER BY abs(frequency - 148), text LIMIT 1",
  );
  const at = (offset: number, test: string): string =>
    `(SELECT pos - ${offset} AS pos, sent${offset === 0 ? ', doc' : ''} FROM t WHERE ${test}) w${offset}`;
  const row = (...tests: string[]): string =>
    tests.map((test, i) => (i === 0 ? at(i, test) : `JOIN ${at(i, test)} USING (pos, sent)`)).join(' ');
  return [
    { ...hitsOf('rare lemma', `[lemma="${rare}"]`, `t WHERE lemma = ${rareId}`), rare: true },
    hitsOf('lemma `de`', '[lemma="de"]', `t WHERE lemma = ${de}`),
    hitsOf(
      'NOUN `de` NOUN',
      '[upos="NOUN"] [lemma="de"] [upos="NOUN"]',
      row(`upos = ${noun}`, `lemma = ${de}`, `upos = ${noun}`),
    ),
    hitsOf('NOUN ADJ', '[upos="NOUN"] [upos="ADJ"]', row(`upos = ${noun}`, `upos = ${adjective}`)),
    hitsOf('`.*ção`', '[word=".*ção"]', "t WHERE word IN (SELECT id FROM words WHERE text LIKE '%ção')"),
    collocatesOf('empresa', empresa),
    collocatesOf('de', de),
    listOf('frequency list', 'word'),
    listOf('lemma list of one year', 'lemma', 2015),
    {
      name: '`de` by year',
      ours: async (corpus) => {
        const { rows, summary } = await corpus.trend({ query: '[lemma="de"]' });
        return {
          hits: summary.hits,
          answer: rows.map(({ group, hits, documents }) => [Number(group), hits, documents]),
        };
      },
      sql: `SELECT year, count(*), count(DISTINCT doc) FROM t WHERE lemma = ${de} GROUP BY year ORDER BY year`,
      cqp: 'A = [lemma="de"]; size A; group A match text_year;',
    },
  ];
}
