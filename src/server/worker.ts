/** Runs in each thread of the pool, and keeps its own corpora open between requests. */

import { parentPort } from 'node:worker_threads';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { parseOptions } from '../commands/parameters.ts';
import { type NamedFiles, namedFiles, type Resources } from '../commands/resources.ts';
import { MB } from '../io/limits.ts';
import { Cancelled, type Corpus, chart, openCorpus } from '../library/corpus.ts';
import type { Call } from '../library/crew.ts';
import { formatResult, inOrder, type ResultFormat } from '../library/output.ts';
import { loadAnalysis } from '../library/registry.ts';
import { UserError } from '../messages/errors.ts';
import type { Message } from '../messages/messages.ts';
import type { Locale } from '../messages/wording.ts';
import { QueryError } from '../search/cql/scanner.ts';
import type { Store } from '../store/store.ts';
import { withinSize } from './answer-size.ts';
import { commandFor } from './command-line.ts';
import type { QueryFault } from './failure.ts';
import { isShortOf } from './memory.ts';
import type { RetrainingTask } from './retraining.ts';
import { RUN } from './scheduler.ts';
import { type Step, warmUpSteps } from './warm-up.ts';
import type { Stage } from './warm-up-turns.ts';

export interface AnalysisTask {
  path: string;
  files: NamedFiles;
  analysis: string;
  options: unknown;
  format: ResultFormat;
  locale: Locale;
  /** The column to sort the rows by. */
  order?: string;
  /** Adds the chart's specification to JSON. */
  withChart: boolean;
  /** Adds the command that repeats the result to JSON, with whole paths or with only the files' names. */
  withCommand?: 'paths' | 'names';
}

export interface SubcorpusTask {
  path: string;
  /** With no filters it is removed. */
  subcorpus: { name: string; where?: string[]; replace?: boolean };
}

export interface DocumentTask {
  path: string;
  /** With no values to set it is removed. */
  edit: { document: string; set?: Record<string, string> };
}

export interface WarmUpTask {
  path: string;
  /** It goes no further than this stage, nor once the process is short of these megabytes. */
  warmUp: { thread: number; megabytes: number; stage: Stage };
}

/** A thread sends this to the pool, which passes it to one that is free. */
export interface MemberTask {
  path: string;
  call: Call;
}

export type Task = AnalysisTask | SubcorpusTask | DocumentTask | RetrainingTask | WarmUpTask | MemberTask;

/** The memory that the threads decode a corpus into. The time when it was made tells it from any other. */
export interface Shared {
  buffer: SharedArrayBuffer;
  made: number;
}

export type Job = Task & {
  shared: Shared;
  memory: number;
  pass: number;
  timeLimit: number;
  /** How many one analysis may use. */
  threads: number;
  /** Whether a second thread has got ready for this corpus. */
  hasHelp: boolean;
  /** Leaves `RUN` when the job is to stop. */
  flag: Int32Array;
};

export type Answer = { status: 200; body: Uint8Array } | { status: 400 | 504; message: Message; place?: QueryFault };

/** A thread takes about half of this to join in and to hand its counts over, if it is ready and if it is not. */
const LEAST_MS = { ready: 30, cold: 400 };

const corpora = new Map<string, { corpus: Corpus; made: number }>();
let offered: NamedFiles = {};
let team = { threads: 1, hasHelp: false };

function corpusOf({ path, memory, pass, shared }: Job): Corpus {
  const known = corpora.get(path);
  if (known?.made === shared.made) return known.corpus;
  const resources: Resources = (kind, name) => namedFiles(offered)(kind, name);
  const send = (call: Call): void => parentPort?.postMessage({ path, call } satisfies MemberTask, [call.seat.port]);
  const members = {
    send,
    get members(): number {
      return team.threads - 1;
    },
    get leastMs(): number {
      return team.hasHelp ? LEAST_MS.ready : LEAST_MS.cold;
    },
  };
  const corpus = openCorpus(path, { memory, pass, shared: shared.buffer, resources, members });
  known?.corpus.close();
  corpora.set(path, { corpus, made: shared.made });
  return corpus;
}

async function changeSubcorpus({ path: db, subcorpus }: SubcorpusTask): Promise<Uint8Array> {
  const { removeSubcorpus, saveSubcorpus } = await import('../edit/subcorpora.ts');
  const saved = (subcorpus.where ? saveSubcorpus : removeSubcorpus)({ db, ...subcorpus });
  return Buffer.from(JSON.stringify(saved ?? {}));
}

async function changeDocument({ path: db, edit }: DocumentTask): Promise<Uint8Array> {
  const { correctMetadata, removeDocuments } = await import('../edit/edit.ts');
  const done = edit.set
    ? await correctMetadata({ db, ...edit })
    : { removed: removeDocuments({ db, ...edit, all: true }) };
  return Buffer.from(JSON.stringify(done));
}

async function analyse(job: Job & AnalysisTask, stopper: Pick<AbortSignal, 'aborted'>): Promise<Uint8Array> {
  const { analysis: name, format, locale, timeLimit } = job;
  const analysis = await loadAnalysis(name, job.options);
  offered = job.files;
  team = { threads: job.threads, hasHelp: job.hasHelp };
  const asked = parseOptions(name, analysis.options, job.options);
  const result = await withinSize(analysis, asked, format, (options, check) => {
    const signal = {
      get aborted(): boolean {
        check();
        return stopper.aborted;
      },
    };
    return corpusOf(job).run(name, options, { signal, timeLimit, locale, isAlone: 'warmUp' in job });
  });
  const added = {
    ...(job.withChart && analysis.chart && { chart: await chart(result, locale) }),
    ...(job.withCommand && { command: commandFor(result.method, analysis, job, job.withCommand) }),
  };
  return formatResult({ ...inOrder(result, job.order), ...added }, format, locale);
}

async function takeSeat(job: Job & MemberTask, signal: Pick<AbortSignal, 'aborted'>): Promise<undefined> {
  const { analysis, options, seat } = job.call;
  offered = {};
  await corpusOf(job).run(analysis, options, { seat, signal });
}

/** Goes on from the step at which it last stopped, or from the first if the corpus has changed. */
async function warmUp(job: Job & WarmUpTask, signal: Pick<AbortSignal, 'aborted'>): Promise<undefined> {
  const { thread, megabytes, stage } = job.warmUp;
  const corpus = corpusOf(job);
  const progressIn = (store: Store): { steps: Iterator<Step>; step?: Step } =>
    store.derived('warm-up', () => ({
      steps: warmUpSteps(store, job.shared.buffer.byteLength, thread),
    }));
  const asked = { files: {}, format: 'json', locale: 'en', withChart: true } as const;
  while (!isShortOf(megabytes)) {
    const question = await corpus.withStore(
      (store) => {
        const progress = progressIn(store);
        progress.step ??= progress.steps.next().value;
        const { step } = progress;
        if (!step || (typeof step === 'number' && step > stage)) return undefined;
        if (typeof step === 'object') return { progress, ...step };
        if (typeof step === 'function') step(store);
        progress.step = undefined;
        return 'done';
      },
      { signal },
    );
    if (!question) return;
    if (question === 'done') continue;
    const { progress, ...own } = question;
    await analyse({ ...job, ...asked, ...own }, signal).catch((error) => {
      // A corpus may lack what a question needs.
      if (signal.aborted || !(error instanceof UserError)) throw error;
    });
    progress.step = undefined;
  }
}

/** A large answer is moved to the main thread, and not copied. A small one may lie in memory that others share. */
function handedOver(body: Uint8Array): Answer {
  const answer: Answer = { status: 200, body };
  if (body.length < MB || !Buffer.isBuffer(body)) return answer;
  return move({ [transferableSymbol]: [body.buffer], [valueSymbol]: answer } as never) as never;
}

/** Resolves to undefined if the flag stopped it. */
export default async function answer(job: Job): Promise<Answer | undefined> {
  const signal = {
    get aborted(): boolean {
      return Atomics.load(job.flag, 0) !== RUN;
    },
  };
  try {
    if ('warmUp' in job) return await warmUp(job, signal);
    if ('call' in job) return await takeSeat(job, signal);
    if ('subcorpus' in job) return { status: 200, body: await changeSubcorpus(job) };
    if ('edit' in job) return { status: 200, body: await changeDocument(job) };
    if ('retraining' in job)
      return { status: 200, body: await (await import('./retraining.ts')).runRetraining(job, signal) };
    return handedOver(await analyse(job, signal));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error instanceof Cancelled && signal.aborted) return undefined;
    const place =
      error instanceof QueryError
        ? { offset: error.offset, hint: (error.detail.params.hint as Message)['locale' in job ? job.locale : 'en'] }
        : undefined;
    return { status: error instanceof Cancelled ? 504 : 400, message: error.detail, place };
  }
}
