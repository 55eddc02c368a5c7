import type { CountedHits } from '../commands/lines.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { findHits } from '../search/find.ts';
import { type Field, fieldKey, fieldNames, fieldOf } from '../search/subcorpus/catalogue.ts';
import { type Division, divisionOf } from '../search/subcorpus/division.ts';
import { someRuns } from '../search/subcorpus/ranges.ts';
import { anyFieldOf } from '../search/subcorpus/span-fields.ts';
import type { Subcorpus, SubcorpusSize } from '../search/subcorpus/subcorpus.ts';

/** A value of the field named by `--per`, or one of each field. Text with no value makes up the group `''`, which comes last. */
export interface Group {
  code: number;
  name: string;
  size: SubcorpusSize;
  /** With several fields, its value in each. */
  values?: Record<string, string>;
}

export interface Groups {
  /** The names of the fields, separated by commas. */
  per: string;
  division: Division;
  /** Those with text in the subcorpus, in their natural order. */
  groups: Group[];
}

export { isTime } from '../commands/periods.ts';

const MAX_SPLIT = 500;

function fieldsNamed({ store }: Subcorpus, per: string): Field[] {
  const hasComma = fieldNames(store).some((name) => fieldKey(name) === fieldKey(per));
  const typed = hasComma ? [per] : per.split(',').filter((name) => name.trim() !== '');
  return [...new Set(typed.map((name) => anyFieldOf(store, name.trim())))];
}

export const divisionBy = (scope: Subcorpus, per: string): Division => divisionOf(scope, fieldsNamed(scope, per));

/** With no field, the whole subcorpus is one group, `all`. Work that tells groups apart must run on `division.scope`. */
export function groupsOf(scope: Subcorpus, per = ''): Groups {
  const division = divisionBy(scope, per);
  const names = division.fields.map(({ name }) => name);
  const groups = division.present.map((code) => ({
    code,
    name: division.names[code],
    size: division.sizes[code],
    ...(names.length > 1 && {
      values: Object.fromEntries(division.valuesOf(code).map((value, i) => [names[i], value])),
    }),
  }));
  return { per: names.join(), division, groups };
}

/** What names a group in a row. */
export const groupColumns = ({ name, values }: Pick<Group, 'name' | 'values'>): { group: string } => ({
  group: name,
  ...values,
});

/** A subcorpus for each group, for analyses that run once in each. */
export function splitScope(scope: Subcorpus, typed: string): (Group & { scope: Subcorpus })[] {
  const { per, division, groups } = groupsOf(scope, typed);
  if (groups.length > MAX_SPLIT)
    throw new UserError(messages.tooManyGroups({ field: per, groups: groups.length, most: MAX_SPLIT }));
  const scopes = division.split();
  return groups.map((group) => ({ ...group, scope: scopes.get(group.code) as Subcorpus }));
}

/** The text of the group that a row names, with the filters that choose it. With no name it is all of the subcorpus. */
export function groupNamed(scope: Subcorpus, per = '', name?: string): { scope: Subcorpus; where?: string[] } {
  if (per === '' || name === undefined) return { scope };
  const { division, groups } = groupsOf(scope, per);
  const code = groups.find((group) => group.name === name)?.code;
  if (code === undefined) return { scope: scope.with([]) };
  const parts = division.scope.parts.map((part) =>
    someRuns(
      part,
      Array.from(part.slots.keys()).filter((run) => division.codesOf(part)[run] === code),
    ),
  );
  const where = division.valuesOf(code).map((value, i) => `${division.fields[i].name}=${value}`);
  return { scope: scope.with(parts), where };
}

/** The hits of a query in the group that a row names. */
export function hitsInGroup(whole: Subcorpus, query: string, per?: string, name?: string): CountedHits {
  const { scope, where } = groupNamed(whole, per, name);
  return { hits: findHits(scope, query), search: { query, ...(where && { where }) } };
}

/** What the options `per` and `throughout` choose. */
export function periodsOf(
  scope: Subcorpus,
  options: { per?: string; throughout: boolean },
): { scope: Subcorpus; per?: string; companies?: string[] } {
  const per = perOrYear(scope, options.per);
  return { per, ...(options.throughout ? presentThroughout(scope, per) : { scope }) };
}

export const perMillion = (frequency: number, tokens: number): number => (tokens > 0 ? (1e6 * frequency) / tokens : 0);

/** The field to group by: the one given, or else the year if documents have one. */
export function perOrYear({ store }: Subcorpus, per: string | undefined): string | undefined {
  return per ?? (fieldNames(store).includes('year') ? 'year' : undefined);
}

/** A period as a number of years, such as 2019.25 for 2019-Q2. What is no period is NaN. */
export function yearsOf(period: string): number {
  const [, year, quarter, month = 1, day = 1] = /^(\d{4})(?:-Q([1-4])|-(\d\d)(?:-(\d\d))?)?$/.exec(period) ?? [];
  return Number(year) + (quarter ? (Number(quarter) - 1) / 4 : (Number(month) - 1) / 12 + (Number(day) - 1) / 372);
}

/** Keeps the companies that have documents in every group, so that a change of cast is not taken for a change of language. */
export function presentThroughout(
  scope: Subcorpus,
  typed: string | undefined,
): { scope: Subcorpus; companies: string[] } {
  const { per, division, groups } = groupsOf(scope, typed);
  const { codes, values } = fieldOf(scope.store, 'company');
  const periods = groups.filter(({ name }) => name !== '');
  const seen = values.map(() => new Set<number>());
  for (const part of division.scope.parts)
    for (const [run, code] of division.codesOf(part).entries())
      seen[codes[part.segment.documents.ids[part.slots[run]]]].add(code);
  const kept = seen.map((own, company) => company > 0 && periods.every(({ code }) => own.has(code)));
  if (!kept.includes(true)) throw new UserError(messages.noCompanyThroughout({ field: per }));
  const parts = scope.parts.map((part) =>
    someRuns(
      part,
      Array.from(part.slots.keys()).filter((run) => kept[codes[part.segment.documents.ids[part.slots[run]]]]),
    ),
  );
  return { scope: scope.with(parts), companies: values.filter((_, company) => kept[company]).sort() };
}
