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
  if (end - start === 1) return start;
  const { heads } = segment.syntax(start, end);
  const words = Array.from({ length: end - start }, (_, i) => start + i);
  const tops = words.filter((at) => !hasHead(heads[at]) || !words.includes(at + heads[at]));
  return tops.find((top) => words.some((at) => at !== top && at + heads[at] === top)) ?? tops[0] ?? start;
}

/** For each entry that stands at some of the positions: one of them, and how many they are. */
function byEntry(cells: Int32Array, positions: Int32Array): Iterable<{ at: number; count: number }> {
  const entries = positions.map((at) => entryOf(cells[at]));
  const found = new Map<number, { at: number; count: number }>();
  for (let i = 0; i < entries.length; i++) {
    const known = found.get(entries[i]);
    if (known) known.count++;
    else found.set(entries[i], { at: positions[i], count: 1 });
  }
  return found.values();
}

/** Takes what was typed as lemmas or, failing that, as their forms, and settles on its commonest reading. */
export function findHeadword(scope: Subcorpus, typed: string, tag: string | undefined): Headword {
  const words = normalize(typed.trim()).split(/\s+/);
  if (!words.every(isOneWord)) throw new UserError(messages.notWords({ typed }));
  const { lexicon } = scope.store;
  const tags = tag === undefined ? undefined : tagsNamed(scope, [tag]);
  const [lemmas, upos] = [lexicon.column('lemma'), lexicon.column('upos')];
  const [isPhrase, folded] = [words.length > 1, words.map(fold)];
  const queries = [lemmaQuery(words), lemmaQuery(folded), folded.map((word) => `[${equals('lower', word)}]`).join(' ')];
  // A phrase is typed as it is written, and its words are seldom all lemmas.
  for (const query of isPhrase ? queries.toReversed() : queries) {
    const readingsIn = ({ part, starts, ends, extra }: Hits): Map<string, number> => {
      const [cells, found] = [part.segment.cellsAt(starts), new Map<string, number>()];
      const add = (start: number, end: number, count: number): void => {
        const own = upos[entryOf(cells[headOf(part.segment, start, end)])];
        let key = `${own}`;
        for (let at = start; at < end; at++) key += ` ${lemmas[entryOf(cells[at])]}`;
        if (tags?.has(own) ?? true) found.set(key, (found.get(key) ?? 0) + count);
      };
      if (isPhrase) for (const [i, start] of starts.entries()) add(start, ends[i] + extra, 1);
      else for (const { at, count } of byEntry(cells, starts)) add(at, at + 1, count);
      return found;
    };
    const readings = new Map<string, number>();
    for (const found of mapInTeam(scope.store.team, `readings of ${query}`, findHits(scope, query), readingsIn))
      for (const [key, count] of found) readings.set(key, (readings.get(key) ?? 0) + count);
    const [commonest] = Array.from(readings, ([key, count]) => ({
      count,
      texts: key.split(' ').map((id) => lexicon.strings.text(Number(id))),
    })).sort((a, b) => b.count - a.count || (a.texts.join('\t') < b.texts.join('\t') ? -1 : 1));
    if (!commonest) continue;
    const [own, ...found] = commonest.texts;
    return headwordOf(scope, { lemma: isPhrase ? folded.join(' ') : found[0], lemmas: found, upos: own });
  }
  return headwordOf(scope, { lemma: words.join(' '), lemmas: words, upos: tag?.toUpperCase() ?? '' });
}

export function headwordOf(
  scope: Subcorpus,
  { lemma, lemmas, upos }: Pick<Headword, 'lemma' | 'lemmas' | 'upos'>,
): Headword {
  if (lemmas.length === 1) {
    const test = `${equals('lemma', lemma)} & ${equals('upos', upos)}`;
    const hits = findHits(scope, `[${test}]`);
    return { lemma, lemmas, upos, test, hits, frequency: countHits(hits) };
  }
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
