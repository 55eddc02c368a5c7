import { exceptionKey, type LemmaExceptions, Lemmatizer } from '../src/annotate/portuguese/lemmatizer.ts';
import type { Morphology } from '../src/annotate/portuguese/morphology.ts';
import type { Word } from '../src/text/model.ts';
import { OTHER_TREEBANKS, readTreebankWords } from './data.ts';
import { countOf } from './labels.ts';

const OPEN_CLASSES = new Map(Object.entries({ NOUN: 'N', ADJ: 'A', VERB: 'V', ADV: 'ADV' }));

/** Words of filings and calls that the lexicon and the treebanks lack, or get wrong. */
const CORRECTIONS: LemmaExceptions = {
  'alugueis NOUN': 'aluguel',
  'arts. NOUN': 'artigo',
  'commodities NOUN': 'commodity',
  'dra. NOUN': 'doutora',
  'finanças NOUN': 'finanças',
  'metais NOUN': 'metal',
  'nºs NOUN': 'número',
  'sra. NOUN': 'senhora',
  'srs. NOUN': 'senhor',
  'tá VERB': 'estar',
  'tava VERB': 'estar',
  'várias DET': 'vários',
  'várias PRON': 'vários',
  'vimos VERB': 'ver',
};

const SUBJECT_PRONOUN = /^el[ae]s?$/i;

const commonest = (items: string[]) => [...countOf(items)].sort((a, b) => b[1] - a[1])[0];

function groupBy(words: Word[], keyOf: (word: Word) => string): Map<string, Word[]> {
  const groups = new Map<string, Word[]>();
  for (const word of words) {
    if (!groups.has(keyOf(word))) groups.set(keyOf(word), []);
    groups.get(keyOf(word))?.push(word);
  }
  return groups;
}

/** The names that are mostly written with one capital. Short ones are left out, since they are as often acronyms. */
function usualNames(): LemmaExceptions {
  const words = ['bosque', ...OTHER_TREEBANKS].flatMap((name) => readTreebankWords(name, 'train').flat());
  const names = words.filter(({ upos, form }) => upos === 'PROPN' && /^\p{Lu}\p{L}{3,}$/u.test(form));
  const usual = [...groupBy(names, (word) => exceptionKey(word.form, word.upos))].map(([key, group]) => {
    return [key, commonest(group.map((word) => word.form))[0]];
  });
  return Object.fromEntries(usual.filter(([, name]) => /^\p{Lu}\p{Ll}+$/u.test(name)).sort());
}

/**
 * The treebanks have their share of slips, such as plurals left as lemmas. So a content word is believed only where it
 * chooses among the lexicon's lemmas, or spells out an abbreviation of more than one letter.
 */
function isCredible({ form, lemma, upos }: Word, morphology: Morphology): boolean {
  if (!/^\p{Ll}+$/u.test(lemma) || /\d/.test(form) || upos === 'PROPN' || upos === 'X') return false;
  if (!OPEN_CLASSES.has(upos)) return true;
  if (/^(..+\.|nº)$/i.test(form)) return !lemma.endsWith('s');
  return morphology
    .analyse(form.toLowerCase())
    .some((it) => it.lemma === lemma && it.wordClass === OPEN_CLASSES.get(upos));
}

/** The lemmas that Bosque gives, or else Porttinari, where they beat those of the lexicon and its rules. */
export function buildLemmaExceptions(morphology: Morphology): LemmaExceptions {
  const [bosque, porttinari] = ['bosque', 'porttinari'].map((name) => readTreebankWords(name, 'train').flat());
  const inBosque = new Set(bosque.map((word) => exceptionKey(word.form, word.upos)));
  // Porttinari takes feminine nouns to the masculine, and Bosque does not. Bosque wavers over `ela` and `eles`, and
  // Porttinari settles those.
  const others = porttinari.filter(
    ({ form, upos }) => upos !== 'NOUN' && (SUBJECT_PRONOUN.test(form) || !inBosque.has(exceptionKey(form, upos))),
  );
  const exceptions = usualNames();
  const lemmatizer = new Lemmatizer(morphology, exceptions);
  for (const withFeatures of [false, true]) {
    const keyOf = (word: Word) => exceptionKey(word.form, word.upos, withFeatures ? word.features : '');
    for (const [key, group] of groupBy([...bosque, ...others], keyOf)) {
      if (withFeatures && SUBJECT_PRONOUN.test(group[0].form)) continue;
      const [lemma, count] = commonest(group.map((word) => word.lemma));
      const right = group.filter((word) => lemmatizer.lemmaOf(word.form, word.upos, word.features) === word.lemma);
      const leastGain = withFeatures ? 4 : OPEN_CLASSES.has(group[0].upos) ? 2 : 1;
      if (count - right.length >= leastGain && isCredible({ ...group[0], lemma }, morphology)) exceptions[key] = lemma;
    }
  }
  return { ...exceptions, ...CORRECTIONS };
}
