import type { Preparation } from '../preparation.ts';
import type { EncodingOptions } from './encoding.ts';
import type { Reading } from './texts.ts';

/** All that decides what a classifier learns from given documents. The options of `classify train` say what each means. */
export interface Recipe extends Reading, EncodingOptions, Preparation {
  learner: string;
  param: string[];
  search: boolean;
  dimensions: number;
  focus: string[];
  threshold?: number;
  rankBy: 'microF2' | 'macroF1' | 'weightedF1' | 'accuracy';
  folds: number;
  group?: string;
}
