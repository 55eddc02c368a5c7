/** What an export can be asked for. It loads nothing heavy, so the help and the server can read it. */
import { UserError } from '../errors.ts';
import type { LanguageChoice } from '../store/lexicon.ts';
import { LANGUAGES } from '../text/model.ts';

export const EXPORT_FORMATS = ['conllu', 'vrt', 'txt', 'jsonl', 'parquet', 'sqlite'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_LANGUAGES = [...LANGUAGES, 'all'] as const;

export interface ExportRequest {
  db: string;
  format: ExportFormat;
  where?: string | string[];
  /** By default all: English sentences are kept, and marked. */
  language?: LanguageChoice;
  /** Keep only the first of the sentences that have the same text. */
  distinctSentences?: boolean;
  /** Also take the filings that a later version replaced. */
  replaced?: boolean;
}

export function checkRequest({ format, language = 'all' }: ExportRequest): void {
  if (!EXPORT_FORMATS.includes(format)) {
    throw new UserError(
      `${format ? `There is no format "${format}"` : 'Name a format'}. Choose from: ${EXPORT_FORMATS.join(', ')}.`,
    );
  }
  if (!EXPORT_LANGUAGES.includes(language)) {
    throw new UserError(`There is no language "${language}". Choose from: ${EXPORT_LANGUAGES.join(', ')}.`);
  }
}
