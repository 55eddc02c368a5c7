import type { FileLine } from '../messages/catalogue/files.ts';
import { UserError } from '../messages/errors.ts';
import { type Message, messages } from '../messages/messages.ts';
import { type Language, NO_HEAD, type Sentence, type Token, type Word } from '../text/model.ts';
import { type CommentedSpan, readComments } from './conllu-comments.ts';
import { readSentenceAttributes } from './sentence-attributes.ts';

export interface ConlluSentence extends Sentence {
  /** Its `sent_id`. */
  id?: string;
  /** Its comment lines, as written. */
  comments: string[];
  /** Its comments `# name = value` that are the user's own, `sent_id` among them. */
  attributes?: Record<string, string>;
  spans?: CommentedSpan[];
  /** Where it starts, comments included. */
  line: number;
  /** Its comment and word lines, as written. They hold what the model has no place for: DEPS, MISC and empty nodes. */
  lines: string[];
}

export interface ConlluOptions {
  /** The name to give in errors. */
  file?: string;
  /** The number of the first line, when the text is a part of a file. */
  firstLine?: number;
  /** Of the sentences that have no `# lang` comment. Portuguese by default. */
  language?: Language;
}

/**
 * The sentences of CoNLL-U text, one at a time. What has a single reading is read (CRLF, stray blank lines, features
 * out of order), and the rest is a `UserError` with its line.
 *
 * @example [...parseConllu(readFileSync(file, 'utf8'), { file })]
 */
export function* parseConllu(input: string | Iterable<string>, options: ConlluOptions = {}): Generator<ConlluSentence> {
  const { file = 'CoNLL-U', firstLine = 1, language = 'pt' } = options;
  let block: string[] = [];
  let number = firstLine;
  const close = (): ConlluSentence | undefined => {
    const lines = block;
    block = [];
    return readSentence(lines, number - lines.length, file, language);
  };
  for (const line of typeof input === 'string' ? linesOf(input) : input) {
    if (line.trim() !== '') block.push(line.replace(/^\ufeff|\r$/g, '').normalize('NFC'));
    else if (block.length > 0) {
      const sentence = close();
      if (sentence) yield sentence;
    }
    number++;
  }
  const last = close();
  if (last) yield last;
}

/** The value of the comment `# key = value`. */
export function commentValue(comments: string[], key: string): string | undefined {
  for (const comment of comments) {
    const equals = comment.indexOf('=');
    if (equals > 0 && comment.slice(1, equals).trim() === key) return comment.slice(equals + 1).trim();
  }
  return undefined;
}

function* linesOf(text: string): Generator<string> {
  for (let from = 0; from < text.length; ) {
    const to = text.indexOf('\n', from);
    yield text.slice(from, to < 0 ? undefined : to);
    from = to < 0 ? text.length : to + 1;
  }
}

/** Where a sentence's line, or its word, of that index stands. */
type Place = (index: number) => FileLine;

function refuse(fault: Message): never {
  throw new UserError(fault);
}

const COLUMNS = ['ID', 'FORM', 'LEMMA', 'UPOS', 'XPOS', 'FEATS', 'HEAD', 'DEPREL', 'DEPS', 'MISC'];

function readSentence(lines: string[], line: number, file: string, language: Language): ConlluSentence | undefined {
  const at: Place = (index) => ({ file, line: line + index });
  const comments = lines.filter((text) => text.startsWith('#'));
  if (comments.length === lines.length) return undefined;
  const { tokens, words, places } = readTokens(lines, at);
  if (words.length === 0) refuse(messages.conlluNoWord(at(0)));
  checkTree(words, (word) => at(places[word]));
  // formatConllu's marks for the placeholders that the UD validator asks for.
  if (commentValue(comments, 'parsed') === 'no')
    for (const word of words) Object.assign(word, { head: NO_HEAD, relation: '' });
  if (commentValue(comments, 'tagged') === 'no') for (const word of words) word.upos = '';
  const { attributes, spans } = readComments(comments);
  const { language: own, turn, block, others } = readSentenceAttributes(attributes);
  const sentence: ConlluSentence = {
    tokens,
    language: own ?? language,
    opensParagraph: comments.some((comment) => /^#\s*new(par|doc)/.test(comment)),
    id: commentValue(comments, 'sent_id'),
    comments,
    line,
    lines,
  };
  if (turn) sentence.turn = turn;
  if (block) sentence.block = block;
  if (others) sentence.attributes = others;
  if (spans.length > 0) sentence.spans = spans;
  return sentence;
}

/** `places` has each word's index among the lines. */
function readTokens(lines: string[], at: Place): { tokens: Token[]; words: Word[]; places: number[] } {
  const tokens: Token[] = [];
  const words: Word[] = [];
  const places: number[] = [];
  let range = { end: 0, index: 0 };
  let spaceBefore = true;
  const open = ({ 1: text, 9: misc }: string[]): void => {
    tokens.push({ text, spaceBefore, words: [] });
    spaceBefore = misc === '_' || !/(^|\|)SpaceAfter=No(\||$)/.test(misc);
  };
  lines.forEach((text, index) => {
    if (text.startsWith('#')) return;
    const cells = readCells(text, at(index));
    const [id] = cells;
    const next = words.length + 1;
    if (id === String(next)) {
      if (next > range.end) open(cells);
      const word = readWord(cells, at(index));
      tokens[tokens.length - 1].words.push(word);
      words.push(word);
      places.push(index);
    } else if (/^\d+-\d+$/.test(id)) {
      const [from, end] = id.split('-').map(Number);
      if (from !== next || end < from || range.end >= next) {
        refuse(messages.conlluRangeMisplaced({ ...at(index), id }));
      }
      range = { end, index };
      open(cells);
    } else if (!/^\d+\.\d+$/.test(id)) {
      refuse(messages.conlluWrongId({ ...at(index), id, due: next }));
    }
  });
  if (range.end > words.length) refuse(messages.conlluRangeTooLong(at(range.index)));
  return { tokens, words, places };
}

const isPrintable = (code: number): boolean => code > 0x20 && code < 0x7f;

function readCells(text: string, place: FileLine): string[] {
  const line = text.trimEnd();
  const cells: string[] = [];
  let empty = -1;
  // A loop, as `split` takes three times as long on so short a text.
  for (let from = 0, to = 0; to >= 0; from = to + 1) {
    to = line.indexOf('\t', from);
    const cell = to < 0 ? line.slice(from) : line.slice(from, to);
    if (empty < 0 && !isPrintable(line.charCodeAt(from)) && cell.trim() === '') empty = cells.length;
    cells.push(cell);
  }
  if (cells.length !== COLUMNS.length) {
    refuse(messages.conlluWrongColumns({ ...place, columns: cells.length }));
  }
  if (empty >= 0) refuse(messages.conlluEmptyColumn({ ...place, column: COLUMNS[empty] }));
  return cells;
}

function readWord(cells: string[], place: FileLine): Word {
  const [, form, lemma, upos, xpos, features, head, relation, , misc] = cells;
  if (!/^(_|\d+)$/.test(head)) refuse(messages.conlluHeadNoId({ ...place, head }));
  const word: Word = {
    form,
    lemma: form === '_' ? lemma : given(lemma),
    upos: given(upos),
    features: given(features),
    head: head === '_' ? NO_HEAD : Number(head),
    relation: given(relation),
  };
  if (xpos !== '_') word.extra = { xpos };
  if (misc === '_') return word;
  const [, iob, entity] = /(?:^|\|)NER=([BI])-([^|]+)/.exec(misc) ?? [];
  if (entity) word.extra = { ...word.extra, entity, iob };
  return word;
}

const given = (cell: string): string => (cell === '_' ? '' : cell);

/** Walks of the tree would never end on a cycle. */
function checkTree(words: Word[], at: Place): void {
  const reachedFrom = new Int32Array(words.length).fill(-1);
  words.forEach(({ head }, index) => {
    if (head > words.length) refuse(messages.conlluHeadOutside({ ...at(index), head }));
  });
  for (let start = 0; start < words.length; start++) {
    let word = start;
    for (; word >= 0 && reachedFrom[word] < 0; word = words[word].head - 1) reachedFrom[word] = start;
    if (word >= 0 && reachedFrom[word] === start) refuse(messages.conlluCycle(at(word)));
  }
}
