import { eachRange } from '../../search/ranges.ts';
import type { Subcorpus } from '../../search/scope.ts';
import { EDGE_MASK, ENTRY_SHIFT, NEW_SENTENCE, SAME_TOKEN } from '../../store/cell.ts';
import { TOKEN_CLASSES } from '../../text/token-class.ts';
import type { Emit } from './sequences.ts';

export const MAX_TERM_TOKENS = 5;

const [OTHER, NOUN, ADJECTIVE, LINK] = [0, 1, 2, 3];
const TAGS: Record<string, number> = { NOUN, PROPN: NOUN, ADJ: ADJECTIVE };
/** The prepositions that join the nouns of a term. Others, such as `com` and `a`, mostly start a new phrase. */
const LINKS = ['de', 'por', 'sobre'];
const WORDS = TOKEN_CLASSES.indexOf('uppercase');

/** A token's role follows its first word, so `da` is a link. */
function rolesOf({ store: { lexicon } }: Subcorpus): Uint8Array {
  return lexicon.derived('term roles', () => {
    const [upos, lemmas, tokens] = [lexicon.column('upos'), lexicon.column('lemma'), lexicon.column('word')];
    const byTag = new Map(Object.entries(TAGS).map(([tag, role]) => [lexicon.strings.find(tag), role]));
    const links = new Set(LINKS.map((lemma) => lexicon.strings.find(lemma)));
    return Uint8Array.from(upos, (tag, entry) =>
      lexicon.classes[tokens[entry]] > WORDS ? OTHER : links.has(lemmas[entry]) ? LINK : (byTag.get(tag) ?? OTHER),
    );
  });
}

/** Emits, in lower case, each run of a noun followed by adjectives, nouns and linked nouns: `taxa básica`, `taxa básica de juros`. */
export function everyTerm(scope: Subcorpus, emit: Emit): void {
  scope.require('upos');
  scope.require('lemma');
  const roles = rolesOf(scope);
  const lower = scope.store.lexicon.grouping('lower', scope.language);
  const term = new Int32Array(MAX_TERM_TOKENS);
  for (const part of scope.walk()) {
    eachRange(part, (cells, from, to, document) => {
      for (let start = from; start < to; start++) {
        if (roles[cells[start] >> ENTRY_SHIFT] !== NOUN || lower[cells[start] >> ENTRY_SHIFT] === 0) continue;
        term[0] = lower[cells[start] >> ENTRY_SHIFT];
        let length = 1;
        for (
          let at = start + 1, before = NOUN;
          length < MAX_TERM_TOKENS && (cells[at] & EDGE_MASK) !== NEW_SENTENCE;
          at++
        ) {
          if ((cells[at] & EDGE_MASK) === SAME_TOKEN) continue;
          const role = roles[cells[at] >> ENTRY_SHIFT];
          if (role === OTHER || (before === LINK && role === LINK)) break;
          term[length++] = lower[cells[at] >> ENTRY_SHIFT];
          if (role === NOUN || (role === ADJECTIVE && before !== LINK)) emit(term, 0, document);
          before = role === ADJECTIVE && before === LINK ? LINK : role;
        }
        while (length > 1) term[--length] = 0;
      }
    });
  }
}
