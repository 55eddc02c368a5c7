/** The parameters that all neural learners share. Each learner has defaults of its own. */
import { z } from 'zod';

export const MBERT = 'google-bert/bert-base-multilingual-cased';
export const BERTIMBAU = 'neuralmind/bert-base-portuguese-cased';

export const whole = (least: number, most: number, initial: number, description: string): z.ZodDefault<z.ZodNumber> =>
  z.number().int().min(least).max(most).default(initial).describe(description);

export const share = (most: number, initial: number, description: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).max(most).default(initial).describe(description);

export function scheduleShape(initial: { epochs: number; rate: number; batch: number; patience: number }) {
  return {
    epochs: whole(1, 1000, initial.epochs, 'The most passes over the examples'),
    patience: whole(1, 1000, initial.patience, 'Stop after this many passes with no better held-out score'),
    rate: z.number().positive().max(1).default(initial.rate).describe('The highest learning rate'),
    batch: whole(1, 1024, initial.batch, 'The examples in a step, on average'),
    decay: share(1, 0.01, "AdamW's weight decay"),
    warmup: share(1, 0.1, 'The share of the training in which the rate rises. It then falls to 0'),
    holdout: share(0.5, 0.1, 'The share of the examples that chooses the best pass. With 0 it is the last'),
  };
}

export type Schedule = z.output<z.ZodObject<ReturnType<typeof scheduleShape>>>;

export function encoderShape(encoder: string, length: number) {
  return {
    encoder: z.string().min(1).default(encoder).describe('A name on Hugging Face, or a folder'),
    length: whole(16, 8192, length, 'The most word pieces that are read at once'),
  };
}
