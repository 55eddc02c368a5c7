import { hostname } from 'node:os';
import { basename, extname } from 'node:path';
import type { Command } from 'commander';
import { type NamedFiles, RESOURCE_KINDS, type ResourceKind } from '../../commands/resources.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { packagePath } from '../../package.ts';
import { inLocale } from '../locale.ts';
import { wholeNumber } from '../options.ts';

interface Typed extends Partial<Record<ResourceKind, string[]>> {
  db?: string[];
  write?: boolean;
  workspace?: string;
  port?: number;
  host?: string;
  public?: boolean;
  timeLimit?: number;
  memory?: number;
}

const CLOSING_MS = 30_000;

/** A file is offered under its name without folder and ending. */
const nameOf = (path: string): string => basename(path, extname(path));

function byName(paths: string[] = []): Record<string, string> {
  const named = new Map<string, string>();
  for (const path of paths) {
    const name = nameOf(path);
    if (named.has(name))
      throw new UserError(messages.offeredNameShared({ paths: [String(named.get(name)), path], name }));
    named.set(name, path);
  }
  return Object.fromEntries(named);
}

function addServerOptions(command: Command): Command {
  return command
    .option(
      '--port <n>',
      inLocale(
        'the port; by default 3000, or any free one if that is taken',
        'a porta; por padrão 3000, ou outra livre se essa estiver em uso',
      ),
      wholeNumber(0, 65_535),
    )
    .option(
      '--host <address>',
      inLocale(
        'the address to listen on (default: 127.0.0.1, this machine only)',
        'o endereço em que atende (padrão: 127.0.0.1, só este computador)',
      ),
    )
    .option(
      '--public',
      inLocale(
        'on the network, ask for no key: anyone who reaches it may read the corpora',
        'na rede, não pedir chave: quem alcançar o servidor pode ler os corpora',
      ),
    )
    .option(
      '--workspace <folder>',
      inLocale(
        'where corpora made on the page are kept (default: cvmcorpus-workspace)',
        'onde ficam os corpora criados na página (padrão: cvmcorpus-workspace)',
      ),
    )
    .option(
      '--time-limit <seconds>',
      inLocale(
        'stop a query after this long (default: 120)',
        'interromper uma consulta depois deste tempo (padrão: 120)',
      ),
      wholeNumber(1, 999_999),
    )
    .option(
      '--memory <MB>',
      inLocale(
        'the memory to stay within (default: 8000, or three quarters of the machine)',
        'a memória a não ultrapassar (padrão: 8000, ou três quartos da máquina)',
      ),
      wholeNumber(1, 999_999),
    )
    .option(
      '--reference <files...>',
      inLocale(
        'corpora or frequency lists to offer for keywords',
        'corpora ou listas de frequência a oferecer para palavras-chave',
      ),
    )
    .option('--stoplist <files...>', inLocale('stop lists to offer', 'listas de exclusão a oferecer'))
    .option('--lexicon <files...>', inLocale('polarity lexicons to offer', 'léxicos de polaridade a oferecer'))
    .option(
      '--grammar <files...>',
      inLocale('word-sketch grammars to offer', 'gramáticas do perfil da palavra a oferecer'),
    )
    .option(
      '--dictionary <files...>',
      inLocale('dictionaries to offer for measures', 'dicionários a oferecer para as medidas'),
    )
    .option(
      '--model <files...>',
      inLocale('classifiers to offer for triage', 'classificadores a oferecer para a triagem'),
    );
}

async function start(typed: Typed, sample?: string): Promise<void> {
  const { serve } = await import('../../server/serve.ts');
  const files: NamedFiles = Object.fromEntries(RESOURCE_KINDS.map((kind) => [kind, byName(typed[kind])]));
  const server = await serve({ ...typed, corpora: byName(typed.db), files, sample, key: process.env.CVMCORPUS_KEY });
  console.log(inLocale(`cvmcorpus is at ${server.url}`, `O cvmcorpus está em ${server.url}`));
  // An address that stands for every interface is of no use to another machine.
  const remote = server.url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, `//${hostname()}:`);
  if (remote !== server.url)
    console.error(inLocale(`From another machine: ${remote}`, `De outro computador: ${remote}`));
  console.error(inLocale('Press Ctrl-C to stop it.', 'Tecle Ctrl-C para encerrá-lo.'));
  // Unfinished uploads and downloads are cleared away first. Not `once`: under npm one Ctrl-C arrives twice.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => {
      setTimeout(process.exit, CLOSING_MS);
      void server.close().then(() => process.exit());
    });
}

export function registerServe(program: Command): void {
  addServerOptions(
    program
      .command('serve')
      .description(inLocale('serve the web page and the API', 'servir a página e a API'))
      .option('--db <files...>', inLocale('the corpora', 'os corpora'))
      .option(
        '--write',
        inLocale(
          'let the page create corpora and save your work; only for this machine',
          'deixar a página criar corpora e salvar seu trabalho; só para este computador',
        ),
      ),
  ).action((typed: Typed) => start(typed));

  addServerOptions(
    program
      .command('demo')
      .description(
        inLocale(
          'build the sample corpus of invented filings, and serve it',
          'criar o corpus de exemplo, de documentos inventados, e servi-lo',
        ),
      ),
  )
    .option('--db <file>', inLocale('where to keep it', 'onde guardá-lo'), 'sample.db')
    .action(async ({ db, ...options }: Omit<Typed, 'db'> & { db: string }) => {
      const { isLoopback } = await import('../../server/site.ts');
      const { buildSample } = await import('./sample.ts');
      await buildSample(db, packagePath('corpus/sample'));
      await start({ ...options, db: [db], write: options.host === undefined || isLoopback(options.host) }, nameOf(db));
    });
}
