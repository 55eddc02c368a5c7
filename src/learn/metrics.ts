/** Scores of predictions, as scikit-learn defines them. A ratio over nothing is 0. */
import { argmax, type Scores } from './learner.ts';
import { range } from './matrix.ts';

export interface ClassMetrics {
  /** Its true examples, how often it was predicted, and how often rightly. */
  support: number;
  predicted: number;
  correct: number;
  precision: number;
  recall: number;
  f1: number;
}

export interface LabelMetrics {
  accuracy: number;
  /** The mean over the classes that are true or predicted at least once. */
  macroF1: number;
  weightedF1: number;
  /** These four pool the classes in focus. */
  microF2: number;
  microF1: number;
  precision: number;
  recall: number;
}

export interface Metrics extends LabelMetrics {
  /** The mean of each class against the rest, or null if all examples are of one class. */
  rocAuc: number | null;
  logLoss: number;
}

const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** `confusion[true][predicted]` */
export function confusionOf(truth: Int32Array, predicted: Int32Array, classes: number): number[][] {
  const confusion = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (const [row, label] of truth.entries()) confusion[label][predicted[row]]++;
  return confusion;
}

export function classMetrics(confusion: number[][]): ClassMetrics[] {
  return confusion.map((row, k) => {
    const support = row.reduce((sum, count) => sum + count, 0);
    const predicted = confusion.reduce((sum, other) => sum + other[k], 0);
    const correct = row[k];
    const [precision, recall] = [share(correct, predicted), share(correct, support)];
    return { support, predicted, correct, precision, recall, f1: share(2 * correct, support + predicted) };
  });
}

/** `focus` lists the classes that the micro-averages pool; by default, all. */
export function labelMetrics(confusion: number[][], focus?: number[]): LabelMetrics {
  const all = classMetrics(confusion);
  const sum = (classes: ClassMetrics[], of: (one: ClassMetrics) => number): number =>
    classes.reduce((total, one) => total + of(one), 0);
  const total = sum(all, (one) => one.support);
  const chosen = focus?.map((k) => all[k]) ?? all;
  const [correct, support, predicted] = (['correct', 'support', 'predicted'] as const).map((key) =>
    sum(chosen, (one) => one[key]),
  );
  return {
    accuracy: share(
      sum(all, (one) => one.correct),
      total,
    ),
    macroF1: share(
      sum(all, (one) => one.f1),
      all.filter((one) => one.support + one.predicted > 0).length,
    ),
    weightedF1: share(
      sum(all, (one) => one.f1 * one.support),
      total,
    ),
    microF2: share(5 * correct, 4 * support + predicted),
    microF1: share(2 * correct, support + predicted),
    precision: share(correct, predicted),
    recall: share(correct, support),
  };
}

/** The chance that an example of class `k` gets more of its probability than another example does. Ties count half. */
export function rocAuc(truth: Int32Array, probabilities: Scores, k: number): number | null {
  const order = range(truth.length).sort((a, b) => probabilities[a][k] - probabilities[b][k]);
  let [positives, rankSum] = [0, 0];
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && probabilities[order[to]][k] === probabilities[order[from]][k]) to++;
    const tied = order.subarray(from, to).filter((row) => truth[row] === k).length;
    positives += tied;
    rankSum += (tied * (from + to + 1)) / 2;
  }
  const pairs = positives * (truth.length - positives);
  return pairs > 0 ? (rankSum - (positives * (positives + 1)) / 2) / pairs : null;
}

function logLoss(truth: Int32Array, probabilities: Scores): number {
  return share(
    truth.reduce((sum, label, row) => sum - Math.log(Math.max(probabilities[row][label], Number.EPSILON)), 0),
    truth.length,
  );
}

/**
 * The most probable class. With a threshold, it is the most probable of the classes in focus as soon as together they
 * reach it, so a low one trades precision for recall.
 */
export function decide(
  probabilities: Float64Array,
  { focus, threshold }: { focus: number[]; threshold?: number },
): number {
  if (threshold === undefined || focus.length === probabilities.length) return argmax(probabilities);
  const reached = focus.reduce((sum, k) => sum + probabilities[k], 0) >= threshold;
  return argmax(probabilities.map((probability, k) => (focus.includes(k) === reached ? probability : -1)));
}

/** @example const { accuracy, rocAuc } = measure(y, await trainer.crossPredict({ learner: 'svm' }, examples, folds)); */
export function measure(
  truth: Int32Array,
  probabilities: Scores,
  focus?: number[],
  predicted: Int32Array = Int32Array.from(probabilities, argmax),
): Metrics {
  const classes = probabilities[0].length;
  const areas = Array.from({ length: classes }, (_, k) => rocAuc(truth, probabilities, k)).filter(
    (area) => area !== null,
  );
  return {
    ...labelMetrics(confusionOf(truth, predicted, classes), focus),
    rocAuc: areas.length > 0 ? areas.reduce((sum, area) => sum + area) / areas.length : null,
    logLoss: logLoss(truth, probabilities),
  };
}
