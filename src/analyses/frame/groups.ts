import { UserError } from '../../errors.ts';
import { type Field, fieldOf, ranksOf } from '../../search/catalogue.ts';
import type { Subcorpus, SubcorpusSize } from '../../search/scope.ts';

/** A value of the field named by `--per`. Documents with no value make up the group `''`, which comes last. */
export interface Group {
  code: number;
  name: string;
  size: SubcorpusSize;
}

export interface Groups {
  field: Field;
  /** Those with documents in the subcorpus, in their natural order. */
  groups: Group[];
}

const TIME_FIELDS = ['year', 'quarter', 'month', 'date'];
const MAX_SPLIT = 500;

export function isTime(field: string | undefined): boolean {
  return TIME_FIELDS.includes(field?.toLowerCase() ?? '');
}

/** With no field, the whole subcorpus is one group, `all`. */
export function groupsOf(scope: Subcorpus, per: string | undefined): Groups {
  const field = per
    ? fieldOf(scope.store, per)
    : { name: '', values: ['all'], codes: new Int32Array(scope.store.documents.idLimit()) };
  const ranks = per ? scope.store.derived(`ranks ${field.name}`, () => ranksOf(field)) : [0];
  const groups = scope.sizesBy(field).map((size, code) => ({ code, name: field.values[code], size }));
  return {
    field,
    groups: groups.filter(({ size }) => size.documents > 0).sort((a, b) => ranks[a.code] - ranks[b.code]),
  };
}

/** A subcorpus for each group, for analyses that run once in each. */
export function splitScope(scope: Subcorpus, per: string): { name: string; scope: Subcorpus }[] {
  const { field, groups } = groupsOf(scope, per);
  if (groups.length > MAX_SPLIT) {
    throw new UserError(
      `"${field.name}" has ${groups.length} values here, and this can be repeated for ${MAX_SPLIT}. Add a filter, or choose a coarser field.`,
    );
  }
  const scopes = scope.splitBy(field);
  return groups.map(({ code, name }) => ({ name, scope: scopes.get(code) as Subcorpus }));
}

export const perMillion = (frequency: number, tokens: number): number => (tokens > 0 ? (1e6 * frequency) / tokens : 0);
