import { HTTPException } from 'hono/http-exception';
import type { NamedFiles } from '../analyses/frame/resources.ts';
import type { AnalysisPool } from './pool.ts';

/** What the routes of one server share. */
export interface Site {
  /** Paths by name. The first is the default. */
  corpora: Record<string, string>;
  files: NamedFiles;
  pool: AnalysisPool;
  /** Whether it listens on this machine only. */
  loopback: boolean;
}

/** The path of the corpus that a request names. A request never gives a path itself. */
export function corpusPath({ corpora }: Site, name = Object.keys(corpora)[0]): string {
  if (Object.hasOwn(corpora, name)) return corpora[name];
  throw new HTTPException(404, {
    message: `There is no corpus "${name}". This server has: ${Object.keys(corpora).join(', ')}.`,
  });
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|::1|\[::1\])$/i.test(host);
}
