/** `classify` in the library. These write files or run long, so the server offers none of them. */
import type { z } from 'zod';
import { Store } from '../../store/store.ts';
import type { Analysis, Result } from '../frame/analysis.ts';
import { anyFile } from '../frame/resources.ts';
import { runAnalysis } from '../frame/run.ts';
import compare from './compare.ts';
import evaluate from './evaluate.ts';
import predict from './predict.ts';
import train from './train.ts';

/** Each segment is read once, so few are worth keeping. */
const MEMORY = 64;

function command<Schema extends z.ZodObject, Row, Summary>(name: string, analysis: Analysis<Schema, Row, Summary>) {
  const run = async ({
    db,
    ...options
  }: { db: string } & z.input<Schema>): Promise<Result<Row, Summary, z.output<Schema>>> => {
    const store = new Store(db, { memory: MEMORY });
    try {
      return (await runAnalysis(store, `classify ${name}`, analysis as unknown as Analysis, options, anyFile)) as never;
    } finally {
      store.close();
    }
  };
  return { analysis, run };
}

export const CLASSIFY = {
  train: command('train', train),
  evaluate: command('evaluate', evaluate),
  predict: command('predict', predict),
  compare: command('compare', compare),
};
