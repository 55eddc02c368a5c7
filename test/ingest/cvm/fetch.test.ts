import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { yearsOf } from '../../../src/ingest/cvm/choice.ts';
import { addressOf, CvmClient } from '../../../src/ingest/cvm/client.ts';
import { type FetchOptions, fetchFilings } from '../../../src/ingest/cvm/fetch.ts';
import { cli, MAIN } from '../../export/corpus.ts';
import { docx, pdf, zip } from '../samples.ts';
import { fingerprintOf, workspace } from '../workspace.ts';
import { ERROR_PAGE, indexOf, linkOf, mirror, type Reply, row } from './mirror.ts';

async function setUp(rows: string[], replies: Record<number, Reply[]> = {}) {
  const server = await mirror({ 2019: await indexOf(rows) }, replies);
  const space = workspace();
  const usual = { db: space.db, years: 2019, annotator: 'none', threads: 1, pause: 0 } as const;
  const run = (options: Partial<FetchOptions> = {}) => fetchFilings({ ...usual, ...options, mirror: server.url });
  const args = (db = space.db) => [
    'fetch',
    '--db',
    db,
    '--years',
    '2019',
    '--annotator',
    'none',
    '--threads',
    '1',
    '--pause',
    '0',
    '--mirror',
    server.url,
  ];
  return { server, space, run, args };
}

const rowsOf = (count: number) => Array.from({ length: count }, (_, i) => row(i + 1));
const status =
  (code: number, headers = {}): Reply =>
  (response) =>
    response.writeHead(code, headers).end();
const always = (reply: Reply) => Array<Reply>(50).fill(reply);
const page = (text: string) => pdf([[[50, 90, text]]]);

test('the bytes tell each format, and each document gets its row of the index', async () => {
  const subject = 'Oferta de 5" – “ações”';
  const { space, run } = await setUp(
    [row(1, { Assunto: subject, Data_Referencia: '3025-01-01' }), row(2), row(2), row(3), row(4)],
    {
      1: [page('O lucro subiu.')],
      2: [await zip({ 'form.xml': '<form>Formulário</form>', 'doc.ipe': page('A receita caiu.') })],
      3: [await docx(['A dívida venceu.'])],
    },
  );
  expect(await run()).toMatchObject({ downloaded: 4, faults: [], builds: [{ year: 2019, added: 4, faults: [] }] });
  expect(space.texts()).toEqual([
    '1-7-1.pdf: O lucro subiu.',
    '2-7-1.zip: A receita caiu.',
    '3-7-1.docx: A dívida venceu.',
    '4-7-1.html: A companhia aprovou a proposta número 4.',
  ]);
  expect(space.documents()[0].metadata).toMatchObject({
    company: 'ALFA ENERGIA S.A.',
    date: '2019-03-01',
    subject,
    link_download: linkOf(1),
  });
});

test('every passing fault is tried again, and never stored', async () => {
  const whole = page('O lucro subiu.');
  const { server, space, run } = await setUp(rowsOf(4), {
    2019: [status(503), ERROR_PAGE],
    1: [ERROR_PAGE, 'The service is unavailable.', '', whole.subarray(0, 300), whole],
    2: [
      (response) => response.destroy(),
      (response) => response.writeHead(200, { 'Content-Length': 900 }).write('<html>A', () => response.destroy()),
    ],
    3: [(response) => response.write('<html>A'), status(500)],
    4: [status(429, { 'Retry-After': '1' })],
  });
  expect(await run({ timeout: 2 })).toMatchObject({ downloaded: 4, faults: [] });
  expect(space.texts().map((text) => text.split(': ')[1])).toEqual([
    'O lucro subiu.',
    ...[2, 3, 4].map((n) => `A companhia aprovou a proposta número ${n}.`),
  ]);
  const [refused, again] = server.asked.slice(-2);
  expect(again.at - refused.at).toBeGreaterThan(950);
});

test('what keeps failing is reported, with exit status 1, and comes in the next run', async () => {
  const tooLarge: Reply = (response) => response.writeHead(200, { 'Content-Length': 2 ** 30 }).write('%PDF-');
  const { server, space, args } = await setUp([...rowsOf(4), 'a;broken;line'], {
    1: always(ERROR_PAGE),
    2: [status(404)],
    3: [tooLarge],
  });
  const first = await cli(...args());
  expect(first.status).toBe(1);
  for (const part of [
    'line 6: the row has 3 fields',
    `${linkOf(1)}: the server sent its error page`,
    'answered 404',
    'past the limit',
  ])
    expect(first.stderr).toContain(part);
  expect(server.numbers()).toEqual([2019, 1, 1, 1, 1, 1, 2, 3, 4]);
  expect(readdirSync(space.path('corpus-downloads/2019'))).toEqual(['.fetch', '4-7-1.html']);
  server.replies[1] = [];
  server.indexes[2019] = await indexOf(rowsOf(4));
  expect((await cli(...args())).status).toBe(0);
  expect(space.documents()).toHaveLength(4);
});

test('a server that is down is left in peace, and dead links bar nothing in the next run', async () => {
  const { server, space, run } = await setUp(
    rowsOf(12),
    Object.fromEntries(rowsOf(10).map((_, i) => [i + 1, always(status(503))])),
  );
  expect((await run()).faults.at(-1)).toMatch('2 filings went untried');
  expect(server.numbers()).toHaveLength(51);
  expect(await run()).toMatchObject({ downloaded: 2 });
  expect(space.documents()).toHaveLength(2);
});

test('a later run asks only for what is new, takes corrected rows, and needs no old file', async () => {
  const { server, space, run } = await setUp(rowsOf(2));
  await run();
  server.numbers();
  await run();
  expect(server.asked.splice(0)).toMatchObject([{ number: 2019, status: 304 }]);
  server.indexes[2019] = await indexOf([row(1, { Assunto: 'Corrigido' }), row(2), row(3)]);
  await run();
  expect(server.numbers()).toEqual([2019, 3]);
  expect(space.documents().map(({ metadata }) => metadata.subject)).toEqual(['Corrigido', 'Assunto 2', 'Assunto 3']);
  rmSync(space.path('corpus-downloads'), { recursive: true });
  await run();
  expect([server.numbers(), space.documents().length]).toEqual([[2019], 3]);
});

test('a fetch that is killed, while it downloads and while it builds, ends as an unbroken one', async () => {
  const same = always('<html><p>O mesmo texto foi entregue duas vezes.</p></html>');
  const refiling = row(9, { Assunto: 'Assunto 1', Versao: '2', Tipo_Apresentacao: 'RE - Reapresentação' });
  const { server, space, args } = await setUp([refiling, ...rowsOf(8)], { 2: same, 7: same });
  expect((await cli(...args(space.path('unbroken.db')))).stderr).toMatch(
    'has 8 documents. Filed again, and so left out of counts: 1',
  );
  const start = () => spawn(process.execPath, [MAIN, ...args()], { stdio: 'ignore' });
  const first = start();
  server.replies[5] = [(response) => response.write('<html><p>A comp', () => first.kill('SIGKILL'))];
  await once(first, 'exit');
  server.numbers();
  const second = start();
  const ended = once(second, 'exit');
  await vi.waitFor(() => expect(existsSync(space.db)).toBe(true), { timeout: 60_000, interval: 2 });
  second.kill('SIGKILL');
  await ended;
  expect((await cli(...args())).status).toBe(0);
  expect(server.numbers()).toEqual([2019, 5, 6, 7, 8, 9, 2019]);
  expect(fingerprintOf(space.db)).toBe(fingerprintOf(space.path('unbroken.db')));
});

test('a dry run counts the choice, and writes nothing', async () => {
  const beta = { Nome_Companhia: 'BANCO BÊTA S/A', CNPJ_Companhia: '02.222.222/0001-22', Codigo_CVM: '202' };
  const { server, space, run } = await setUp([
    row(1),
    row(2, { ...beta, Categoria: 'Reunião da Administração' }),
    row(3, { ...beta, Categoria: 'Estatuto Social' }),
    row(4, { Categoria: 'Assembleia', Especie: 'Mapa final de votação' }),
    row(5, { Categoria: 'Comunicado ao Mercado', Tipo: 'Apresentações a analistas' }),
  ]);
  const chosen = async (options: Partial<FetchOptions>) =>
    (await run({ ...options, dryRun: true })).rows.map(({ category }) => category);
  expect(await chosen({})).toEqual(['Fato Relevante', 'Reunião da Administração']);
  expect(await chosen({ category: ['assembleia', 'reuniao da administracao'] })).toEqual([
    'Assembleia',
    'Reunião da Administração',
  ]);
  for (const companies of ['beta', 'Banco Beta S.A.', '2222222000122', '00202'])
    expect(await chosen({ category: 'all', company: companies })).toEqual([
      'Estatuto Social',
      'Reunião da Administração',
    ]);
  await expect(chosen({ category: 'Fatos' })).rejects.toThrow(/category "Fatos".*Estatuto Social/s);
  await expect(chosen({ company: ['beta', 'ALF'] })).rejects.toThrow('matches "ALF"');
  expect([new Set(server.numbers()), readdirSync(space.path('.'))]).toEqual([new Set([2019]), []]);
});

test('this year may have no index yet, but a past one must', async () => {
  const { run } = await setUp([row(1)], { 2017: always(ERROR_PAGE) });
  expect(await run({ years: [2018, 2019, new Date().getFullYear()], dryRun: true })).toMatchObject({
    rows: [{ year: 2019 }],
    faults: [expect.stringMatching(/index of 2018 .*404/)],
    notes: [expect.stringMatching('no index of')],
  });
  await expect(run({ years: 2017 })).rejects.toThrow('index of 2017 could not be downloaded');
});

test("links and redirects are followed only to CVM's hosts", async () => {
  const other = await mirror();
  const moved = (Location: string) => status(302, { Location });
  const { run } = await setUp([row(1, { Link_Download: `${other.url}/?numProtocolo=1` }), row(2), row(3), row(4)], {
    2: [moved(`${other.url}/?numProtocolo=2`)],
    3: [moved('/?numProtocolo=33')],
    4: always(moved('/?numProtocolo=4')),
  });
  const { downloaded, faults } = await run();
  expect([downloaded, other.asked]).toEqual([1, []]);
  expect(faults.map((fault) => fault.split(': ').at(-1)).sort()).toEqual([
    'it redirects more than 5 times.',
    `it redirects to ${other.url}, which is not CVM's, and was not followed.`,
    "the link is not to a host of CVM's, and was not followed.",
  ]);
});

test("an address is CVM's only by its whole host name", () => {
  expect(addressOf('http://WWW.RAD.CVM.GOV.BR/a?b=1')?.href).toBe('https://www.rad.cvm.gov.br/a?b=1');
  expect(addressOf('https://cvm.gov.br//other.invalid/a', new URL('http://mirror.invalid/copy/'))?.host).toBe(
    'mirror.invalid',
  );
  for (const link of [
    'https://cvm.gov.br.invalid/',
    'https://cvm.gov.br@a.invalid/',
    'https://cvm.gov.br:8/',
    'ftp://cvm.gov.br/',
    'https://xcvm.gov.br/',
    '',
  ])
    expect(addressOf(link)).toBeUndefined();
});

test('requests keep their pause, which has a floor for CVM', async () => {
  const { server, run } = await setUp(rowsOf(2), { 1: [ERROR_PAGE, ERROR_PAGE] });
  await run({ pause: 0.1 });
  const gaps = server.asked.slice(1).map(({ at }, i) => at - server.asked[i].at);
  expect(Math.min(...gaps)).toBeGreaterThan(95);
  expect(gaps[2]).toBeGreaterThan(195);
  expect(() => new CvmClient({ pause: 0.1 })).toThrow('from 0.5');
});

test('years are read as people write them', () => {
  expect(yearsOf(['2019, 2009..2010', '2010-2011', 2015])).toEqual([2009, 2010, 2011, 2015, 2019]);
  for (const years of ['19', '2002', '2019..2018', '3025', '']) expect(() => yearsOf(years)).toThrow('is not a year');
});
