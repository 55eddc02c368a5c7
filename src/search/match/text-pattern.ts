import { createRequire } from 'node:module';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { normalize, stripAccents } from '../../text/clean.ts';

export interface PatternFlags {
  ignoreCase?: boolean;
  ignoreAccents?: boolean;
  /** The source is plain text, not a regular expression. */
  literal?: boolean;
}

/** A test on whole strings. */
export interface TextPattern {
  /** Takes text that `loosen` has prepared with the same flags. */
  test(text: string): boolean;
  /** Every match holds one of these, where a newline stands for an end of the string. Absent if nothing is known. */
  clues?: string[];
  /** Whether holding a clue is enough to match. */
  exact: boolean;
}

const WORD_CHARACTERS = String.raw`\p{L}\p{N}_`;
/** One item of a regular expression with its quantifier: an escape, a class, or any other character. */
const ITEM =
  /(\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\\d+|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|.)((?:[*+?]|\{\d+(?:,\d*)?\})*)/gsu;

/** Removes the differences that the flags ignore. */
export function loosen(text: string, { ignoreCase, ignoreAccents }: PatternFlags): string {
  const cased = ignoreCase ? text.toLowerCase() : text;
  return ignoreAccents ? stripAccents(cased) : cased;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Compiles a pattern that runs in linear time whatever it is. Plain words and simple wildcards need no regex engine. */
export function compileTextPattern(typed: string, flags: PatternFlags = {}): TextPattern {
  const prepared = loosen(normalize(typed), { ignoreAccents: flags.ignoreAccents });
  const source = flags.literal ? escapeRegex(prepared) : prepared;
  const branches = branchesOf(source).flatMap(spelledOut).map(clueOf);
  if (
    /\\Q|\(\?[^:]/.test(source) ||
    branches.some(({ clue, exact }) => clue.trim() === '' && !(exact && clue === '\n\n'))
  ) {
    return { test: compileRegex(source, flags), exact: false };
  }
  const clues = branches.map(({ clue }) => loosen(clue, flags));
  if (!branches.every(({ exact }) => exact)) return { test: compileRegex(source, flags), clues, exact: false };
  return { test: (text) => clues.some((clue) => `\n${text}\n`.includes(clue)), clues, exact: true };
}

/** The same as a test on text as it is stored. */
export function textTest(source: string, flags: PatternFlags): (text: string) => boolean {
  const { test } = compileTextPattern(source, flags);
  return (text) => test(loosen(text, flags));
}

interface Item {
  text: string;
  quantifier: string;
}

/** The alternatives at the top level. A group counts as one item. */
function branchesOf(source: string): Item[][] {
  const branches: Item[][] = [[]];
  let depth = 0;
  for (const [, text, quantifier] of source.matchAll(ITEM)) {
    if (depth === 0 && text === '|' && quantifier === '') branches.push([]);
    else if (depth === 0) branches[branches.length - 1].push({ text, quantifier });
    if (text === '(') depth++;
    else if (text === ')' && depth > 0) depth--;
  }
  return branches;
}

/** Past this many, looking each spelling up costs more than it saves. */
const MOST_SPELLINGS = 32;

/** A branch of only letters, classes of letters and optional ones, such as `d[aeo]s?`, as each of its spellings. */
function spelledOut(items: Item[]): Item[][] {
  let spellings: Item[][] = [[]];
  for (const { text, quantifier } of items) {
    const letters = /^[\p{L}\d]$|(?<=^\[)[\p{L}\d]+(?=\]$)/u.exec(text)?.[0];
    if (!letters || !/^\??$/.test(quantifier)) return [items];
    const choices = [
      ...Array.from(letters, (letter) => [{ text: letter, quantifier: '' }]),
      ...(quantifier ? [[]] : []),
    ];
    if (spellings.length * choices.length > MOST_SPELLINGS) return [items];
    spellings = spellings.flatMap((start) => choices.map((choice) => [...start, ...choice]));
  }
  return spellings;
}

/** The longest run of plain characters that every match of a branch holds. */
function clueOf(items: Item[]): { clue: string; exact: boolean } {
  const runs = ['\n'];
  let exact = true;
  for (const { text, quantifier } of items) {
    const plain = /^(?:[^\\^$.*+?()[\]{}|]|\\[^\p{L}\p{N}])$/u.test(text);
    if (plain && quantifier === '') runs[runs.length - 1] += text.replace(/^\\/, '');
    else {
      exact &&= text === '.' && quantifier === '*';
      runs.push('');
    }
  }
  runs[runs.length - 1] += '\n';
  const telling = runs.length === 1 ? runs : runs.filter((run) => run !== '\n' && run !== '');
  return { clue: telling.sort((a, b) => b.length - a.length)[0] ?? '', exact: exact && telling.length === 1 };
}

function compileRegex(source: string, { ignoreCase }: PatternFlags): (text: string) => boolean {
  // Loaded here, so that a query for plain words starts without it.
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof import('re2js');
  try {
    const regex = RE2JS.compile(withAccentedWords(source), ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    return (text) => regex.testExact(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/^error parsing regexp: /, '');
    throw new UserError(messages.regexUnread({ source, reason }));
  }
}

/** RE2's `\w` and its POSIX classes know only ASCII. */
function withAccentedWords(source: string): string {
  const posix: Record<string, string> = { alpha: '\\p{L}', alnum: '\\p{L}\\p{N}', upper: '\\p{Lu}', lower: '\\p{Ll}' };
  return source.replace(ITEM, (_, text: string, quantifier: string) => {
    if (text === '\\w' || text === '\\W') return `[${text === '\\W' ? '^' : ''}${WORD_CHARACTERS}]${quantifier}`;
    if (!text.startsWith('[')) return text + quantifier;
    const widened = text.replace(/\\.|\[:(\w+):\]/gs, (part, name) =>
      part === '\\w' ? WORD_CHARACTERS : (posix[name] ?? part),
    );
    return widened + quantifier;
  });
}

/** How typed values are compared: without regard to case, accents or runs of spaces. */
export function looseKey(value: string): string {
  return loosen(value, { ignoreCase: true, ignoreAccents: true }).trim().replace(/\s+/g, ' ');
}
