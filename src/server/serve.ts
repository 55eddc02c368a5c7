import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import type { NamedFiles } from '../analyses/frame/resources.ts';
import { UserError } from '../errors.ts';
import { openForReading } from '../store/schema.ts';
import { createApp } from './app.ts';
import { AnalysisPool, type PoolOptions } from './pool.ts';
import { isLoopback } from './site.ts';

export interface ServeOptions extends PoolOptions {
  /** The corpora's paths by name. The first is the default. */
  corpora: Record<string, string>;
  /** The references, stop lists and lexicons that requests may name. */
  files?: NamedFiles;
  /** By default 3000, or any free port if that is taken. */
  port?: number;
  /** By default 127.0.0.1, which only this machine can reach. */
  host?: string;
}

export interface Server {
  url: string;
  close(): Promise<void>;
}

const USUAL_PORT = 3000;

/**
 * Starts the API and the web page.
 *
 * @example const { url, close } = await serve({ corpora: { filings: 'filings.db' } });
 */
export async function serve({
  corpora,
  files = {},
  port,
  host = '127.0.0.1',
  ...poolOptions
}: ServeOptions): Promise<Server> {
  for (const path of Object.values(corpora)) openForReading(path).close();
  for (const path of Object.values(files).flatMap(Object.values))
    if (!existsSync(path)) throw new UserError(`${path} does not exist. Check the name.`);
  const pool = new AnalysisPool(poolOptions);
  const app = createApp({ corpora, files, pool, loopback: isLoopback(host) });
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as HttpServer;
  const listen = async (at: number): Promise<unknown> => once(server.listen(at, host), 'listening');
  try {
    await listen(port ?? USUAL_PORT).catch((error) =>
      port === undefined && error.code === 'EADDRINUSE' ? listen(0) : Promise.reject(error),
    );
  } catch (error) {
    await pool.close();
    throw new UserError(
      `Cannot listen on ${host}, port ${port ?? USUAL_PORT} (${(error as NodeJS.ErrnoException).code}). Choose another port or address.`,
    );
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await pool.close();
    },
  };
}
