/** Scores with 95% intervals. Companies are resampled, not documents, since one company's filings are alike. */
import { quantile } from 'simple-statistics';
import { confusionOf, type LabelMetrics, labelMetrics } from '../../src/learn/metrics.ts';
import { seeded } from '../../src/stats/random.ts';

export interface Case {
  company: number;
  truth: string;
  /** By the name of the method. The first is compared with the others. */
  answers: Record<string, string>;
}

const CLASSES = ['reorganisation', 'capital-increase', 'other'];
const SHOWN = ['microF2', 'precision', 'recall'] as const;
const RESAMPLES = 2000;

function scoresOf(cases: Case[]): LabelMetrics[] {
  const numbers = (of: (one: Case) => string): Int32Array => Int32Array.from(cases, (one) => CLASSES.indexOf(of(one)));
  const truth = numbers((one) => one.truth);
  return Object.keys(cases[0].answers).map((method) =>
    labelMetrics(
      confusionOf(
        truth,
        numbers((one) => one.answers[method]),
        CLASSES.length,
      ),
      [0, 1],
    ),
  );
}

export function printScores(title: string, cases: Case[]): void {
  const companies = [...new Set(cases.map(({ company }) => company))].map((code) =>
    cases.filter(({ company }) => company === code),
  );
  const random = seeded(1);
  const resampled = Array.from({ length: RESAMPLES }, () =>
    scoresOf(companies.flatMap(() => companies[Math.floor(random() * companies.length)])),
  );
  const whole = scoresOf(cases);
  const printRow = (name: string, of: (scores: LabelMetrics[], key: (typeof SHOWN)[number]) => number): void => {
    const cells = SHOWN.map((key) => {
      const [low, high] = quantile(
        resampled.map((scores) => of(scores, key)),
        [0.025, 0.975],
      );
      return `${of(whole, key).toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
    });
    console.log(`| ${[name, ...cells].join(' | ')} |`);
  };
  const relevant = cases.filter(({ truth }) => truth !== 'other').length;
  console.log(`\n${title}: ${cases.length} documents of ${companies.length} companies, ${relevant} of them relevant`);
  const methods = Object.keys(cases[0].answers);
  for (const [i, method] of methods.entries()) printRow(method, (scores, key) => scores[i][key]);
  for (let i = 1; i < methods.length; i++)
    printRow(`${methods[0]} minus ${methods[i]}`, (scores, key) => scores[0][key] - scores[i][key]);
}
