/** The measure `tone`, which reads all the text and counts a repeated sentence once in each group, as the command does. */
import type { Context } from '../../commands/command.ts';
import { FORMULAS } from '../../search/repeats/formulas.ts';
import type { Division } from '../../search/subcorpus/division.ts';
import { isSpanField } from '../../search/subcorpus/span-fields.ts';
import { baselineOf } from '../prosody/baseline.ts';
import { openSigns, SIGNS, type SignsIn, signsWith } from '../prosody/signs.ts';
import { isBuiltIn, type PolarityOptions } from '../prosody/word-table.ts';
import { indexOfSums, type Sums, storedSums } from './document-sums.ts';

function sumsOf(division: Division, signsIn: SignsIn): Sums {
  const { groups } = baselineOf({ division, signsIn, distinctSentences: true });
  return Float64Array.from(groups.flatMap(({ positive, negative }) => [positive, negative]));
}

export const TONES = indexOfSums(
  {
    name: 'tones',
    type: Int32Array,
    needs: SIGNS.needs,
    prose: false,
    inputs: (store, segment) => [SIGNS, FORMULAS].map(({ inputs }) => inputs?.(store, segment)).join(' '),
  },
  (division) => sumsOf(division, signsWith(division.scope.store)),
);

/** Gives the score of a group by its code. */
export async function tonesOf(
  context: Context,
  options: Pick<PolarityOptions, 'lexicon'>,
  division: Division,
): Promise<(code: number) => number> {
  // A sentence may come again in another document, so those of a larger group do not add up.
  const isByDocument = division.fields.some((field) => field.name === 'document' && !isSpanField(field));
  const stored = isByDocument && isBuiltIn(options) && storedSums(TONES, division);
  const sums = stored || sumsOf(division, await openSigns(context, options));
  return (code) => (sums[2 * code] - sums[2 * code + 1]) / (sums[2 * code] + sums[2 * code + 1]);
}
