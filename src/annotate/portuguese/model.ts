import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { packagePath } from '../../package.ts';
import type { LemmaExceptions } from './lemmatizer.ts';
import type { MorphologyData } from './morphology.ts';
import { decodeWeights, type Weights } from './weights.ts';

export const MODEL_FOLDER = packagePath('corpus/models/pt');
export const MODEL_FILES = { weights: 'network.bin', morphology: 'morphology.json.gz', lemmas: 'lemmas.json.gz' };

export interface Model {
  weights: Weights;
  morphology: MorphologyData;
  lemmas: LemmaExceptions;
}

export function readModel(folder = MODEL_FOLDER): Model {
  const read = (file: string) => readFileSync(join(folder, file));
  return {
    weights: decodeWeights(read(MODEL_FILES.weights)),
    morphology: JSON.parse(gunzipSync(read(MODEL_FILES.morphology)).toString()),
    lemmas: JSON.parse(gunzipSync(read(MODEL_FILES.lemmas)).toString()),
  };
}
