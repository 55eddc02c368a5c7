/** A subcorpus divided by the values of one or more fields. */

import { SEPARATOR } from '../../messages/names.ts';
import { floorIndex, IntList } from '../../store/int-list.ts';
import type { Segment } from '../../store/segments/segment.ts';
import type { Counted } from '../precounts.ts';
import { type Field, ranksOf } from './catalogue.ts';
import { cutAt, type Ranges, someRuns } from './ranges.ts';
import { type AnyField, isSpanField, type SpanField } from './span-fields.ts';
import type { Subcorpus, SubcorpusSize } from './subcorpus.ts';

/** A field's values along a segment: each holds from its edge up to the next. Of nested spans, the outer one counts. */
function stepsOf({ layer, codes }: SpanField, segment: Segment): { edges: Int32Array; codes: Int32Array } {
  const { starts, ends, kinds } = layer.in(segment);
  const [edges, values] = [new IntList(), new IntList()];
  const step = (at: number, code: number): void => {
    if (edges.length > 0 && edges.data[edges.length - 1] === at)
      [edges.length, values.length] = [edges.length - 1, values.length - 1];
    if (values.length > 0 && values.data[values.length - 1] === code) return;
    edges.push(at);
    values.push(code);
  };
  step(0, 0);
  for (let i = 0, reached = 0; i < starts.length; i++) {
    if (codes[kinds[i]] === 0 || ends[i] <= reached) continue;
    step(Math.max(reached, starts[i]), codes[kinds[i]]);
    reached = ends[i];
    step(reached, 0);
  }
  return { edges: edges.view(), codes: values.view() };
}

/** Reads the code of a field at any word. */
export function codeReader(field: AnyField): (segment: Segment, position: number) => number {
  if (!isSpanField(field)) return ({ documents }, position) => field.codes[documents.ids[documents.slotAt(position)]];
  const known = new Map<Segment, ReturnType<typeof stepsOf>>();
  return (segment, position) => {
    const steps = known.get(segment) ?? stepsOf(field, segment);
    known.set(segment, steps);
    return steps.codes[floorIndex(steps.edges, position)];
  };
}

export const ranksIn = (field: AnyField): Int32Array =>
  isSpanField(field) && field.isClosed
    ? Int32Array.from(field.values.keys(), (code) => (code || field.values.length) - 1)
    : ranksOf(field);

export class Division {
  /** The same words, in runs that each lie in one group. Only its parts can be given to `codesOf`. */
  readonly scope: Subcorpus;
  readonly fields: AnyField[];
  /** Each group's name, by its code. */
  readonly names: string[];
  /** With several fields, each group's code in each of them. */
  private readonly tuples: number[][] = [];
  private readonly runCodes = new Map<Ranges, Int32Array>();
  private measured?: SubcorpusSize[];

  /** With no field, all is one group. */
  constructor(whole: Subcorpus, fields: AnyField[]) {
    const cutting = fields.filter(isSpanField);
    const cut = (part: Ranges): Ranges =>
      cutting.reduce(
        (ranges, field) => cutAt(ranges, stepsOf(field, part.segment).edges, field.layer.wholeSentences),
        part,
      );
    this.scope = cutting.length > 0 ? whole.with(Array.from(whole.walk(), cut)) : whole;
    this.fields = fields;
    const known = new Map<string, number>();
    const numbered = (tuple: number[]): number => {
      const key = tuple.join();
      if (!known.has(key)) known.set(key, this.tuples.push(tuple) - 1);
      return known.get(key) as number;
    };
    for (const part of this.scope.parts) {
      const columns = fields.map((field) => codesAlong(field, part));
      this.runCodes.set(
        part,
        fields.length === 1
          ? columns[0]
          : part.slots.map((_, run) => fields.length && numbered(columns.map((codes) => codes[run]))),
      );
    }
    const nameOf = (code: number): string => this.valuesOf(code).join(SEPARATOR);
    this.names =
      fields.length === 0 ? ['all'] : fields.length === 1 ? fields[0].values : [...this.tuples.keys()].map(nameOf);
  }

  /** For its precounts. One that is cut by spans has none. */
  get counted(): Counted {
    const { store, key, metadata = [] } = this.scope;
    const names = this.fields.map(({ name }) => name);
    return { store, key: key && `${key} per ${JSON.stringify(names)}`, metadata: [...metadata, ...names] };
  }

  /** The group of each run. */
  codesOf(part: Ranges): Int32Array {
    return this.runCodes.get(part) as Int32Array;
  }

  /** A group's value in each field. */
  valuesOf(code: number): string[] {
    return this.fields.map(({ values }, i) => values[this.tuples[code]?.[i] ?? code]);
  }

  /** The size of each group, by its code. */
  get sizes(): SubcorpusSize[] {
    this.measured ??= this.scope.sizesBy(this.names.length, (part) => this.codesOf(part));
    return this.measured;
  }

  /** The codes of the groups that have any text, in their natural order, with empty values last. */
  get present(): number[] {
    const { store } = this.scope;
    const ranks = this.fields.map((field) => store.derived(`ranks ${field.name}`, () => ranksIn(field)));
    const rankOf = (code: number, i: number): number => ranks[i][this.tuples[code]?.[i] ?? code];
    // A document in another language is still of its year, while a stretch that holds only labels is of no group.
    const unit = this.fields.some(isSpanField) ? 'words' : 'documents';
    return [...this.names.keys()]
      .filter((code) => this.sizes[code][unit] > 0)
      .sort((a, b) => {
        let order = 0;
        for (let i = 0; order === 0 && i < ranks.length; i++) order = rankOf(a, i) - rankOf(b, i);
        return order;
      });
  }

  /** A subcorpus for each group that has any runs. */
  split(): Map<number, Subcorpus> {
    const groups = new Map<number, Ranges[]>();
    for (const part of this.scope.parts) {
      const runs = new Map<number, number[]>();
      for (const [run, code] of this.codesOf(part).entries()) append(runs, code, run);
      for (const [code, chosen] of runs) append(groups, code, someRuns(part, chosen));
    }
    const { key, metadata } = this.counted;
    const scopeOf = (code: number, parts: Ranges[]): Subcorpus =>
      Object.assign(this.scope.with(parts), { key: key && `${key}: ${code}`, metadata, measured: this.sizes[code] });
    return new Map([...groups].map(([code, parts]) => [code, scopeOf(code, parts)]));
  }
}

function codesAlong(field: Field, { segment, starts, slots }: Ranges): Int32Array {
  const { ids } = segment.documents;
  if (!isSpanField(field)) return slots.map((slot) => field.codes[ids[slot]]);
  const read = codeReader(field);
  return starts.map((start) => read(segment, start));
}

function append<T>(lists: Map<number, T[]>, key: number, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

const divisions = new WeakMap<Subcorpus, Map<string, Division>>();

/** It is kept for as long as the subcorpus, so the whole corpus is measured by year only once. */
export function divisionOf(scope: Subcorpus, fields: AnyField[]): Division {
  const known = divisions.get(scope) ?? new Map<string, Division>();
  divisions.set(scope, known);
  const key = fields.map(({ name }) => name).join('\n');
  const division = known.get(key) ?? new Division(scope, fields);
  if (fields.length <= 1) known.set(key, division);
  return division;
}
