import { text } from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { t } from '../../messages/wording.ts';
import { isCql } from '../../search/cql/parse.ts';
import { findHits } from '../../search/find.ts';
import { countHits, type Hits, ListedHits } from '../../search/hits.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf, hasHead } from '../../store/format/cell.ts';
import { mapInTeam } from '../../store/poolings.ts';
import type { Segment } from '../../store/segments/segment.ts';
import { isCounted } from '../../store/segments/tally.ts';
import { fold, normalize } from '../../text/clean.ts';
import { tagsNamed } from '../frequency/item-filter.ts';
import { equals } from '../frequency/item-lines.ts';

/** The lemma or phrase, in one part of speech, that a sketch or a thesaurus is about. */
export interface Headword {
  lemma: string;
  upos: string;
  /** The lemma of each of its words. */
  lemmas: string[];
  /** For one word, the CQL test that finds it. */
  test?: string;
  /** Of a phrase, the word on which the others depend. */
  hits: Hits[];
  /** For each of a phrase's `hits`: by that word, where the phrase starts. */
  phrases?: Map<number, number>[];
  frequency: number;
}

type Named = Pick<Headword, 'lemma' | 'lemmas' | 'upos'>;

export const headwordOptions = {
  query: text(
    t('A word, best given as its lemma, or a phrase', 'Uma palavra, de preferência o lema, ou uma expressão'),
    'word',
  ),
  as: text(
    t(
      'Its part of speech, such as NOUN; by default its commonest',
      'Sua classe gramatical, como NOUN; por padrão a mais comum',
    ),
    'tag',
  ).optional(),
};

export const isOneWord = (typed: string): boolean => !isCql(typed) && /^[^\s*?]+$/.test(typed.trim());

const lemmaQuery = (lemmas: string[]): string => lemmas.map((lemma) => `[${equals('lemma', lemma)}]`).join(' ');

/** The word of a phrase whose head lies outside it. Where the parser left several, it is the first that has a dependent inside. */
function headOf(segment: Segment, start: number, end: number): number {
  const { heads } = segment.syntax(start, end);
  const words = Array.from({ length: end - start }, (_, i) => start + i);
  const tops = words.filter((at) => !hasHead(heads[at]) || !words.includes(at + heads[at]));
  return tops.find((top) => words.some((at) => at !== top && at + heads[at] === top)) ?? tops[0] ?? start;
}

/** The lemma of each word, and the part of speech of the head, with how often the subcorpus has them. */
type Reading = Pick<Headword, 'lemmas' | 'upos' | 'frequency'>;

const textOf = ({ upos, lemmas }: Reading): string => [upos, ...lemmas].join('\t');

function commonest<T extends Reading>(readings: T[]): T | undefined {
  return readings
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => b.frequency - a.frequency || (textOf(a) < textOf(b) ? -1 : 1))[0];
}

/** The lexicon knows a word's readings and the index their hits, so no text is read. */
function readingsOfWord(scope: Subcorpus, by: 'lemma' | 'lower', word: string, tags?: Set<number>): Headword[] {
  const { lexicon } = scope.store;
  const [id, readings] = [lexicon.strings.find(word), new Map<string, Headword>()];
  for (const entry of lexicon.entriesWith(by, id < 0 ? [] : [id])) {
    if (!isCounted(lexicon.lazyColumn('shape').at(entry), by, scope.strata)) continue;
    if (tags && !tags.has(lexicon.lazyColumn('upos').at(entry))) continue;
    const [lemma, upos] = [lexicon.text('lemma', entry), lexicon.text('upos', entry)];
    const test = `${by === 'lower' ? `${equals(by, word)} & ` : ''}${wordTest(lemma, upos)}`;
    if (!readings.has(test)) readings.set(test, withHits(scope, { lemma, lemmas: [lemma], upos }, test));
  }
  return [...readings.values()];
}

function readingsOfPhrase(scope: Subcorpus, query: string, tags?: Set<number>): Reading[] {
  const { lexicon, team } = scope.store;
  const [lemmas, upos] = [lexicon.column('lemma'), lexicon.column('upos')];
  const readingsIn = ({ part, starts, ends, extra }: Hits): Map<string, number> => {
    const [cells, found] = [part.segment.cellsAt(starts), new Map<string, number>()];
    for (const [i, start] of starts.entries()) {
      const own = upos[entryOf(cells[headOf(part.segment, start, ends[i] + extra)])];
      let key = `${own}`;
      for (let at = start; at < ends[i] + extra; at++) key += ` ${lemmas[entryOf(cells[at])]}`;
      if (tags?.has(own) ?? true) found.set(key, (found.get(key) ?? 0) + 1);
    }
    return found;
  };
  const readings = new Map<string, number>();
  for (const found of mapInTeam(team, `readings of ${query}`, findHits(scope, query), readingsIn))
    for (const [key, count] of found) readings.set(key, (readings.get(key) ?? 0) + count);
  return Array.from(readings, ([key, frequency]) => {
    const [upos, ...lemmas] = key.split(' ').map((id) => lexicon.strings.text(Number(id)));
    return { upos, lemmas, frequency };
  });
}

/** Takes what was typed as lemmas or, failing that, as their forms, and settles on its commonest reading. */
export function findHeadword(scope: Subcorpus, typed: string, tag: string | undefined): Headword {
  const words = normalize(typed.trim()).split(/\s+/);
  if (!words.every(isOneWord)) throw new UserError(messages.notWords({ typed }));
  const tags = tag === undefined ? undefined : tagsNamed(scope, [tag]);
  const folded = words.map(fold);
  if (words.length === 1) {
    const asLemma = (word: string): Headword | undefined => commonest(readingsOfWord(scope, 'lemma', word, tags));
    const lemma = asLemma(words[0]) ?? asLemma(folded[0]);
    if (lemma) return lemma;
    const form = commonest(readingsOfWord(scope, 'lower', folded[0], tags));
    if (form) return headwordOf(scope, form);
  } else {
    // A phrase is typed as it is written, and its words are seldom all lemmas.
    const written = folded.map((word) => `[${equals('lower', word)}]`).join(' ');
    for (const query of [written, lemmaQuery(folded), lemmaQuery(words)]) {
      const reading = commonest(readingsOfPhrase(scope, query, tags));
      if (reading) return headwordOf(scope, { ...reading, lemma: folded.join(' ') });
    }
  }
  return headwordOf(scope, { lemma: words.join(' '), lemmas: words, upos: tag?.toUpperCase() ?? '' });
}

const wordTest = (lemma: string, upos: string): string => `${equals('lemma', lemma)} & ${equals('upos', upos)}`;

function withHits(scope: Subcorpus, named: Named, test: string): Headword {
  const hits = findHits(scope, `[${test}]`);
  return { ...named, test, hits, frequency: countHits(hits) };
}

export function headwordOf(scope: Subcorpus, { lemma, lemmas, upos }: Named): Headword {
  if (lemmas.length === 1) return withHits(scope, { lemma, lemmas, upos }, wordTest(lemma, upos));
  const all = findHits(scope, lemmaQuery(lemmas));
  const phrases = all.map(
    ({ part, starts }) =>
      new Map(Array.from(starts, (start) => [headOf(part.segment, start, start + lemmas.length), start])),
  );
  const hits = all.map(({ part }, i) => {
    const heads = Int32Array.from(phrases[i].keys()).sort();
    return new ListedHits(part, heads, heads, 1);
  });
  return { lemma, lemmas, upos, hits, phrases, frequency: countHits(hits) };
}
