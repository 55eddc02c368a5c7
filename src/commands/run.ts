import type { Locale } from '../messages/wording.ts';
import { version } from '../package.ts';
import { explainQuery } from '../search/find.ts';
import { asksForLabels } from '../search/match/speaker-labels.ts';
import { fieldOf } from '../search/subcorpus/catalogue.ts';
import { type Selection, selectSubcorpus } from '../search/subcorpus/select.ts';
import type { Subcorpus } from '../search/subcorpus/subcorpus.ts';
import { explain } from '../store/format/schema.ts';
import type { Store } from '../store/store.ts';
import type { Command, FileContext, FileResult, Remarks, Result } from './command.ts';
import { parseOptions } from './parameters.ts';

type CommonOptions = Selection & { query?: string | string[]; explain?: boolean };

/** About what the long analyses get through. */
const WORDS_PER_MS = 20_000;

export interface Setting extends FileContext {
  /** The language of the formula. */
  locale: Locale;
}

export async function runOnFile(name: string, command: Command, given: unknown, setting: Setting): Promise<FileResult> {
  const options = parseOptions(name, command.options, given);
  return { ...(await command.run(setting, options)), method: { command: name, options, version } };
}

/** Runs a command on one commit of the corpus. The store must have no other work until it is done. */
export async function runOnCorpus(
  store: Store,
  name: string,
  command: Command,
  given: unknown,
  { locale, ...context }: Setting,
): Promise<Result> {
  const options = parseOptions(name, command.options, given);
  const { where = [], language, prose, distinctSentences, query = [] } = options as CommonOptions;
  try {
    store.begin();
    const isLong = command.teamwork === 'hits' || (command.teamwork && (where.length > 0 || !store.hasPrecounts));
    store.team.start(isLong ? store.words / WORDS_PER_MS : undefined);
    const scope = selectSubcorpus(store, {
      where,
      language,
      prose,
      labels: [query].flat().some(asksForLabels),
      distinctSentences: distinctSentences && !command.handlesRepeats,
    });
    for (const layer of command.needs ?? []) scope.require(layer);
    const { rows, summary } = await command.run({ ...context, scope }, options);
    const lines = (await command.lines?.columns?.({ ...context, scope }, options)) ?? command.lines;
    return {
      rows,
      summary: { ...summary, ...(await remarksOn(scope, options as CommonOptions, summary.hits === 0)) },
      method: {
        analysis: name,
        options,
        formula: command.formula?.(options)[locale] ?? '',
        subcorpus: { where, language: scope.language, ...scope.size },
        fingerprint: store.fingerprint,
        annotator: annotatorsOf(scope),
        version,
      },
      ...(lines && {
        lines: {
          key: lines.key,
          figures: lines.figures.filter((figure) => !command.lines?.lacking?.(options).includes(figure)),
        },
      }),
    };
  } catch (error) {
    throw explain(error, store.path);
  } finally {
    store.end();
  }
}

async function remarksOn(
  scope: Subcorpus,
  { query = [], explain: wantsPlan }: CommonOptions,
  foundNothing: boolean,
): Promise<Remarks> {
  const remarks: Remarks = {};
  const queries = [query].flat();
  if (scope.unmatched.length > 0) remarks.unmatchedFilters = scope.unmatched;
  if (scope.isProse) remarks.proseOnly = true;
  if (scope.repeatedSentences > 0) remarks.repeatedSentences = scope.repeatedSentences;
  if (wantsPlan) remarks.plan = queries.flatMap((one) => explainQuery(scope, one));
  if (foundNothing) {
    const { suggestQueries } = await import('../search/suggest.ts');
    remarks.suggestions = queries.flatMap((one) => suggestQueries(scope, one));
  }
  return remarks;
}

function annotatorsOf(scope: Subcorpus): string {
  const { store } = scope;
  const all = store.derived('annotators', () => store.documents.annotators());
  if (all.length <= 1) return all.join();
  const { codes, values } = fieldOf(store, 'annotator');
  scope.annotators ??= [...new Set(scope.documentIds().map((id) => values[codes[id]]))].sort().join(', ');
  return scope.annotators;
}
