/** The grammar of terms. */
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { continuesToken, entryOf, opensSentence } from '../../store/format/cell.ts';
import { strataOf } from '../../store/format/strata.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import { STOPWORDS } from '../../text/stopwords.ts';
import { TOKEN_CLASSES } from '../../text/tokens/token-class.ts';
import { eachStart } from './runs.ts';
import type { Emit, Sequences } from './sequences.ts';

export const MAX_TERM_TOKENS = 6;

/** A `LINK` is a preposition, which an `ARTICLE` may follow; `LINK_AND_ARTICLE` is both, as `da` is. */
const [OTHER, NOUN, ADJECTIVE, PARTICIPLE, OPENER, LINK, LINK_AND_ARTICLE, AND, ARTICLE, PREPOSITION] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];
const [LOWERCASE, UPPERCASE] = [TOKEN_CLASSES.indexOf('lowercase'), TOKEN_CLASSES.indexOf('uppercase')];

/** Words whose role is not that of their tag. */
const LISTED: [role: number, words: string][] = [
  // `no`, `ao` and `pelo` are left out, since they mostly start a new phrase.
  [LINK, 'de por sobre com em para sem entre of on per'],
  [LINK_AND_ARTICLE, 'do da dos das'],
  [AND, 'e and'],
  // The adjectives that stand before the noun of a term: `longo prazo`, `pequenas empresas`.
  [OPENER, 'longo curto médio grandes pequenas médias livre alta baixa alto baixo'],
  // Words that place a statement in time or in the talk, and name nothing.
  [
    OTHER,
    `ano anos mês meses trimestre trimestres tri semestre semestres semana semanas dia período períodos vez vezes
    janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro milhão milhões bilhão bilhões
    anterior anteriores seguinte seguintes passado passada próximo próxima próximos próximas último última últimos últimas
    primeiro primeira segundo segunda terceiro terceira quarto quarta maior maiores menor menores importante importantes
    grande gente coisa coisas pouquinho senhor senhora senhores senhoras obrigado obrigada slide página
    year years month months quarter quarters first second third fourth last next previous million billion`,
  ],
];
/** A noun after these words is part of a preposition or an adverb, as in `ao longo de`, and opens no term. */
const IDIOMS = `
  ao:longo ao:lado ao:final a:respeito a:fim a:título com:base com:relação com:vistas de:acordo de:forma de:maneira de:modo de:fato
  de:vista do:ponto do:lado em:relação em:função em:termos em:torno em:linha em:face em:virtude em:razão em:decorrência em:caso
  em:conjunto em:comparação em:conformidade em:cumprimento em:atendimento em:continuidade em:vista em:conta em:parte na:forma
  no:âmbito no:caso nesse:caso neste:caso no:sentido no:final nos:termos para:fins por:meio por:parte por:conta por:causa por:exemplo por:favor por:intermédio
`;

interface Grammar {
  /** By entry. A token has the role of its first word. */
  roles: Uint8Array;
  /** For the noun of an idiom, the words before it. Both are string ids. */
  idioms: Map<number, number[]>;
  /** By string id, 1 for those nouns. */
  isIdiomatic: Uint8Array;
}

function grammarOf(lexicon: Lexicon): Grammar {
  return lexicon.derived('term grammar', () => {
    const { strings, classes } = lexicon;
    const [upos, lower, features] = [lexicon.column('upos'), lexicon.column('lower'), lexicon.column('features')];
    const idsOf = (words: Iterable<string>): number[] => [...words].map((word) => strings.find(word));
    const [noun, name, adjective, verb, preposition] = idsOf(['NOUN', 'PROPN', 'ADJ', 'VERB', 'ADP']);
    const listed = new Map(LISTED.flatMap(([role, words]) => idsOf(words.split(/\s+/)).map((id) => [id, role])));
    const stopwords = new Set(idsOf([...STOPWORDS.pt, ...STOPWORDS.en]));
    const [a, ...articles] = idsOf(['a', 'o', 'os', 'as']);
    const participles = new Set(lexicon.values('features').filter((id) => strings.text(id).includes('VerbForm=Part')));
    const roles = new Uint8Array(upos.length).map((_, entry) => {
      const [word, tag] = [lower[entry], upos[entry]];
      const role = listed.get(word);
      if (role !== undefined) return role;
      if (tag === preposition) return word === a ? LINK : PREPOSITION;
      if (word === a || articles.includes(word)) return ARTICLE;
      if (classes[word] > UPPERCASE || stopwords.has(word)) return OTHER;
      if (tag === noun || tag === name) return NOUN;
      if (tag === adjective) return ADJECTIVE;
      return tag === verb && participles.has(features[entry]) ? PARTICIPLE : OTHER;
    });
    const idioms = new Map<number, number[]>();
    const isIdiomatic = new Uint8Array(strings.size);
    for (const idiom of IDIOMS.trim().split(/\s+/)) {
      const [before, word] = idsOf(idiom.split(':'));
      idioms.set(word, [...(idioms.get(word) ?? []), before]);
      isIdiomatic[word] = 1;
    }
    return { roles, idioms, isIdiomatic };
  });
}

/** By entry, 1 if its token is written with a capital. */
export function capitalsOf(lexicon: Lexicon): Uint8Array {
  return lexicon.derived('capitals', () => {
    const { classes } = lexicon;
    const words = lexicon.column('word');
    const capitals = new Uint8Array(words.length);
    for (let entry = 0; entry < words.length; entry++)
      capitals[entry] = Number(classes[words[entry]] > LOWERCASE && classes[words[entry]] <= UPPERCASE);
    return capitals;
  });
}

/** By entry, 1 if it carries on the noun before it: an adjective, a participle or `de`. */
export function sequelsOf(lexicon: Lexicon): Uint8Array {
  return lexicon.derived('term sequels', () => {
    const [lower, de] = [lexicon.column('lower'), lexicon.strings.find('de')];
    return grammarOf(lexicon).roles.map((role, entry) =>
      Number(role === ADJECTIVE || role === PARTICIPLE || role === LINK_AND_ARTICLE || lower[entry] === de),
    );
  });
}

/** Whether a term ends in a preposition and its noun. */
export function endsInLinkedNoun(items: Int32Array, { strings }: Lexicon): boolean {
  return items.length > 2 && STOPWORDS.pt.has(strings.text(items[items.length - 2]));
}

/** The first word of the token after the one at `at`, which may open the next sentence. */
export function nextToken(cells: Int32Array, at: number): number {
  let next = at + 1;
  while (continuesToken(cells[next])) next++;
  return next;
}

const isLink = (role: number): boolean => role === LINK || role === LINK_AND_ARTICLE;

function mayFollow(before: number, role: number): boolean {
  if (role === NOUN) return before !== PARTICIPLE;
  if (before === NOUN || before === ADJECTIVE || before === PARTICIPLE)
    return (
      role === ADJECTIVE ||
      role === PARTICIPLE ||
      (isLink(role) && before !== PARTICIPLE) ||
      (role === AND && before === NOUN)
    );
  return role === OPENER || (role === ARTICLE && before === LINK);
}

/**
 * In lower case, each place where a term may stand: a noun followed by adjectives, participles, nouns and linked nouns,
 * such as `taxa básica`, `perda esperada` or `juros sobre o capital próprio`. In English, adjectives come first.
 */
export function termsOf(scope: Subcorpus): Sequences {
  scope.require('upos');
  const { lexicon } = scope.store;
  const { roles, idioms, isIdiomatic } = grammarOf(lexicon);
  const capitals = capitalsOf(lexicon);
  const lower = scope.grouping('lower');
  const [anyLower, english] = [lexicon.column('lower'), lexicon.grouping('lower', strataOf('en', true))];
  const opens = (entry: number): boolean =>
    roles[entry] === OPENER || (roles[entry] === ADJECTIVE && english[entry] !== 0);
  const firsts = lexicon.derived(`term starts ${scope.strata}`, () =>
    lower.map((item, entry) => (roles[entry] === NOUN || opens(entry) ? item : 0)),
  );
  const toward = ['a', 'à', 'ao', 'às', 'aos'].map((word) => lexicon.strings.find(word));
  const term = new Int32Array(MAX_TERM_TOKENS);

  const isInIdiom = (cells: Int32Array, at: number): boolean =>
    isIdiomatic[anyLower[entryOf(cells[at])]] === 1 &&
    !opensSentence(cells[at]) &&
    (idioms.get(anyLower[entryOf(cells[at])])?.includes(anyLower[entryOf(cells[at - 1])]) ?? false);
  /** `ações negociadas na bolsa` and `dados relativos a maio` go on, and a name is not cut. */
  const mayEnd = (role: number, last: number, cell: number): boolean => {
    if (opensSentence(cell)) return true;
    const next = entryOf(cell);
    if (capitals[last] && capitals[next]) return false;
    if (role === PARTICIPLE) return !isLink(roles[next]) && roles[next] !== PREPOSITION && roles[next] !== ARTICLE;
    return role === NOUN || !toward.includes(anyLower[next]);
  };
  const emitFrom = (cells: Int32Array, start: number, document: number, emit: Emit): void => {
    const head = entryOf(cells[start]);
    if (isInIdiom(cells, start)) return;
    term[0] = lower[head];
    let length = 1;
    let before = opens(head) ? OPENER : NOUN;
    for (let at = nextToken(cells, start); length < MAX_TERM_TOKENS && !opensSentence(cells[at]); ) {
      const entry = entryOf(cells[at]);
      // After its noun, `prazo médio`, an opener is an adjective like any other.
      const role = opens(entry) ? (before === NOUN && !english[entry] ? ADJECTIVE : OPENER) : roles[entry];
      if (!mayFollow(before, role) || isInIdiom(cells, at)) break;
      // `taxa Selic` and `índice de Basileia` are terms, but `ações da Petrobras` only names an owner.
      if (capitals[entry] && !capitals[head] && (before === LINK_AND_ARTICLE || before === ARTICLE)) break;
      term[length++] = lower[entry];
      at = nextToken(cells, at);
      if (role <= PARTICIPLE && mayEnd(role, entry, cells[at])) emit(term, 0, document);
      before = role;
    }
    while (length > 1) term[--length] = 0;
  };
  return {
    width: MAX_TERM_TOKENS,
    expected: scope.size.words / 3,
    each: (emit, isWanted) =>
      eachStart(scope.walk(), firsts, isWanted, (cells, start, document) => emitFrom(cells, start, document, emit)),
  };
}
