/** Tells Portuguese sentences from English ones. */

import type { Language, Token } from './model.ts';
import { perWord } from './per-word.ts';
import { isStopword } from './stopwords.ts';
import { type Weights, weightsIn } from './weights.ts';

// All weights and prices are natural logarithms of the odds of English against Portuguese.

/** The price of a change of language between sentences: text changes between paragraphs far more readily. */
const SWITCH_IN_PARAGRAPH = 6;
const SWITCH_AT_PARAGRAPH = 4;
/** A document is Portuguese until it shows otherwise. */
const OPENING_IN_ENGLISH = 0.5;
/** Spelling alone, which can't tell a loan or a name from the language around it, never says more than this. */
const MAX_SPELLING_ODDS = 2.5;
/** Names travel between languages. A capitalised word counts this much if it is a common word, and if it is not. */
const CAPITALISED_WEIGHT = 0.4;
const NAME_WEIGHT = 0.1;

/** The letter trigrams of a word, with `_` for its edges. */
export function trigramsOf(word: string): string[] {
  const padded = `_${word}_`;
  const trigrams: string[] = [];
  for (let i = 0; i < word.length; i++) trigrams.push(padded.slice(i, i + 3));
  return trigrams;
}

function spellingOdds(word: string, trigrams: Weights): number {
  if (word.length < 3 || !/^[\p{L}'-]+$/u.test(word)) return 0;
  // Each letter stands in three trigrams.
  const odds = trigramsOf(word).reduce((sum, trigram) => sum + (trigrams.get(trigram) ?? 0), 0) / 3;
  return Math.max(-MAX_SPELLING_ODDS, Math.min(MAX_SPELLING_ODDS, odds));
}

const PARTICLE = /^(?:d[aeo]s?|e|of)$/;
const isCapitalised = (token: Token | undefined): boolean =>
  token !== undefined && (token.text[0] < 'a' || token.text[0] > 'z') && /^\p{Lu}/u.test(token.text);

const wordOdds = perWord((text): number => {
  const word = text.toLowerCase();
  const known = weightsIn('words.tsv').get(word);
  const odds = known ?? spellingOdds(word, weightsIn('trigrams.tsv'));
  if (word === text || (word.length > 2 && isStopword(word))) return odds;
  return odds * (known === undefined ? NAME_WEIGHT : CAPITALISED_WEIGHT);
});

function englishOdds(tokens: Token[]): number {
  let sum = 0;
  for (let i = 0; i < tokens.length; i++) {
    const { text } = tokens[i];
    if (text.charCodeAt(0) < 0x41) continue;
    const odds = wordOdds(text);
    // `Banco do Brasil` and `Bank of America` are names in any language.
    const inName =
      text.length < 4 && isCapitalised(tokens[i - 1]) && PARTICLE.test(text) && isCapitalised(tokens[i + 1]);
    sum += inName ? odds * NAME_WEIGHT : odds;
  }
  return sum;
}

/**
 * The language of each sentence of a document. It is the likeliest sequence (by Viterbi's algorithm) where a change
 * has a price, so that a line of names or numbers takes the language of its neighbours.
 */
export function tellLanguages(sentences: { tokens: Token[]; opensParagraph: boolean }[]): Language[] {
  const prices = sentences.map((sentence) => (sentence.opensParagraph ? SWITCH_AT_PARAGRAPH : SWITCH_IN_PARAGRAPH));
  // With two states, the best path into each is summed up by how far English leads.
  let lead = -OPENING_IN_ENGLISH;
  const leads = sentences.map((sentence, i) => {
    lead = Math.max(-prices[i], Math.min(prices[i], lead)) + englishOdds(sentence.tokens);
    return lead;
  });
  const languages = new Array<Language>(sentences.length);
  let english = lead > 0;
  for (let i = sentences.length - 1; i >= 0; i--) {
    if (Math.abs(leads[i]) > (prices[i + 1] ?? 0)) english = leads[i] > 0;
    languages[i] = english ? 'en' : 'pt';
  }
  return languages;
}
