import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import type { EntryColumn } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import type { Segment } from '../../store/segments/segment.ts';
import { ENTITY_ATTRIBUTES, ENTITY_LAYER } from '../../store/spans/entity-spans.ts';
import { COLUMNS, INSIDE, type Test } from '../cql/syntax.ts';
import { spanFieldNames, spanFieldOf } from '../subcorpus/span-fields.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import { hasBit } from './bitmap.ts';
import {
  entityAttribute,
  fieldAttribute,
  insideAttribute,
  requireEntities,
  type SpanAttribute,
} from './span-attribute.ts';
import { loosen, textTest } from './text-pattern.ts';
import { matchingValues } from './values.ts';

/** Of one word, given as its lexicon entry and the id of its relation, and where spans matter also by its place. */
type OfWord<T> = (entry: number, relation: number, segment?: Segment, position?: number) => T;

export interface WordTest {
  holds: OfWord<boolean>;
  /** A bitmap, made from spans, of words among which are all that can pass. */
  bound?(segment: Segment): Int32Array;
  /** Entries among which are all that can pass, in no order. Absent when they are most of the lexicon. */
  candidates?(): Int32Array;
  /** How many distinct values `candidates` would gather, to choose among the parts of an AND. */
  breadth: number;
}

/** A few tags or feature sets cover much of the lexicon, so each counts as many values. */
const BREADTH_OF_TAG = 10_000;
/** Up to this many are gone through, which spares a table as long as the lexicon. */
const FEW_VALUES = 16;

/** Where an attribute's value is: a column's string, or a part of it, as with `Number` in `features` and `xpos` in `extra`. */
export interface Located {
  column: Exclude<EntryColumn, 'shape'>;
  part?: (text: string) => string;
}

export function locateAttribute(scope: Subcorpus, attribute: string): Located {
  if (attribute === 'lemma' || attribute === 'upos') scope.require(attribute);
  if (COLUMNS.includes(attribute)) return { column: attribute as Located['column'] };
  const names = partNames(scope.store.lexicon);
  const column = names.get(attribute);
  if (!column) {
    const entities = scope.store.layer(ENTITY_LAYER).kinds.length > 0 ? ENTITY_ATTRIBUTES : [];
    const attributes = [...COLUMNS, 'deprel', ...names.keys(), ...entities, ...spanFieldNames(scope.store)];
    throw new UserError(messages.attributeUnknown({ attribute, attributes }));
  }
  return { column, part: (text) => partsOf(column, text).get(attribute) ?? '' };
}

/** The attribute, if words have it from spans. A column of the words keeps its name against a span's attribute. */
export function spanAttributeOf(scope: Subcorpus, attribute: string): SpanAttribute | undefined {
  if (COLUMNS.includes(attribute) || attribute === 'deprel') return undefined;
  if (attribute.startsWith(INSIDE)) return insideAttribute(scope, attribute.slice(INSIDE.length));
  const { store } = scope;
  const isColumn = partNames(store.lexicon).has(attribute);
  if (ENTITY_ATTRIBUTES.includes(attribute) && (!isColumn || store.layer(ENTITY_LAYER).kinds.length > 0)) {
    requireEntities(scope);
    return entityAttribute(scope, attribute);
  }
  const field = isColumn ? undefined : spanFieldOf(store, attribute);
  if (field?.layer.name === ENTITY_LAYER) requireEntities(scope);
  return field && fieldAttribute(field);
}

function partsOf(column: 'features' | 'extra', text: string): Map<string, string> {
  if (text === '') return new Map();
  return new Map(
    column === 'extra'
      ? Object.entries<string>(JSON.parse(text))
      : text.split('|').map((pair) => pair.split('=') as [string, string]),
  );
}

function partNames(lexicon: Lexicon): Map<string, 'features' | 'extra'> {
  return lexicon.derived('part names', () => {
    const names = new Map<string, 'features' | 'extra'>();
    for (const column of ['features', 'extra'] as const) {
      for (const value of lexicon.values(column))
        for (const name of partsOf(column, lexicon.strings.text(value)).keys()) names.set(name, column);
    }
    return names;
  });
}

/** Reads an attribute of a word as text. */
export function attributeReader(scope: Subcorpus, attribute: string): OfWord<string> {
  const { lexicon } = scope.store;
  if (attribute === 'deprel') {
    scope.require('syntax');
    return (_, relation) => lexicon.relations[relation];
  }
  const ofSpans = spanAttributeOf(scope, attribute);
  if (ofSpans) {
    // Annotated input may give the words outside entities a value, such as `O`, which stays in their column.
    const outside = partNames(lexicon).has(attribute) ? columnReader(scope, attribute) : () => '';
    return (entry, _, segment, at) => ofSpans.read(segment as Segment, at as number) || outside(entry);
  }
  return columnReader(scope, attribute);
}

function columnReader(scope: Subcorpus, attribute: string): (entry: number) => string {
  const { column, part = (text) => text } = locateAttribute(scope, attribute);
  return (entry) => part(scope.store.lexicon.text(column, entry));
}

/** Compiles a test that names no label. */
export function compileWordTest(scope: Subcorpus, test: Test): WordTest {
  if (test.kind === 'pattern') return compileValueTest(scope, test);
  if (test.kind === 'same') {
    const [left, right] = [test.operand, test.other].map(({ attribute }) => attributeReader(scope, attribute));
    return {
      holds: (...word) => loosen(left(...word), test.flags) === loosen(right(...word), test.flags),
      breadth: Infinity,
    };
  }
  if (test.kind === 'not') {
    const { holds } = compileWordTest(scope, test.test);
    return { holds: (entry, relation, segment, at) => !holds(entry, relation, segment, at), breadth: Infinity };
  }
  const parts = test.tests.map((inner) => compileWordTest(scope, inner));
  if (test.kind === 'and') {
    const narrowest = parts.reduce((best, part) => (part.breadth < best.breadth ? part : best));
    return {
      ...narrowest,
      bound: parts.find(({ bound }) => bound)?.bound,
      holds: (entry, relation, segment, at) => parts.every(({ holds }) => holds(entry, relation, segment, at)),
    };
  }
  const breadth = parts.reduce((sum, part) => sum + part.breadth, 0);
  const candidates = (): Int32Array => {
    const all = new IntList();
    for (const part of parts) all.append(part.candidates?.() ?? []);
    return all.view();
  };
  return {
    holds: (entry, relation, segment, at) => parts.some(({ holds }) => holds(entry, relation, segment, at)),
    breadth,
    ...(breadth < Infinity && { candidates }),
  };
}

function compileValueTest(scope: Subcorpus, { operand, source, flags }: Extract<Test, { kind: 'pattern' }>): WordTest {
  const { lexicon } = scope.store;
  const matches = (): ((text: string) => boolean) => textTest(source, flags);
  if (operand.attribute === 'deprel') {
    scope.require('syntax');
    const passing = lexicon.relations.map(matches());
    return { holds: (_, relation) => passing[relation], breadth: Infinity };
  }
  const ofSpans = spanAttributeOf(scope, operand.attribute);
  if (ofSpans && partNames(lexicon).has(operand.attribute)) {
    const [read, passes] = [attributeReader(scope, operand.attribute), matches()];
    return { holds: (...word) => passes(read(...word)), breadth: Infinity };
  }
  const bound = ofSpans?.wordsWith(matches());
  if (bound)
    return { holds: (_, __, segment, at) => hasBit(bound(segment as Segment), at as number), bound, breadth: Infinity };
  const located = locateAttribute(scope, operand.attribute);
  const { part } = located;
  const name = located.column === 'word' && flags.ignoreCase ? 'lower' : located.column;
  const test = part && matches();
  const values = test
    ? lexicon.values(name).filter((value) => test(part(lexicon.strings.text(value))))
    : matchingValues(lexicon, name, source, flags);
  const column = lexicon.lazyColumn(name);
  const breadth = values.length * (['upos', 'features', 'extra'].includes(name) ? BREADTH_OF_TAG : 1);
  const candidates = (): Int32Array => lexicon.entriesWith(name, values);
  if (values.length <= FEW_VALUES) return { holds: (entry) => values.includes(column.at(entry)), candidates, breadth };
  const passing = new Uint8Array(lexicon.strings.size);
  for (const value of values) passing[value] = 1;
  return { holds: (entry) => passing[column.at(entry)] === 1, candidates, breadth };
}
