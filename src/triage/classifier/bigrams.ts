/** The phrases of Shu (2021), section 4.2.2: neighbours that go together become one term. */
import { npmi } from '../../stats/association.ts';
import { TuplePool } from '../../store/lexicon/tuple-pool.ts';
import { BREAK, findTerms, type Texts, tokensOf } from './texts.ts';

const LEAST_NPMI = 0.6;

/** Each is its two terms with a space between. */
export function findBigrams(texts: Texts, rows: Int32Array, minFreq: number): string[] {
  const tokens = tokensOf(texts, rows);
  const frequencies = new Int32Array(texts.terms.length);
  for (let at = 0; at < tokens.length; at++) if (tokens[at] !== BREAK) frequencies[tokens[at]]++;
  const total = frequencies.reduce((sum, frequency) => sum + frequency, 0);
  const isFrequent = (term: number): boolean => term !== BREAK && frequencies[term] >= minFreq;
  const pairs = new TuplePool(2);
  const counts: number[] = [];
  for (let at = 0; at + 1 < tokens.length; at++) {
    if (!isFrequent(tokens[at]) || !isFrequent(tokens[at + 1])) continue;
    const pair = pairs.intern(tokens, at);
    counts[pair] = (counts[pair] ?? 0) + 1;
  }
  return counts.flatMap((both, pair) => {
    const [first, second] = [pairs.values.data[2 * pair], pairs.values.data[2 * pair + 1]];
    const kept =
      both >= minFreq && npmi({ both, rows: frequencies[first], columns: frequencies[second], total }) >= LEAST_NPMI;
    return kept ? [`${texts.terms[first]} ${texts.terms[second]}`] : [];
  });
}

/** Joins from left to right, so a term is in one bigram at most. */
export function joinBigrams(texts: Texts, bigrams: string[]): Texts {
  if (bigrams.length === 0) return texts;
  const words = [...new Set(bigrams.flatMap((bigram) => bigram.split(' ')))];
  const numbers = new Map(Array.from(findTerms(texts, words), (number, i) => [words[i], number]));
  const pairs = new TuplePool(2);
  const terms = texts.terms.slice();
  const opens = new Uint8Array(terms.length);
  for (const bigram of bigrams) {
    const pair = Int32Array.from(bigram.split(' '), (word) => numbers.get(word) ?? -1);
    if (pair.includes(-1)) continue;
    terms[texts.terms.length + pairs.intern(pair)] = bigram;
    opens[pair[0]] = 1;
  }
  const tokens = new Int32Array(texts.tokens.length);
  const starts = [0];
  for (let row = 0, at = 0, to = 0; row < texts.ids.length; row++) {
    while (at < texts.starts[row + 1]) {
      const pair = texts.tokens[at] === BREAK || opens[texts.tokens[at]] === 0 ? -1 : pairs.find(texts.tokens, at);
      tokens[to++] = pair < 0 ? texts.tokens[at] : texts.terms.length + pair;
      at += pair < 0 ? 1 : 2;
    }
    starts.push(to);
  }
  return { ...texts, terms, starts, tokens: tokens.subarray(0, starts.at(-1)) };
}
