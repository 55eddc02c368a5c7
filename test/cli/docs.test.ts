// The docs are checked against the product. `npx vitest run test/cli/docs -u` writes the generated parts again.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ANALYSIS_NAMES, isAnalysis, loadAnalysis } from '../../src/analyses/registry.ts';
import { createProgram } from '../../src/cli/program.ts';
import { openCorpus } from '../../src/index.ts';
import { packagePath } from '../../src/package.ts';
import { commandIn, SAMPLE } from '../support/cli.ts';
import { scratch } from '../support/random-corpus.ts';

const folder = scratch()('docs');
const cvmcorpus = commandIn(folder);
const page = (name) => readFileSync(packagePath(`docs/${name}.md`), 'utf8');
beforeAll(() => expect(cvmcorpus(...SAMPLE).status).toBe(0));

function transcript(line) {
  const { status, stdout, stderr } = cvmcorpus(
    ...line
      .match(/'[^']*'|\S+/g)
      .slice(2)
      .map((word) => word.replace(/^'|'$/g, '')),
  );
  expect(status, `${line}\n${stderr}`).toBe(0);
  return `${line}\n${stdout}`;
}

test.each(['analyses', 'saved-queries'])('the examples of %s.md show what the commands print', async (name) => {
  const text = page(name).replace(
    /```console\n(.*?)```/gs,
    (_, block) =>
      `\`\`\`console\n${block
        .match(/^\$ .*/gm)
        .map(transcript)
        .join('\n')}\`\`\``,
  );
  await expect(text).toMatchFileSnapshot(packagePath(`docs/${name}.md`));
});

test('every analysis has an example', () => {
  const examples = readdirSync(packagePath('docs'))
    .filter((name) => name.endsWith('.md') && name !== 'reference.md')
    .map((name) => page(name.slice(0, -3)))
    .join('');
  expect(ANALYSIS_NAMES.filter((name) => !examples.includes(`cvmcorpus ${name} `))).toEqual([]);
});

test('every query and filter of queries.md finds something in the sample', async () => {
  const corpus = openCorpus(join(folder, 'sample.db'));
  const [queries, filters] = page('queries')
    .split('## Filters')
    .map((part) => Array.from(part.matchAll(/^\| `(.+?)` \|/gm), ([, cell]) => cell.replaceAll('\\|', '|')));
  expect(queries.length).toBeGreaterThan(15);
  for (const query of queries) expect((await corpus.search({ query })).summary.hits, query).toBeGreaterThan(0);
  for (const where of filters.slice(1)) expect((await corpus.info({ where })).summary.tokens, where).toBeGreaterThan(0);
  corpus.close();
});

test('the examples of library.md and saved-queries.md run', () => {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packagePath('.'), join(folder, 'node_modules/cvmcorpus'), 'junction');
  writeFileSync(join(folder, 'example.mjs'), /```js\n(.*?)```/s.exec(page('library'))[1]);
  expect(execFileSync(process.execPath, ['example.mjs'], { cwd: folder, encoding: 'utf8' })).toMatch(
    /^\S+ [0-9a-f]{32}\n$/,
  );
  expect(readFileSync(join(folder, 'collocates.png')).subarray(1, 4).toString()).toBe('PNG');
  writeFileSync(join(folder, 'mine.ini'), /```ini\n(.*?)```/s.exec(page('saved-queries'))[1]);
  expect(
    JSON.parse(cvmcorpus('run', 'mine.ini', '--db', 'sample.db', '--format', 'json').stdout).sections[0].result.method
      .options,
  ).toMatchObject({ minFreq: 3 });
});

test('reference.md is what the commands declare', async () => {
  const program = await createProgram();
  const helper = program.createHelp();
  const cell = (text) => text.replaceAll('|', '\\|').replace(/(?<!`)([*<])/g, '\\$1');
  const table = (header, rows) =>
    rows.length > 0
      ? `\n| ${header} | Meaning |\n| --- | --- |\n${rows.map(([name, text]) => `| \`${name}\` | ${cell(text)} |\n`).join('')}`
      : '';
  const commands = (parent) =>
    parent.commands.flatMap((command) => (command.commands.length > 0 ? commands(command) : [command]));
  const described = (command) => command.options.map((option) => [option.flags, helper.optionDescription(option)]);
  const analyses = program.commands.filter((command) => isAnalysis(command.name()));
  const common = described(analyses.find((command) => command.name() === 'freq')).filter(([flags]) =>
    /^--(db|where|language|distinct|format|out|chart)/.test(flags),
  );
  let text =
    '# Reference\n\nThis page is made from the commands. In the library and in URLs, options are in camelCase.\n';
  text += `\n## Options that analyses share\n\nEach analysis names those of them that it lacks.\n${table('Option', common)}`;
  for (const command of commands(program)) {
    expect(command.description(), command.name()).not.toBe('');
    const analysis = analyses.includes(command) && (await loadAnalysis(command.name()));
    const own = described(command).filter((option) => !analysis || !common.some((one) => one.join() === option.join()));
    const lacking = analysis
      ? common
          .filter(([flags]) => !described(command).some(([has]) => has.replace('no-', '') === flags))
          .map(([flags]) => `\`${flags.split(' ')[0]}\``)
      : [];
    const about = command.description().replace(/^./, (letter) => letter.toUpperCase());
    text += `\n## ${helper.commandUsage(command).replace(/^cvmcorpus | [[<].*/g, '')}\n\n    ${helper.commandUsage(command)}\n\n${about}.${lacking.length > 0 ? ` It has no ${lacking.join(', ')}.` : ''}\n`;
    text += table('Option', [
      ...command.registeredArguments.map((argument) => [argument.name(), argument.description]),
      ...own,
    ]);
    if (analysis) text += table('Column', Object.entries(analysis.columns));
  }
  await expect(text).toMatchFileSnapshot(packagePath('docs/reference.md'));
});

test('every link between pages leads to a file', () => {
  const pages = [
    'README.md',
    'ARCHITECTURE.md',
    ...readdirSync(packagePath('docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const broken = pages.flatMap((name) =>
    Array.from(
      readFileSync(packagePath(name), 'utf8')
        .replace(/```.*?```|`.*?`/gs, '')
        .matchAll(/\]\((?!https?:)([^)#\s]+)/g),
      ([, link]) => join(dirname(name), link),
    ).filter((link) => !existsSync(packagePath(link.replaceAll('\\', '/')))),
  );
  expect(broken).toEqual([]);
});
