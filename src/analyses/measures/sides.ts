/** The groups that `contrast` compares, each as the measures of its documents. */

import type { Context } from '../../commands/command.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { fieldKey, looseKey } from '../../search/subcorpus/catalogue.ts';
import { narrowed } from '../../search/subcorpus/filter.ts';
import { restOf, selectSubcorpus } from '../../search/subcorpus/select.ts';
import { groupsOf, perOrYear } from '../groups.ts';
import type { Choice, MeasureOptions } from './choice.ts';
import { measureGroups } from './measure-table.ts';

export type SideOptions = MeasureOptions & { per?: string; subcorpus: string[]; against?: string };

/** What one document has in a group. */
export interface Unit {
  document: string;
  figures: Float64Array;
}

export interface Side {
  name: string;
  units: Unit[];
}

export const REST = 'rest';
/** With more groups than this, pairs would be too many to read, and each group is compared with the rest. */
const MAX_PAIRED = 8;
const MAX_GROUPS = 200;

/** The saved subcorpora that are compared, if any are. */
export function savedNames({ scope }: Context, { per = '', subcorpus }: SideOptions): string[] {
  if (per !== '' && subcorpus.length > 0) throw new UserError(messages.contrastNeedsGroups());
  return fieldKey(per) === 'subcorpus' ? [...scope.store.documents.subcorpora().keys()] : subcorpus;
}

/** The context and options of the text that more filters leave. */
export function filtered(context: Context, options: SideOptions, ...filters: string[]): [Context, SideOptions] {
  const own = { ...options, where: narrowed(options.where, filters) };
  return [{ ...context, scope: selectSubcorpus(context.scope.store, own) }, own];
}

async function savedSides(context: Context, options: SideOptions, choice: Choice, names: string[]): Promise<Side[]> {
  const filters = names.map((name) => [name, `subcorpus=${name}`]);
  if (names.length === 1) filters.push([REST, `subcorpus!=${names[0]}`]);
  const settings = filters.map(([, filter]) => filtered(context, options, filter));
  const sides: Side[] = [];
  for (const [i, [own, ownOptions]] of settings.entries()) {
    const shared = settings
      .slice(0, i)
      .findIndex(([{ scope }]) => restOf(scope, own.scope).size.words < scope.size.words);
    if (shared >= 0) throw new UserError(messages.subcorporaOverlap({ first: names[shared], second: names[i] }));
    const { groups } = await measureGroups(own, ownOptions, choice, 'document');
    const units = groups.flatMap(({ values, size, figures }) =>
      size.tokens > 0 ? { document: values[0], figures } : [],
    );
    sides.push({ name: filters[i][0], units });
  }
  return sides;
}

/** Text with no value in a field is in no group. */
async function fieldSides(context: Context, options: SideOptions, choice: Choice): Promise<Side[]> {
  const { per, division, groups } = groupsOf(context.scope, perOrYear(context.scope, options.per));
  if (per === '') throw new UserError(messages.contrastNeedsGroups());
  if (groups.length > MAX_GROUPS)
    throw new UserError(messages.tooManyGroups({ field: per, groups: groups.length, most: MAX_GROUPS }));
  const valued = groups.filter(({ code }) => !division.valuesOf(code).includes(''));
  const sides = new Map(
    valued.map(({ code, name }): [string, Side] => [division.valuesOf(code).join('\n'), { name, units: [] }]),
  );
  const measured = await measureGroups(context, options, choice, `${per},document`);
  for (const { values, size, figures } of measured.groups) {
    const side = sides.get(values.slice(0, division.fields.length).join('\n'));
    if (size.tokens > 0) side?.units.push({ document: values[measured.fields.indexOf('document')], figures });
  }
  return [...sides.values()];
}

export async function sidesOf(context: Context, options: SideOptions, choice: Choice): Promise<Side[]> {
  const saved = savedNames(context, options);
  const all = await (saved.length > 0
    ? savedSides(context, options, choice, saved)
    : fieldSides(context, options, choice));
  const sides = all.filter(({ units }) => units.length > 0);
  if (sides.length < 2) throw new UserError(messages.contrastOneGroup({ groups: sides.map(({ name }) => name) }));
  return sides;
}

/** Every pair, or each group with the one that `against` names, or with the rest. */
export function pairsOf(sides: Side[], against?: string): [Side, Side][] {
  const other = sides.find(({ name }) => against !== undefined && looseKey(name) === looseKey(against));
  if (other) return sides.filter((side) => side !== other).map((side) => [side, other]);
  if (against !== undefined && against !== REST)
    throw new UserError(
      messages.choiceUnknown({ option: 'against', value: against, choices: [...sides.map(({ name }) => name), REST] }),
    );
  if (sides.length === 2 || (against === undefined && sides.length <= MAX_PAIRED))
    return sides.flatMap((side, i) => sides.slice(i + 1).map((later): [Side, Side] => [side, later]));
  return sides.map((side) => [side, { name: REST, units: sides.flatMap((one) => (one === side ? [] : one.units)) }]);
}
