import { basename } from 'node:path';
import type { Analysis, Method } from '../analyses/frame/analysis.ts';
import { kebabCase, parametersOf } from '../analyses/frame/parameters.ts';
import type { NamedFiles, ResourceKind } from '../analyses/frame/resources.ts';

/** Names that an analysis takes as its own before it looks for a file. */
const BUILT_IN: Record<ResourceKind, string[]> = {
  reference: ['general', 'rest'],
  stoplist: ['pt', 'en', 'none'],
  lexicon: ['financial'],
  grammar: [],
  model: ['triage'],
};

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:+-][\p{L}\p{N}_./:=+-]*$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The command line that repeats a result. It leaves out the defaults, and names resources by their files. */
export function commandFor(
  { analysis: name, options }: Method,
  analysis: Analysis,
  { path, files }: { path: string; files: NamedFiles },
  shown: 'paths' | 'names',
): string {
  const fileOf = (file: string): string => (shown === 'paths' ? file : basename(file));
  const flags = parametersOf(analysis.options).flatMap(({ name: option, default: usual }) => {
    const value = options[option];
    if (option === 'query' || value === undefined || value === usual) return [];
    if (typeof value === 'boolean') return [`--${value ? '' : 'no-'}${kebabCase(option)}`];
    const named = files[option as ResourceKind] ?? {};
    return [value].flat().flatMap((one) => {
      const text = String(one);
      const isFile = Object.hasOwn(named, text) && !BUILT_IN[option as ResourceKind].includes(text);
      const word = isFile ? fileOf(named[text]) : text;
      return word.startsWith('-') ? [`--${kebabCase(option)}=${word}`] : [`--${kebabCase(option)}`, word];
    });
  });
  const queries = [(options.query ?? []) as string | string[]].flat();
  const rest = ['--db', fileOf(path), ...flags];
  const words = queries.some((query) => query.startsWith('-')) ? [...rest, '--', ...queries] : [...queries, ...rest];
  return ['cvmcorpus', name, ...words].map(shellWord).join(' ');
}
