import type { z } from 'zod';
import { ModelFile } from '../../model-file.ts';
import { savedEncoder } from '../../neural/network.ts';

export type AnswerModel = z.output<typeof savedEncoder>;

export const ANSWER_MODELS = new ModelFile('questions train', 1, savedEncoder);
