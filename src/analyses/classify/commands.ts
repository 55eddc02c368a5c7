import { command } from './command.ts';
import compare from './compare.ts';
import evaluate from './evaluate.ts';
import predict from './predict.ts';
import train from './train.ts';

export const CLASSIFY = {
  train: command('classify train', train),
  evaluate: command('classify evaluate', evaluate),
  predict: command('classify predict', predict),
  compare: command('classify compare', compare),
};
