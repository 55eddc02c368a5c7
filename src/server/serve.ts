import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import type { NamedFiles } from '../commands/resources.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { openForReading } from '../store/format/schema.ts';
import { type AccessOptions, keyFor } from './access-key.ts';
import { createApp } from './app.ts';
import type { Download } from './download.ts';
import { AnalysisPool, type PoolOptions } from './pool.ts';
import { uploadRoutes } from './routes/uploads.ts';
import { isLoopback, type Site } from './site.ts';
import type { Upload } from './uploads/upload.ts';
import { USUAL_WORKSPACE, Workspace } from './uploads/workspace.ts';

export interface ServeOptions extends PoolOptions, AccessOptions {
  /** The corpora's paths by name. The first is the default. */
  corpora?: Record<string, string>;
  /** The references, stop lists and lexicons that requests may name. */
  files?: NamedFiles;
  /** By default 3000, or any free port if that is taken. */
  port?: number;
  /** By default 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** Lets the page create corpora, save subcorpora, code lines and correct polarities. Only on loopback. */
  write?: boolean;
  /** The folder of the corpora that were made on the page, which are served too. With `write`, `cvmcorpus-workspace`. */
  workspace?: string;
  /** The name of a corpus that the page should say is invented. */
  sample?: string;
}

export interface Server {
  /** The address to open, with the key if it asks for one. */
  url: string;
  key?: string;
  close(): Promise<void>;
}

const USUAL_PORT = 3000;

const absolute = (named: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(named).map(([name, path]) => [name, resolve(path)]));

/** The given corpora, then the workspace's. One of those whose name is taken gets another, so that none is hidden. */
function withWorkspace(given: Record<string, string>, workspace?: Workspace): Record<string, string> {
  const all = absolute(given);
  for (const [name, path] of Object.entries(workspace?.corpora() ?? {}))
    if (!Object.values(all).includes(path)) all[Object.hasOwn(all, name) ? `${name} (workspace)` : name] = path;
  return all;
}

/**
 * Starts the API and the web page.
 *
 * @example const { url, close } = await serve({ corpora: { filings: 'filings.db' } });
 */
export async function serve({
  corpora = {},
  files = {},
  port,
  host = '127.0.0.1',
  sample,
  write = false,
  workspace: folder = write ? USUAL_WORKSPACE : undefined,
  ...options
}: ServeOptions): Promise<Server> {
  if (write && !isLoopback(host)) throw new UserError(messages.networkReadOnly({ host }));
  for (const path of Object.values(corpora)) openForReading(path).close();
  for (const path of Object.values(files).flatMap(Object.values))
    if (!existsSync(path)) throw new UserError(messages.offeredFileMissing({ path }));
  const workspace = folder === undefined ? undefined : new Workspace(folder);
  const served = withWorkspace(corpora, workspace);
  if (!write && Object.keys(served).length === 0) throw new UserError(messages.nothingToServe());
  const pool = new AnalysisPool(options);
  const key = keyFor(options, isLoopback(host));
  const site: Site = {
    corpora: served,
    files: Object.fromEntries(Object.entries(files).map(([kind, named]) => [kind, absolute(named)])),
    pool,
    loopback: isLoopback(host),
    key,
    writable: write,
    sample,
  };
  const uploads = new Map<string, Upload>();
  const downloads = new Set<Download>();
  const app = createApp(site, workspace && uploadRoutes(site, workspace, uploads), downloads);
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as HttpServer;
  const listen = async (at: number): Promise<unknown> => once(server.listen(at, host), 'listening');
  try {
    await listen(port ?? USUAL_PORT).catch((error) =>
      port === undefined && error.code === 'EADDRINUSE' ? listen(0) : Promise.reject(error),
    );
  } catch (error) {
    await pool.close();
    throw new UserError(
      messages.cannotListen({ host, port: port ?? USUAL_PORT, reason: String((error as NodeJS.ErrnoException).code) }),
    );
  }
  const paths = Object.values(served);
  if (paths.length > 0) pool.warm(paths[0], paths.length);
  const bound = server.address() as AddressInfo;
  const originOf = (name: string): string => `http://${name.includes(':') ? `[${name}]` : name}:${bound.port}`;
  // A request for no corpus goes no further than this thread, whose code it loads. It names the bound address, since a
  // host's name may lead to another machine too.
  for (const analysis of ['search', 'collocates', 'freq', 'trend']) {
    const url = `${originOf(bound.address)}/api/${analysis}?${new URLSearchParams({ corpus: '/', ...(key && { key }) })}`;
    get(url, { agent: false }, (response) => response.resume()).on('error', () => {});
  }
  return {
    url: originOf(host) + (key ? `/?${new URLSearchParams({ key })}` : ''),
    key,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await Promise.all([
        pool.close(),
        ...[...uploads.values()].map((upload) => upload.discard()),
        ...[...downloads].map((download) => download.stop()),
      ]);
    },
  };
}
