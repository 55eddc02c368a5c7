import { eachRange } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf } from '../../store/format/cell.ts';
import { byTask } from '../../store/poolings.ts';
import type { Grouping } from '../../store/segments/tally.ts';
import { capitalsOf } from '../frequency/term-shapes.ts';

export interface Period {
  name: string;
  /** In years. */
  time: number;
  scope: Subcorpus;
}

/** All by the item's place among those given. */
export interface ItemTrends {
  /** For each period. */
  counts: Int32Array[];
  uncapitalised: Int32Array;
  /** In occurrences per token a year. */
  slopes: Float64Array;
  /** Each one's z. */
  scores: Float64Array;
}

/** The counts of one document at a time, by the place of each item. The place after the last takes all other words. */
class DocumentCounts {
  tokens = 0;
  readonly counts: Int32Array;
  /** The places that it has. */
  readonly seen: Int32Array;
  size = 0;
  /** Over all the documents, until it is emptied. */
  readonly uncapitalised: Int32Array;
  /** By entry: its place times 4, plus 2 if it has no capital, plus 1 if it counts as a token. */
  private readonly codes: Int32Array;

  constructor(scope: Subcorpus, grouping: Grouping, items: Int32Array) {
    const { lexicon } = scope.store;
    const [capitals, tokens] = [capitalsOf(lexicon), scope.grouping('lower')];
    const places = new Int32Array(lexicon.strings.size).fill(items.length);
    for (const [place, item] of items.entries()) places[item] = place;
    this.codes = new Int32Array(grouping.length);
    for (let entry = 0; entry < grouping.length; entry++)
      this.codes[entry] = 4 * places[grouping[entry]] + 2 * (1 - capitals[entry]) + Number(tokens[entry] !== 0);
    [this.counts, this.seen, this.uncapitalised] = [0, 0, 0].map(() => new Int32Array(items.length + 2));
  }

  scan(cells: Int32Array, from: number, to: number): void {
    const { codes, counts, seen, uncapitalised } = this;
    let { tokens, size } = this;
    for (let at = from; at < to; at++) {
      const code = codes[entryOf(cells[at])];
      tokens += code & 1;
      uncapitalised[code >> 2] += (code >> 1) & 1;
      seen[size] = code >> 2;
      size += (counts[code >> 2]++ - 1) >>> 31;
    }
    this.tokens = tokens;
    this.size = size;
  }

  /** Adds each count, its square and its product with the tokens to three sums, and starts the next document. */
  moveInto(sums: Float64Array): void {
    const { counts, seen, size, tokens } = this;
    for (let i = 0; i < size; i++) {
      const count = counts[seen[i]];
      sums[3 * seen[i]] += count;
      sums[3 * seen[i] + 1] += count * count;
      sums[3 * seen[i] + 2] += count * tokens;
      counts[seen[i]] = 0;
    }
    this.size = this.tokens = 0;
  }
}

/** Over the documents of one period. */
interface PeriodSums {
  /** As `moveInto` leaves them. */
  sums: Float64Array;
  uncapitalised: Int32Array;
  lengthSquares: number;
}

/** Threads deal out the periods, so many at a time that their sums hold about this many items. */
const ITEMS_AT_A_TIME = 1 << 22;

function* sumsByPeriod(periods: Period[], document: DocumentCounts, items: number): Generator<PeriodSums> {
  const { team } = periods[0].scope.store;
  const step = Math.ceil(ITEMS_AT_A_TIME / (items + 1));
  for (let first = 0; first < periods.length; first += step) {
    const [batch, results] = [periods.slice(first, first + step), [] as PeriodSums[]];
    for (const i of team.tasks(batch.length, {
      ...byTask('periods', results),
      isLast: first + step >= periods.length,
    })) {
      const sums = new Float64Array(3 * (items + 1));
      let lengthSquares = 0;
      for (const part of batch[i].scope.walk()) {
        eachRange(part, (cells, from, to, _, run) => {
          document.scan(cells, from, to);
          if (part.slots[run + 1] === part.slots[run]) return;
          lengthSquares += document.tokens ** 2;
          document.moveInto(sums);
        });
      }
      results[i] = { sums, lengthSquares, uncapitalised: document.uncapitalised.slice() };
      document.uncapitalised.fill(0);
    }
    yield* results;
  }
}

/**
 * The Cochran-Armitage test of each item, with its variance taken from the residuals of documents, so that a burst in
 * one of them makes no trend. docs/methods.md has the formula; its square is expanded here, to be summed in one pass.
 */
export function trendsOf(periods: Period[], grouping: Grouping, items: Int32Array): ItemTrends {
  const document = new DocumentCounts(periods[0].scope, grouping, items);
  const sum = (term: (period: Period, index: number) => number): number =>
    periods.reduce((total, period, index) => total + term(period, index), 0);
  const size = sum(({ scope }) => scope.size.tokens);
  const meanTime = sum(({ scope, time }) => time * scope.size.tokens) / size;
  // Over documents, each times its squared distance from the mean time: count², count · tokens and tokens².
  const [squares, products] = [new Float64Array(items.length), new Float64Array(items.length)];
  let sizeSquares = 0;
  const [counts, uncapitalised] = [[] as Int32Array[], new Int32Array(items.length)];
  for (const { sums, lengthSquares, ...period } of sumsByPeriod(periods, document, items.length)) {
    // Whole numbers add up alike in any order, so the weight comes after.
    const weight = (periods[counts.length].time - meanTime) ** 2;
    for (let i = 0; i < items.length; i++) {
      squares[i] += weight * sums[3 * i + 1];
      products[i] += weight * sums[3 * i + 2];
      uncapitalised[i] += period.uncapitalised[i];
    }
    sizeSquares += weight * lengthSquares;
    counts.push(items.map((_, i) => sums[3 * i]));
  }
  const spread = sum(({ scope, time }) => scope.size.tokens * (time - meanTime) ** 2);
  const [slopes, scores] = [new Float64Array(items.length), new Float64Array(items.length)];
  for (let i = 0; i < items.length; i++) {
    const share = sum((_, p) => counts[p][i]) / size;
    const score = sum(({ time }, p) => counts[p][i] * (time - meanTime));
    const variance = squares[i] - 2 * share * products[i] + share ** 2 * sizeSquares;
    slopes[i] = score / spread;
    scores[i] = variance > 1e-9 ? score / Math.sqrt(variance) : 0;
  }
  return { counts, uncapitalised, slopes, scores };
}
