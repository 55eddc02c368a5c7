/** Figures that add up over documents. Those of each document's Portuguese prose are stored, and a group's then need no words. */
import { fieldOf } from '../../search/subcorpus/catalogue.ts';
import { type Division, divisionOf } from '../../search/subcorpus/division.ts';
import { selectSubcorpus } from '../../search/subcorpus/select.ts';
import { strataOf } from '../../store/format/strata.ts';
import { type AnyIndex, storedIndex } from '../../store/segments/segment-index.ts';

/** A row of figures for each group, by its code, one row after another. */
export type Sums = Float64Array;

export const USUAL_SELECTION = { language: 'pt', prose: true } as const;

export interface SumsIndex extends AnyIndex {
  /** If false, it is of all of each document's Portuguese. */
  prose?: boolean;
}

/** It holds a row for each document of a segment. */
export function indexOfSums(declared: Omit<SumsIndex, 'make'>, sumsOf: (division: Division) => Sums): SumsIndex {
  const selection = { ...USUAL_SELECTION, prose: declared.prose ?? true };
  return {
    ...declared,
    *make(store, segments) {
      const documents = new Uint8Array(store.documents.idLimit());
      for (const segment of segments) for (const id of segment.documents.ids) documents[id] = 1;
      const names = fieldOf(store, 'document');
      const sums = sumsOf(divisionOf(selectSubcorpus(store, { ...selection, documents }), [names]));
      const width = sums.length / names.values.length;
      for (const { ids } of segments.map((segment) => segment.documents)) {
        const length = width * ids.length;
        const rows = new declared.type(new ArrayBuffer(length * declared.type.BYTES_PER_ELEMENT), 0, length);
        for (const [slot, id] of ids.entries())
          rows.set(sums.subarray(width * names.codes[id], width * (names.codes[id] + 1)), width * slot);
        yield rows;
      }
    },
  };
}

/** What `sumsOf` would give, if the groups are of whole documents and the corpus has the index. */
export function storedSums(index: SumsIndex, division: Division): Sums | undefined {
  const { scope, names } = division;
  const isWhole = index.prose === false ? scope.parts.every((part) => part.wholeDocuments) : scope.isAllProse;
  if (!isWhole || scope.strata !== strataOf(USUAL_SELECTION.language)) return undefined;
  let sums: Sums | undefined;
  for (const part of scope.walk()) {
    const rows = storedIndex(index, scope.store, part.segment);
    if (!rows) return undefined;
    const [width, codes, { slots }] = [rows.length / part.segment.documents.count, division.codesOf(part), part];
    sums ??= new Float64Array(width * names.length);
    for (let run = 0; run < slots.length; run++) {
      if (run > 0 && slots[run] === slots[run - 1]) continue;
      for (let i = 0; i < width; i++) sums[width * codes[run] + i] += rows[width * slots[run] + i];
    }
  }
  return sums;
}
