import { statSync } from 'node:fs';
import type { PageOptions } from '../analyses/concordance/page.ts';
import type { RowLine, RowLinesSummary } from '../analyses/concordance/row-lines.ts';
import { withNames } from '../commands/chart-names.ts';
import { chartIn } from '../commands/charts.ts';
import type { Chart, Result } from '../commands/command.ts';
import { keyOf } from '../commands/lines.ts';
import { parseOptions } from '../commands/parameters.ts';
import { anyFile, type Resources } from '../commands/resources.ts';
import { runOnCorpus } from '../commands/run.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import type { Locale } from '../messages/wording.ts';
import { SharedColumns } from '../store/segments/shared-columns.ts';
import { Store, type StoreOptions, usualMemory } from '../store/store.ts';
import { type Crew, Leader, Member, type Seat } from '../store/team.ts';
import { type Members, newThreads, usualThreads } from './crew.ts';
import {
  ANALYSIS_NAMES,
  type AnalysisName,
  type AnyResult,
  loadAnalysis,
  loadCommand,
  nameOf,
  type OptionsOf,
  type ResultOf,
} from './registry.ts';

export interface RunOptions {
  /** Stops the analysis once it is aborted. Only `aborted` is read, between steps, so another thread may drive it. */
  signal?: Pick<AbortSignal, 'aborted'>;
  /** Seconds after which the analysis stops. */
  timeLimit?: number;
  /** The language of `method.formula`. */
  locale?: Locale;
  /** @internal Runs it as a member of another thread's team. */
  seat?: Seat;
  /** @internal Calls no other thread. */
  isAlone?: boolean;
}

/** The analysis was stopped by its signal or its time limit. */
export class Cancelled extends UserError {}

type Methods = {
  [Name in AnalysisName]: object extends OptionsOf<Name>
    ? (options?: OptionsOf<Name>, run?: RunOptions) => Promise<ResultOf<Name>>
    : (options: OptionsOf<Name>, run?: RunOptions) => Promise<ResultOf<Name>>;
};

/** An open corpus, with a method for each analysis. Each call sees the corpus as it then is, even during a build. */
export interface Corpus extends Methods {
  readonly path: string;
  /** Runs an analysis whose name is only known at run time. */
  run(name: string, options?: unknown, run?: RunOptions): Promise<Result>;
  /**
   * The lines that a row of a result counted. `figure` names the column, where several count lines.
   *
   * @example await corpus.lines(result, result.rows[0], { limit: 100 });
   */
  lines<Row extends object>(
    result: Result<Row, object, object>,
    row: Row,
    options?: Partial<PageOptions> & { figure?: keyof Row },
    run?: RunOptions,
  ): Promise<Result<RowLine, RowLinesSummary>>;
  /** @internal Does some work on one commit, in its turn among the analyses. */
  withStore<T>(work: (store: Store) => T, run?: RunOptions): Promise<T>;
  close(): void;
}

export interface CorpusOptions extends StoreOptions {
  /** Turns the names of references, stop lists and lexicons into paths. By default they are paths. */
  resources?: Resources;
  /** The threads that a long analysis may use. By default it is one for each core, and at most four. */
  threads?: number;
  /** @internal Threads that are there already. */
  members?: Members;
}

/**
 * Half of the memory is for the columns that threads share. The garbage collector does not count that, where it would
 * otherwise run once for every few segments that a rare word's lines lie in.
 */
function halfShared(path: string, megabytes = usualMemory()): StoreOptions {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return { memory: megabytes / 2, shared: SharedColumns.allocate(size, megabytes / 2) };
}

/**
 * Opens a corpus for reading.
 *
 * @example
 * const corpus = openCorpus('filings.db');
 * const { rows } = await corpus.collocates({ query: 'cenário', where: ['year=2015..2019'] });
 * corpus.close();
 */
export function openCorpus(path: string, corpusOptions: CorpusOptions = {}): Corpus {
  const { resources = anyFile, threads = usualThreads(), pass, isPrecounting } = corpusOptions;
  const { memory, shared } = corpusOptions.shared ? corpusOptions : halfShared(path, corpusOptions.memory);
  const members = corpusOptions.members ?? newThreads(path, { shared, isPrecounting }, threads);
  const store = new Store(path, { memory, pass, shared });
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => T | Promise<T>, running: RunOptions = {}, crew?: Crew): Promise<T> => {
    const { signal, timeLimit = Infinity, seat, isAlone } = running;
    const result = queue.then(async () => {
      const deadline = performance.now() + 1000 * timeLimit;
      const team = seat ? new Member(store, seat) : new Leader(store, isAlone ? undefined : crew);
      store.team = team;
      store.checkpoint = () => {
        if (signal?.aborted) throw new Cancelled(messages.cancelled());
        if (performance.now() > deadline) throw new Cancelled(messages.timeLimitPassed({ seconds: timeLimit }));
        team.checkpoint();
      };
      try {
        store.checkpoint();
        return await work();
      } finally {
        team.end();
      }
    });
    queue = result.then(
      () => {},
      () => {},
    );
    return result;
  };
  const run: Corpus['run'] = (analysis, given = {}, { locale = 'en', ...running } = {}) => {
    let options: unknown;
    const work = async (): Promise<Result> => {
      const command = await loadAnalysis(analysis, given);
      options = parseOptions(analysis, command.options, given);
      return runOnCorpus(store, analysis, command, given, { resources, locale, notify: () => {} });
    };
    return inTurn(work, running, { ...members, call: (seat) => members.send({ analysis, options, seat }) });
  };
  const withStore: Corpus['withStore'] = (work, stopping) => inTurn(() => store.read(() => work(store)), stopping);
  const methods = Object.fromEntries(ANALYSIS_NAMES.map((name) => [name, run.bind(undefined, name)]));
  const lines: Corpus['lines'] = ({ method, lines = { key: [], figures: [] } }, row, options, stopping) => {
    const own = { ...method.options, limit: undefined, offset: undefined, lines: keyOf(lines, row), ...options };
    return run(method.analysis, own, stopping) as never;
  };
  return { ...(methods as unknown as Methods), path, run, lines, withStore, close: () => store.close() };
}

/**
 * The Vega-Lite chart of a result.
 *
 * @example const spec = await chart(await corpus.zipf());
 */
export async function chart(result: AnyResult, locale: Locale = 'en'): Promise<Chart> {
  const command = await loadCommand(nameOf(result), result.method.options);
  if (!command.chart) throw new UserError(messages.noChart({ command: nameOf(result) }));
  return chartIn(locale, withNames(command.chart(result as Result), result as Result));
}
