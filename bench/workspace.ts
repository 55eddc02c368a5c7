import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../src/package.ts';
import type { Sentence } from '../src/text/model.ts';
import { type GeneratedDocument, generateDocuments, sourceSentences } from './corpus/generate.ts';

export const DEFAULTS = { data: packagePath('../shared/data'), folder: join(tmpdir(), 'cvmcorpus-bench') };

type Write = (path: string, sources: Sentence[], documents: Iterable<GeneratedDocument>) => void;

/** The files of one size and seed. Generated inputs are kept between runs. */
export class Workspace {
  readonly tokens: number;
  private readonly folder: string;
  private readonly data: string;
  private readonly seed: number;

  constructor(tokens: number, { data, folder, seed }: { data: string; folder: string; seed: number }) {
    this.tokens = tokens;
    this.data = data;
    this.seed = seed;
    this.folder = join(folder, `${tokens / 1e6}M-seed-${seed}`);
    mkdirSync(this.folder, { recursive: true });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** A path with nothing at it. */
  fresh(name: string): string {
    for (const ending of ['', '-wal', '-shm', '.wal'])
      rmSync(this.path(name + ending), { recursive: true, force: true });
    return this.path(name);
  }

  generated(name: string, write: Write): string {
    if (!existsSync(this.path(name))) {
      console.error(`Generating ${this.path(name)}`);
      const sources = sourceSentences(this.data);
      write(this.fresh(`${name}.part`), sources, generateDocuments(sources, this.tokens, this.seed));
      renameSync(this.path(`${name}.part`), this.path(name));
    }
    return this.path(name);
  }
}
