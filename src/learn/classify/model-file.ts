/** A classifier on disk: gzipped JSON that holds only words and numbers. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { packagePath } from '../../package.ts';
import type { Model } from '../learner.ts';
import { pack, unpack } from '../packing.ts';
import type { Encoding } from './encoding.ts';
import type { Recipe } from './recipe.ts';
import type { Reading } from './texts.ts';

export interface Fitted {
  encoding: Encoding;
  model: Model;
}

export interface Classifier extends Fitted {
  /** The field that it learnt. */
  label: string;
  classes: string[];
  focus: number[];
  threshold?: number;
  largest: number;
  reading: Reading;
  /** A number made from each training document's text, by which a test can tell that it is no test. */
  seen: Float64Array;
  /** The options and the corpus that it came from. */
  origin: { recipe: Recipe; documents: number; fingerprint: string; version: string };
}

/** The name of the model that ships. */
export const SHIPPED = 'triage';
export const SHIPPED_PATH = packagePath('corpus/triage/triage.model');

const FORMAT = 'cvmcorpus classifier';
const FORMAT_VERSION = 1;
/** About the longest string that Node can hold. */
const MAX_BYTES = 500 * 2 ** 20;

const words = z.custom<string[]>((value) => Array.isArray(value) && value.every((item) => typeof item === 'string'));
const contents = z.object({
  label: z.string(),
  classes: words,
  focus: z.array(z.int()),
  threshold: z.number().optional(),
  largest: z.int(),
  reading: z.object({
    cleaning: z.enum(['pieces', 'paper']),
    subject: z.enum(['apart', 'joined', 'none']),
    metadata: words,
  }),
  seen: z.instanceof(Float64Array),
  encoding: z.object({ lead: z.int(), bigrams: words, vocabulary: words, documents: z.instanceof(Int32Array) }),
  model: z.object({ learner: z.string(), classes: z.int(), present: z.instanceof(Int32Array) }),
});

export const digestOf = (hash: string): number => createHash('sha1').update(hash).digest().readUIntBE(0, 6);

/** The file's JSON, if it is a model of any version. */
function parse(bytes: Buffer): { formatVersion: unknown; classifier: unknown } | undefined {
  try {
    const json = JSON.parse(gunzipSync(bytes, { maxOutputLength: MAX_BYTES }).toString());
    return json.format === FORMAT ? { ...json, classifier: unpack(json.classifier) } : undefined;
  } catch {
    return undefined;
  }
}

function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      code === 'ENOENT'
        ? `There is no model at ${path}. Make one with "cvmcorpus classify train".`
        : `${path} could not be read as a model (${code}). Name a model's file.`,
    );
  }
}

/** `fingerprint` tells one model from another in a result. */
export function loadClassifier(path: string): Classifier & { fingerprint: string } {
  const bytes = bytesOf(path);
  const file = parse(bytes);
  if (file && file.formatVersion !== FORMAT_VERSION)
    throw new UserError(
      `${path} was made by another version of cvmcorpus. Upgrade cvmcorpus, or train the model again.`,
    );
  if (!file || !contents.safeParse(file.classifier).success)
    throw new UserError(`${path} is damaged, or is not a model that "cvmcorpus classify train" made.`);
  return {
    ...(file.classifier as Classifier),
    fingerprint: createHash('sha256').update(bytes).digest('hex').slice(0, 32),
  };
}

/** Called before the work, since a slip of the hand must cost neither a file nor a long training. */
export function checkDestination(path: string): void {
  if (path === SHIPPED)
    throw new UserError(`"${SHIPPED}" names the model that ships. Choose another name, such as mine.model.`);
  const bytes = existsSync(path) ? bytesOf(path) : undefined;
  if (bytes?.length && !parse(bytes))
    throw new UserError(`${path} is not a model, and was left untouched. Name another file with --model.`);
}

/** By way of a second file, so that a crash leaves the old model or the new one. */
export function saveClassifier(path: string, classifier: Classifier): void {
  const part = `${path}.${process.pid}.part`;
  try {
    const json = JSON.stringify({ format: FORMAT, formatVersion: FORMAT_VERSION, classifier: pack(classifier) });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(part, gzipSync(json, { level: 1 }), { flush: true });
    renameSync(part, path);
  } catch (error) {
    if (existsSync(part)) rmSync(part);
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      error instanceof RangeError || code === 'ERR_STRING_TOO_LONG'
        ? 'The model is over the limit of 500 MB. Make it smaller with --select mi-chi2.'
        : `${path} could not be written (${code}). Check the name and the permissions of its folder.`,
    );
  }
}
