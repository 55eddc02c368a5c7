import type { z } from 'zod';
import type { Context } from '../../commands/command.ts';
import { flag, many, scopeOptions } from '../../commands/options.ts';
import { t } from '../../messages/wording.ts';
import { precounted } from '../../search/precounts.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import type { Store } from '../../store/store.ts';
import {
  BUILT_IN_LEXICON,
  builtInDigest,
  builtInLexicon,
  POLARITY_CLASSES,
  type PolarWord,
  readLexicon,
} from './lexicon.ts';
import { ALONE, DIRECTION } from './rules/classes.ts';
import { type Phrase, phraseOf } from './rules/phrases.ts';
import { BETWEEN_FIGURES, ROLES, Role, Tag } from './rules/roles.ts';

/** The options of every analysis of polarity. */
export const polarityOptions = {
  lexicon: many(
    t(
      `Polarity lexicons: ${BUILT_IN_LEXICON} (the default) or files. A later one overrides an earlier one`,
      `Léxicos de polaridade: ${BUILT_IN_LEXICON} (o padrão) ou arquivos. O último prevalece sobre os anteriores`,
    ),
    'lexicon',
  ),
  where: scopeOptions.where,
  language: scopeOptions.language,
  distinctSentences: flag(
    t('Count a repeated sentence once in each group', 'Contar uma frase repetida uma só vez em cada grupo'),
    true,
  ),
};
export type PolarityOptions = z.output<z.ZodObject<typeof polarityOptions>>;

/** A sentence has evidence only with a `SIGNED` word, or with each of the other three. */
const Cue = { SIGNED: 1, QUANTITY: 2, FIGURE: 4, COMPARISON: 8 };
const FIGURES_COMPARED = Cue.QUANTITY | Cue.FIGURE | Cue.COMPARISON;
export const mayHaveEvidence = (cues: number): boolean => (cues & Cue.SIGNED) !== 0 || cues === FIGURES_COMPARED;

const cueOf = (polarity: number): number =>
  ALONE[polarity] || DIRECTION[polarity] ? Cue.SIGNED : polarity && Cue.QUANTITY;

/** What the rules know of each lexicon entry. */
export interface WordTable {
  /** The index of its class in `POLARITY_CLASSES`. */
  classes: Uint8Array;
  tags: Uint8Array;
  roles: Int32Array;
  /** The index in `phrases` of those that it heads, the longest first. The list at 0 is empty. */
  headed: Int32Array;
  phrases: Phrase[][];
  /** Its bits of `Cue`. */
  cues: Uint8Array;
  isBuiltIn?: boolean;
}

export const isBuiltIn = ({ lexicon }: Pick<PolarityOptions, 'lexicon'>): boolean =>
  lexicon.every((name) => name === BUILT_IN_LEXICON);

/** Of the built-in lexicon. */
export const digestIn = (store: Store): string => store.derived('lexicon digest', builtInDigest);

export function builtInTable(store: Store): WordTable {
  const make = (): WordTable => ({ ...tableOf(store.lexicon, [builtInLexicon()]), isBuiltIn: true });
  return store.derived('polarity', () => precounted({ store, key: digestIn(store) }, { name: 'polarity' }, make));
}

export async function openWordTable(
  { scope, resources }: Context,
  options: Pick<PolarityOptions, 'lexicon'>,
): Promise<WordTable> {
  const { lexicon } = scope.store;
  if (isBuiltIn(options)) return builtInTable(scope.store);
  return tableOf(lexicon, await Promise.all(options.lexicon.map((name) => readLexicon(name, resources))));
}

function entriesOf(lexicon: Lexicon, column: 'lemma' | 'lower' | 'upos', text: string): Int32Array {
  const id = lexicon.strings.find(text);
  return lexicon.entriesWith(column, id > 0 ? [id] : []);
}

const entriesSpelled = (lexicon: Lexicon, text: string): number[] => [
  ...entriesOf(lexicon, 'lower', text),
  ...entriesOf(lexicon, 'lemma', text),
];

function grammarOf(lexicon: Lexicon): Pick<WordTable, 'tags' | 'roles'> {
  const [tags, roles] = [new Uint8Array(lexicon.size), new Int32Array(lexicon.size)];
  for (const [name, code] of Object.entries({ ...Tag, SYM: Tag.NUM, X: Tag.PROPN }))
    for (const entry of entriesOf(lexicon, 'upos', name)) tags[entry] = code;
  Object.values(ROLES).forEach((lemmas, bit) => {
    for (const lemma of lemmas.split(' ')) for (const entry of entriesSpelled(lexicon, lemma)) roles[entry] |= 1 << bit;
  });
  return { tags: tags.map((tag, entry) => (roles[entry] & Role.UNIT ? Tag.NUM : tag)), roles };
}

const isPhrase = ({ lemma }: PolarWord): boolean => lemma.includes(' ');

function tableOf(lexicon: Lexicon, lexicons: PolarWord[][]): WordTable {
  const grammar = lexicon.derived('polarity rules', () => grammarOf(lexicon));
  const classes = classify(lexicon, grammar.tags, lexicons);
  const isNoun = (entry: number): boolean =>
    classes[entry] !== 0 || (grammar.roles[entry] & (Role.MEASURE | Role.AMBIVALENT)) !== 0;
  const tags = grammar.tags.map((tag, entry) => (tag === Tag.PROPN && isNoun(entry) ? Tag.NOUN : tag));
  const { headed, phrases } = indexPhrases(lexicon, lexicons);
  const phraseCues = phrases.map((list) => list.reduce((bits, { polarity }) => bits | cueOf(polarity), 0));
  const cues = classes.map(
    (polarity, entry) =>
      cueOf(polarity) |
      phraseCues[headed[entry]] |
      (tags[entry] === Tag.NUM ? Cue.FIGURE : 0) |
      (grammar.roles[entry] & BETWEEN_FIGURES ? Cue.COMPARISON : 0),
  );
  return { classes, tags, roles: grammar.roles, headed, phrases, cues };
}

/**
 * Within a lexicon, a lemma outranks a form and a row with a part of speech outranks one without. Names are never
 * polar, but a measure is often written as one: `NPL`, `Margem Financeira`.
 */
function classify(lexicon: Lexicon, tags: Uint8Array, lexicons: PolarWord[][]): Uint8Array {
  const classes = new Uint8Array(lexicon.size);
  const upos = lexicon.column('upos');
  const measures = new Set<string>();
  const isNamed = (entry: number): boolean => tags[entry] === Tag.PROPN;
  for (const words of lexicons) {
    const ordered = words
      .filter((word) => !isPhrase(word))
      .sort((a, b) => Number(a.upos !== '') - Number(b.upos !== ''));
    for (const column of ['lower', 'lemma'] as const) {
      for (const word of ordered) {
        const tag = lexicon.strings.find(word.upos);
        if (word.polarity === 'good' || word.polarity === 'bad') measures.add(word.lemma);
        const isMeasure = measures.has(word.lemma);
        // A name has no lemma but itself, so its plural is sought too.
        const plurals = isMeasure ? [...entriesOf(lexicon, column, `${word.lemma}s`)] : [];
        for (const entry of [...entriesOf(lexicon, column, word.lemma), ...plurals.filter(isNamed)]) {
          const isName = isNamed(entry);
          const fitsName = isName && isMeasure && (word.upos === '' || word.upos === 'NOUN');
          if (fitsName || (word.upos === '' ? !isName : upos[entry] === tag))
            classes[entry] = POLARITY_CLASSES.indexOf(word.polarity);
        }
      }
    }
  }
  return classes;
}

/** A later lexicon's word also corrects the polar phrases that it heads: `custo` stands for `custo de crédito` too. */
function indexPhrases(lexicon: Lexicon, lexicons: PolarWord[][]): Pick<WordTable, 'headed' | 'phrases'> {
  const known = new Map<string, Phrase>();
  for (const words of lexicons) {
    const corrected = new Map(words.map(({ lemma, polarity }) => [lemma, POLARITY_CLASSES.indexOf(polarity)]));
    for (const phrase of known.values())
      if (phrase.polarity !== 0) phrase.polarity = corrected.get(phrase.headText) ?? phrase.polarity;
    for (const phrase of words.filter(isPhrase).map((word) => phraseOf(lexicon, word)))
      if (phrase) known.set(phrase.words.join(), phrase);
  }
  const [headed, phrases] = [new Int32Array(lexicon.size), [[]] as Phrase[][]];
  for (const phrase of [...known.values()].reverse().sort((a, b) => b.words.length - a.words.length)) {
    for (const entry of new Set(entriesSpelled(lexicon, phrase.headText))) {
      headed[entry] ||= phrases.push([]) - 1;
      phrases[headed[entry]].push(phrase);
    }
  }
  return { headed, phrases };
}
