import { withGaps } from '../commands/periods.ts';
import { CHART_FORMATS, CHART_TYPES, type ChartFormat, renderChart } from '../io/chart-writer.ts';
import { columnsOf, formatTable, TABLE_FORMATS, TABLE_TYPES, type TableFormat } from '../io/table-writer.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import type { Locale } from '../messages/wording.ts';
import { chart } from './corpus.ts';
import { type AnyResult, loadCommand, nameOf } from './registry.ts';

export const RESULT_FORMATS = ['json', 'html', ...TABLE_FORMATS, ...CHART_FORMATS] as const;
export type ResultFormat = (typeof RESULT_FORMATS)[number];

export const RESULT_TYPES: Record<ResultFormat, string> = {
  json: 'application/json',
  html: 'text/html; charset=utf-8',
  ...TABLE_TYPES,
  ...CHART_TYPES,
};

const ROWS_AT_A_TIME = 100;
const FORESEEN_BYTES = 2 ** 29;

/** The rows are written a few at a time, since millions of them would not fit one string. */
function jsonOf({ rows, ...rest }: AnyResult): Uint8Array {
  let [bytes, length] = [Buffer.alloc(0), 0];
  /** `times` more such texts are expected. Memory that is never written costs nothing. */
  const write = (text: string, times = 0): void => {
    const size = Buffer.byteLength(text);
    if (length + size > bytes.length) {
      const written = bytes.subarray(0, length);
      bytes = Buffer.alloc(2 * length + size + Math.min(2 * times * size, FORESEEN_BYTES));
      bytes.set(written);
    }
    length += bytes.write(text, length);
  };
  write('{"rows":[');
  for (let from = 0; from < rows.length; from += ROWS_AT_A_TIME) {
    const page = JSON.stringify(rows.slice(from, from + ROWS_AT_A_TIME)).slice(1, -1);
    write(from > 0 ? `,${page}` : page, Math.ceil((rows.length - from) / ROWS_AT_A_TIME));
  }
  write(`],${JSON.stringify(rest).slice(1)}\n`);
  return bytes.subarray(0, length);
}

/** A result with its rows sorted by a column, which may end in `:desc`. Empty cells come last. */
export function inOrder<Sorted extends AnyResult>(result: Sorted, order?: string): Sorted {
  if (order === undefined || result.rows.length === 0) return result;
  const [column, way] = [order.replace(/:(asc|desc)$/i, ''), /:desc$/i.test(order) ? -1 : 1];
  const columns = columnsOf(result.rows);
  if (!columns.includes(column)) throw new UserError(messages.noOrderColumn({ column, columns }));
  const { compare } = new Intl.Collator('pt', { numeric: true });
  const rows = (result.rows as Record<string, unknown>[]).toSorted(({ [column]: a = null }, { [column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return way * (typeof a === 'number' ? a - Number(b) : compare(String(a), String(b)));
  });
  return { ...result, rows };
}

/**
 * A result as a file's bytes: whole as JSON, its rows as a table, its chart, or its report.
 *
 * @example await writeFile('keywords.xlsx', await formatResult(await corpus.keywords(), 'xlsx'));
 */
export async function formatResult(
  result: AnyResult,
  format: ResultFormat,
  locale: Locale = 'en',
): Promise<Uint8Array> {
  if (format === 'json') return jsonOf(result);
  if (CHART_FORMATS.includes(format as ChartFormat))
    return renderChart(await chart(result, locale), format as ChartFormat);
  const { summary, method } = result;
  const command = await loadCommand(nameOf(result), method.options);
  if (format === 'html') {
    if (!command.report) throw new UserError(messages.noReport({ command: nameOf(result) }));
    return Buffer.from(command.report(result as never, locale));
  }
  const given = result.rows as Record<string, unknown>[];
  const rows = command.series ? withGaps(given, (summary as { per: string }).per, command.series) : given;
  const declared = Object.keys(command.columns);
  return formatTable({ columns: columnsOf(rows, declared), rows, notes: { summary, method } }, format as TableFormat);
}
