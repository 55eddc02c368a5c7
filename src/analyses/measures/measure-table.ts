/** Takes the chosen measures of each group of a subcorpus. */
import type { Context } from '../../commands/command.ts';
import type { Division } from '../../search/subcorpus/division.ts';
import { type Selection, selectSubcorpus } from '../../search/subcorpus/select.ts';
import type { SubcorpusSize } from '../../search/subcorpus/subcorpus.ts';
import { divisionBy, groupsOf } from '../groups.ts';
import tone from '../prosody/tone.command.ts';
import type { Choice, Measure, MeasureOptions } from './choice.ts';
import { countedFor, countFeatures } from './feature-counts.ts';
import { similarityOf } from './similarity.ts';
import { styleOf } from './style.ts';
import { tonesOf } from './tones.ts';

export interface MeasuredGroup {
  /** Its value in each of the fields. */
  values: string[];
  size: SubcorpusSize;
  /** In the order of the measures. NaN where it has none. */
  figures: Float64Array;
}

/** The context and options with which `tone` runs when it is given the same filters, so that the two agree. */
export function toneSetting(
  context: Context,
  { where, language, lexicon }: MeasureOptions,
  per: string,
): [Context, Parameters<typeof tone.run>[1]] {
  const options = tone.options.parse({ where, language, lexicon, per });
  const selection: Selection = { ...options, distinctSentences: false };
  return [{ ...context, scope: selectSubcorpus(context.scope.store, selection) }, options];
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

type Reader = (code: number) => number;

/** Gives the code in one division of a group of another, which has the same fields, or -1. */
function codesIn(division: Division, other: Division): (code: number) => number {
  if (division.names === other.names) return (code) => code;
  const codes = new Map(division.names.map((_, code) => [division.valuesOf(code).join('\n'), code]));
  return (code) => codes.get(other.valuesOf(code).join('\n')) ?? -1;
}

function fillColumn(table: Float64Array, column: number, codes: Int32Array, read: Reader): void {
  for (let row = 0, width = table.length / codes.length; row < codes.length; row++) {
    const figure = codes[row] < 0 ? NaN : read(codes[row]);
    if (Number.isFinite(figure)) table[width * row + column] = figure;
  }
}

/** A group with no prose is there too, with no figures. `per` names fields, separated by commas. */
export async function measureGroups(
  context: Context,
  options: MeasureOptions,
  choice: Choice,
  typed: string,
): Promise<{ fields: string[]; groups: MeasuredGroup[] }> {
  const { where, language, prose, window } = options;
  const division = divisionBy(context.scope, typed);
  const whole = groupsOf(selectSubcorpus(context.scope.store, { where, language }), typed);
  const ofProse = codesIn(division, whole.division);
  const measured = choice.measures.flatMap(({ feature, isEmpty }) => (feature && !isEmpty ? feature : []));
  const counts = countFeatures(division, choice.features, countedFor(measured));
  const style = once(() => styleOf(division, window));
  const similarity = once(() => similarityOf(division, { where, language, prose }));

  const readerOf = ({ name, feature }: Measure): Reader => {
    if (!feature) return ((name.endsWith('ToPrevious') ? similarity : style)() as Record<string, Reader>)[name];
    const [hits, opposite] = (feature.balance ?? [name]).map((one) => counts.get(one) ?? (() => 0));
    if (feature.balance) return (code) => (hits(code) - opposite(code)) / (hits(code) + opposite(code));
    const { sizes } = division;
    return feature.bySentence
      ? (code) => hits(code) / sizes[code].sentences
      : (code) => (1e6 * hits(code)) / sizes[code].tokens;
  };
  const width = choice.measures.length;
  const table = new Float64Array(width * whole.groups.length).fill(NaN);
  const ownCodes = Int32Array.from(whole.groups, ({ code }) => code);
  const proseCodes = ownCodes.map(ofProse);
  for (const [column, measure] of choice.measures.entries()) {
    if (measure.isEmpty) continue;
    if (measure.name === 'tone' && !measure.feature)
      fillColumn(table, column, ownCodes, await tonesOf(context, options, whole.division));
    else fillColumn(table, column, proseCodes, readerOf(measure));
  }
  const groups = whole.groups.map(({ code, size: { documents } }, row) => {
    const { tokens = 0, words = 0, sentences = 0 } = proseCodes[row] < 0 ? {} : division.sizes[proseCodes[row]];
    return {
      values: whole.division.valuesOf(code),
      size: { documents, sentences, tokens, words },
      figures: table.subarray(width * row, width * (row + 1)),
    };
  });
  return { fields: division.fields.map(({ name }) => name), groups };
}

export const orNull = (figure: number): number | null => (Number.isFinite(figure) ? figure : null);
