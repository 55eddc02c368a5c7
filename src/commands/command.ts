import type { TopLevelSpec } from 'vega-lite';
import type { z } from 'zod';
import type { Message, Notify } from '../messages/messages.ts';
import type { Locale, Wording } from '../messages/wording.ts';
import type { Subcorpus, SubcorpusSize } from '../search/subcorpus/subcorpus.ts';
import type { LanguageChoice } from '../store/format/strata.ts';
import type { Layer } from '../store/segments/segment-documents.ts';
import type { LineColumns, LinesDeclaration } from './lines.ts';
import type { Series } from './periods.ts';
import type { Resources } from './resources.ts';

/** A Vega-Lite specification with its data inside. */
export type Chart = TopLevelSpec;

/** What a paper needs to repeat a result. */
export interface Method<Options = Record<string, unknown>> {
  analysis: string;
  /** With the defaults filled in. */
  options: Options;
  formula: string;
  subcorpus: SubcorpusSize & { where: string[]; language: LanguageChoice };
  /** Changes with the corpus's documents, annotators and metadata, and with nothing else. */
  fingerprint: string;
  /** Several are separated by commas. */
  annotator: string;
  version: string;
}

/** What any summary may also hold. */
export interface Remarks {
  /** Filters that name a value that no document has. */
  unmatchedFilters?: string[];
  /** Headings, tables and contacts were left out. */
  proseOnly?: true;
  /** Sentences set aside because their text came before. */
  repeatedSentences?: number;
  /** Other spellings of a query that found nothing. */
  suggestions?: string[];
  /** With `explain`, how the query ran. */
  plan?: string[];
  /** What else a reader must know to take the rows rightly. */
  notices?: Message[];
}

export interface Result<
  Row = Record<string, unknown>,
  Summary = Record<string, unknown>,
  Options = Record<string, unknown>,
> {
  rows: Row[];
  summary: Summary & Remarks;
  method: Method<Options>;
  /** Of an analysis whose rows have lines: how to ask for them. */
  lines?: LineColumns;
}

/** What a command that reads a labelled file, and no corpus, returns. */
export interface FileResult<Row = object, Summary = object, Options = object> extends Outcome<Row, Summary> {
  method: { command: string; options: Options; version: string };
}

export interface FileContext {
  resources: Resources;
  notify: Notify;
}

export interface Context extends FileContext {
  /** What the options `where`, `language` and `distinctSentences` chose. */
  scope: Subcorpus;
}

export interface Outcome<Row, Summary> {
  rows: Row[];
  summary: Summary;
}

/** What a column means, and what heads it on the page if that is not its key. */
export type Column = Wording & { heading?: Wording };

export type Input = 'corpus' | 'file';

/**
 * A command, declared once, as the default export of a file `NAME.command.ts`. The library's method, the command line,
 * the route, the page's form and the reference all come from this. A file `GROUP.NAME.command.ts` declares one that
 * writes files or runs long, which the server therefore does not offer. The others are the analyses.
 */
export interface Command<
  Schema extends z.ZodObject = z.ZodObject,
  Row = Record<string, unknown>,
  Summary = Record<string, unknown>,
  Reads extends Input = Input,
> {
  /** A name of a word or two, for the page's menu. */
  title?: Wording;
  about: Wording;
  /** What may follow its name on a command line, before `--db`. The help shows it, and a test runs it on the sample. */
  example?: string;
  /** By default a corpus. A command that reads a file has it as the option `file`. */
  reads?: Reads;
  /** The option that a command line gives with no name, if that is not `query` or `file`. */
  operand?: string;
  options: Schema;
  /** The annotation that it needs whatever its options are. */
  needs?: Layer[];
  /** The fields of a row, in the order of the columns. */
  columns: Record<keyof Row, Column>;
  /** The columns that a terminal shows, where all would be too wide. */
  brief?(options: z.output<Schema>): string[] | undefined;
  /** Whether it applies `distinctSentences` itself, as when repeats are set aside within each group. */
  handlesRepeats?: boolean;
  /** What its long loops go through, if threads share them. Those over the whole corpus may have been precounted. */
  teamwork?: 'hits' | 'corpus';
  formula?(options: z.output<Schema>): Wording;
  /** It works synchronously on the corpus, and awaits only to read a resource. */
  run(
    context: Reads extends 'file' ? FileContext : Context,
    options: z.output<Schema>,
  ): Outcome<Row, Summary> | Promise<Outcome<Row, Summary>>;
  /** How a row gives the hits that it counted. Every analysis whose rows count hits has it. */
  lines?: LinesDeclaration<Context, z.output<Schema>>;
  /** Its table files then have a row for each period with no documents. The summary names the field, as `per`. */
  series?: Series;
  /** The result as an HTML file of its own, to send on. */
  report?(result: Outcome<Row, Summary>, locale: Locale): string;
  /** Any text in it may be a `Wording`. */
  chart?(result: { rows: Row[]; summary: Summary & Remarks; method: { options: z.output<Schema> } }): Chart;
}

/** Infers the types of the options, rows and summary from a declaration. */
export function defineCommand<Schema extends z.ZodObject, Row, Summary, Reads extends Input = 'corpus'>(
  command: Command<Schema, Row, Summary, Reads>,
): Command<Schema, Row, Summary, Reads> {
  return command;
}
