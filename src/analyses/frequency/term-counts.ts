/** The grammar only proposes terms. They are then counted by their words alone, as a search would, whatever their tags. */

import { precounted } from '../../search/precounts.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf, opensSentence } from '../../store/format/cell.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import type { StringPool } from '../../store/lexicon/string-pool.ts';
import { sumsOf } from '../../store/poolings.ts';
import { eachMatch, type Match } from './ngrams/patterns.ts';
import { countSequences, SequenceCounts } from './sequences.ts';
import { capitalsOf, endsInLinkedNoun, MAX_TERM_TOKENS, nextToken, sequelsOf, termsOf } from './term-shapes.ts';

/** The least share of its occurrences in which a term fits the grammar, and in which it is not written as a name. */
const [GRAMMATICAL, UNCAPITALISED] = [0.25, 0.05];
/** A term is a piece of a longer one that has this share of its occurrences. */
const PIECE = 0.75;
/** It is a piece of several if its linked noun goes on in this share of them, and they are enough to tell. */
const [UNFINISHED, ENOUGH] = [0.9, 20];

/** By the id of a term. */
export interface TermCounts {
  frequency: Int32Array;
  documents: Int32Array;
  /** The occurrences that are not written as a name is. */
  uncapitalised: Int32Array;
  /** The occurrences after which the noun phrase goes on. */
  unfinished: Int32Array;
}

/** Counts terms, whose items are of `strings`, in a subcorpus that may have a lexicon of its own. */
export function countTerms(terms: SequenceCounts, strings: StringPool, scope: Subcorpus): TermCounts {
  const { lexicon } = scope.store;
  const { size } = terms.pool;
  const patterns = Array.from(terms.ids(), (id) =>
    lexicon.strings === strings
      ? terms.items(id)
      : terms.items(id).map((item) => lexicon.strings.findFrom(strings, item)),
  );
  const [capitals, sequels] = [capitalsOf(lexicon), sequelsOf(lexicon)];
  const [frequency, documents, uncapitalised, unfinished, lastDocument] = Array.from(
    { length: 5 },
    () => new Int32Array(size),
  );
  const count = ({ index: id, cells, start, last, document }: Match): void => {
    frequency[id]++;
    // Any word has a capital at the start of a sentence, so there the last word tells.
    if (!capitals[entryOf(cells[opensSentence(cells[start]) ? last : start])]) uncapitalised[id]++;
    const next = cells[nextToken(cells, last)];
    if (!opensSentence(next)) unfinished[id] += sequels[entryOf(next)];
    if (lastDocument[id] !== document) documents[id]++;
    lastDocument[id] = document;
  };
  const pooling = sumsOf(`${size} terms`, frequency, documents, uncapitalised, unfinished);
  eachMatch({ scope, grouping: scope.grouping('lower') }, patterns, count, { pooling });
  return { frequency, documents, uncapitalised, unfinished };
}

export interface FoundTerms {
  terms: SequenceCounts;
  counts: TermCounts;
  /** Those that are frequent enough, and no names. */
  ids: Int32Array;
  hidden: { minFreq: number; names: number };
}

export function findTerms(scope: Subcorpus, minFreq: number): FoundTerms {
  const hidden = { minFreq: 0, names: 0 };
  const counted = countSequences(termsOf(scope), scope.store, hidden, (counts, id, left) => {
    if (counts.frequency(id) >= GRAMMATICAL * minFreq) return true;
    left.minFreq++;
    return false;
  });
  const terms = SequenceCounts.of(MAX_TERM_TOKENS, counted);
  const counts = countTerms(terms, scope.store.lexicon.strings, scope);
  const ids = terms.ids().filter((id) => {
    const frequency = counts.frequency[id];
    if (terms.frequency(id) < GRAMMATICAL * frequency) return false;
    if (frequency < minFreq) hidden.minFreq++;
    else if (counts.uncapitalised[id] < UNCAPITALISED * frequency) hidden.names++;
    else return true;
    return false;
  });
  return { terms, counts, ids, hidden };
}

/**
 * Marks the terms that seldom stand outside one longer term, as `taxa básica` outside `taxa básica de juros`, or outside
 * several, as `carteira de pessoa` does.
 */
function piecesOf({ terms, counts: { frequency, unfinished }, ids }: FoundTerms, lexicon: Lexicon): Uint8Array {
  const pieces = new Uint8Array(terms.pool.size);
  const key = new Int32Array(MAX_TERM_TOKENS);
  for (const whole of ids) {
    const items = terms.items(whole);
    const isUnfinished = frequency[whole] >= ENOUGH && unfinished[whole] >= UNFINISHED * frequency[whole];
    if (isUnfinished && endsInLinkedNoun(items, lexicon)) {
      pieces[whole] = 1;
      continue;
    }
    for (let length = 2; length < items.length; length++) {
      for (let from = 0; from + length <= items.length; from++) {
        key.fill(0).set(items.subarray(from, from + length));
        const piece = terms.pool.find(key);
        if (piece >= 0 && frequency[whole] >= PIECE * frequency[piece]) pieces[piece] = 1;
      }
    }
  }
  return pieces;
}

/** The terms that are no pieces, with their frequencies and documents. */
export function wholeTerms(
  scope: Subcorpus,
  minFreq: number,
): { terms: SequenceCounts; hidden: FoundTerms['hidden'] & { pieces: number } } {
  const { counted, hidden } = precounted(scope, { name: 'terms', minFreq }, () => {
    const found = findTerms(scope, minFreq);
    const pieces = piecesOf(found, scope.store.lexicon);
    const ids = found.ids.filter((id) => !pieces[id]);
    const counted = found.terms.counted(ids);
    for (const [i, id] of ids.entries())
      counted.set([found.counts.frequency[id], found.counts.documents[id]], (i + 1) * (MAX_TERM_TOKENS + 2) - 2);
    return { counted, hidden: { ...found.hidden, pieces: found.ids.length - ids.length } };
  });
  return { terms: SequenceCounts.of(MAX_TERM_TOKENS, counted), hidden };
}
