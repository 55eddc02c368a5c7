/** Gives a command of the command line the arguments, options and action of its declaration. */

import { extname } from 'node:path';
import { Argument, type Command, Option } from 'commander';
import type { Command as Declaration, Result } from '../commands/command.ts';
import { fromText, kebabCase, type Parameter, parametersOf } from '../commands/parameters.ts';
import { remarksOf } from '../commands/remarks.ts';
import type { ChartFormat } from '../io/chart-writer.ts';
import { openCorpus } from '../library/corpus.ts';
import { formatResult, inOrder } from '../library/output.ts';
import { type AnyResult, type CommandName, isAnalysis, loadCommand } from '../library/registry.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import type { Wording } from '../messages/wording.ts';
import { inLocale, locale, say } from './locale.ts';
import { addOutputOptions, emit, FORMATS, formatOf, type OutputFormat, type OutputOptions } from './output.ts';

const CHART_ENDINGS: Record<string, ChartFormat> = { '.svg': 'svg', '.png': 'png', '.json': 'vega-lite' };

interface Typed extends OutputOptions, Record<string, unknown> {
  chart?: string;
  order?: string;
}

export async function configure(command: Command, name: CommandName): Promise<void> {
  const declaration = await loadCommand(name);
  const parameters = parametersOf(declaration.options);
  const readsFile = declaration.reads === 'file';
  const operand = parameters.find(
    (parameter) => parameter.name === (declaration.operand ?? (readsFile ? 'file' : 'query')),
  );
  command.description(phrase(declaration.about));
  if (operand) {
    const shown = readsFile ? 'file' : `${operand.name}...`;
    command.addArgument(new Argument(operand.required ? `<${shown}>` : `[${shown}]`, phrase(operand.about)));
  }
  if (!readsFile) command.requiredOption('--db <file>', inLocale('the corpus', 'o corpus'));
  for (const parameter of parameters)
    if (parameter !== operand) command.addOption(optionOf(parameter).makeOptionMandatory(parameter.required));
  const ofLines = declaration.lines && (await loadCommand(name, { lines: [] }));
  for (const parameter of ofLines ? parametersOf(ofLines.options) : []) {
    const isShown = parameter.name === 'lines' || (parameter.name === 'figure' && parameter.enum?.length !== 1);
    if (!(parameter.name in declaration.options.shape)) command.addOption(optionOf(parameter).hideHelp(!isShown));
  }
  if (isAnalysis(name))
    command.option(
      '--order <column>',
      inLocale(
        'sort the rows that --limit leaves by a column; add :desc to reverse',
        'ordenar por uma coluna as linhas que --limit deixa; acrescente :desc para inverter',
      ),
    );
  const formats: (OutputFormat | 'html')[] = declaration.report ? [...FORMATS, 'html'] : FORMATS;
  addOutputOptions(command, formats);
  if (declaration.chart)
    command.option(
      '--chart <file>',
      inLocale(
        'also draw the chart, as .svg, .png or a Vega-Lite .json',
        'desenhar também o gráfico, em .svg, .png ou .json do Vega-Lite',
      ),
    );
  if (declaration.example !== undefined)
    command.addHelpText('after', `\n${inLocale('Example:', 'Exemplo:')}\n  ${exampleOf(name, declaration.example)}`);
  command.action(async () => {
    const { chart, format, order, out, ...options } = command.opts<Typed>();
    // The words of an unquoted phrase arrive apart. Where several queries are compared, each argument is one.
    if (operand && command.args.length > 0)
      options[operand.name] = operand.type === 'array' ? command.args : command.args.join(' ');
    const chartFormat = chart === undefined ? undefined : chartFormatOf(chart);
    const chosen = formatOf({ format, out }, formats);
    const used = await loadCommand(name, options);
    if (chartFormat && !used.chart) throw new UserError(messages.noChart({ command: `${name} --lines` }));
    // A spreadsheet that stopped at the screen's 50 rows would pass for the whole list.
    if (out && chosen !== 'table' && chosen !== 'json' && 'limit' in used.options.shape) options.limit ??= 0;
    const result = await run(name, options);
    await printResult(inOrder(result, order) as Result, used, chosen, out);
    if (chartFormat) await emit(await formatResult(result, chartFormat, locale), chart);
  });
}

export const exampleOf = (name: string, example: string): string => `cvmcorpus ${name} ${example} --db filings.db`;

async function run(name: CommandName, given: Record<string, unknown>): Promise<AnyResult> {
  if (!isAnalysis(name)) {
    const { runLocal } = await import('../library/local.ts');
    return runLocal(name, given, {
      notify: (notice) => console.error(say(notice)),
    });
  }
  const { db, ...options } = given;
  const corpus = openCorpus(String(db));
  return corpus.run(name, options).finally(corpus.close);
}

function chartFormatOf(path: string): ChartFormat {
  const format = CHART_ENDINGS[extname(path).toLowerCase()];
  if (!format) throw new UserError(messages.notChartName({ path }));
  return format;
}

/** Declarations describe in sentences, and the help in phrases. */
const phrase = (about: Wording): string =>
  say(about).replace(/^\p{Lu}(?!\p{L}*\p{Lu})/u, (letter) => letter.toLowerCase());

/** The default is only shown: the schema fills it in. */
function optionOf(parameter: Parameter): Option {
  const { name, type, title, preset } = parameter;
  const description = phrase(parameter.about);
  const flag = kebabCase(name);
  if (type === 'boolean')
    return parameter.default
      ? new Option(`--no-${flag}`, `${inLocale('do not', 'não')} ${description}`)
      : new Option(`--${flag}`, description);
  const value = title ?? (parameter.enum ? 'name' : 'n');
  const notes = [
    parameter.enum?.join(', '),
    type === 'array' || parameter.repeatable
      ? inLocale('repeatable', 'repetível')
      : parameter.default !== undefined && `${inLocale('default', 'padrão')}: ${parameter.default}`,
  ].filter(Boolean);
  return new Option(
    `--${flag} ${preset ? `[${value}]` : `<${value}>`}`,
    notes.length > 0 ? `${description} (${notes.join('; ')})` : description,
  )
    .preset(preset)
    .argParser((text: string, before: unknown) =>
      fromText(parameter, [...(Array.isArray(before) ? before : []), text]),
    );
}

/** The result goes to `out` or the standard output, and the remarks on it to the standard error. */
async function printResult(
  result: Result,
  declaration: Declaration,
  format: OutputFormat | 'html',
  out?: string,
): Promise<void> {
  // JSON already holds the remarks.
  if (format === 'json') return emit(await formatResult(result, format), out);
  const { terminalResult } = await import('./terminal.ts');
  await emit(
    format === 'table'
      ? terminalResult(result, declaration.brief?.(result.method.options))
      : await formatResult(result, format, locale),
    out,
  );
  for (const remark of remarksOf(result, locale)) console.error(remark);
}
