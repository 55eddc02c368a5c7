import stringWidth from 'string-width';
import type { Result } from '../analyses/frame/analysis.ts';
import { flatten } from '../export/table.ts';

/** Keys of a summary that `remarksOf` puts into words. */
const REMARKS = /^(hidden\..*|unmatchedFilters|repeatedSentences|suggestions|plan|rows)$/;

const HIDDEN_BY: Record<string, string> = {
  upos: 'of other parts of speech',
  punctuation: 'of punctuation',
  stoplist: 'on the stop list',
  minFreq: 'under --min-freq',
  minLl: 'under --min-ll',
  minNpmi: 'under --min-npmi',
  numbers: 'of numbers',
  direction: 'that lean the other way',
};

export function formatValue(value: unknown): string {
  if (typeof value === 'number' && !Number.isInteger(value))
    return value.toFixed(Math.abs(value) >= 100 ? 1 : Math.abs(value) >= 10 ? 2 : 3);
  // A document must not be able to send escape codes to the terminal.
  return (Array.isArray(value) ? value.map(formatValue).join(', ') : String(value ?? '')).replace(/\p{Cc}/gu, ' ');
}

/** Aligned columns. Numbers, and the text before a hit, stand to the right. */
export function terminalTable(rows: object[], columns: string[]): string {
  const records = rows as Record<string, unknown>[];
  const toRight = columns.map(
    (column) => column === 'before' || records.some((row) => typeof row[column] === 'number'),
  );
  const lines = [columns.map(formatValue), ...records.map((row) => columns.map((column) => formatValue(row[column])))];
  const widthOf = (text: string): number => (/^[ -\u02ff]*$/.test(text) ? text.length : stringWidth(text));
  const widths = columns.map((_, i) => lines.reduce((widest, cells) => Math.max(widest, widthOf(cells[i])), 0));
  const pad = (cell: string, i: number): string => {
    const space = ' '.repeat(widths[i] - widthOf(cell));
    return toRight[i] ? space + cell : cell + space;
  };
  return lines.map((cells) => `${cells.map(pad).join('  ').trimEnd()}\n`).join('');
}

/** The summary's plain values, a line each. */
export function terminalSummary(summary: object): string {
  const pairs = flatten(summary).filter(
    ([key, value]) => !REMARKS.test(key) && !(Array.isArray(value) && typeof value[0] !== 'string'),
  );
  const width = Math.max(0, ...pairs.map(([key]) => key.length));
  return pairs.map(([key, value]) => `${key.padEnd(width)}  ${formatValue(value ?? 'none')}\n`).join('');
}

/** What the user should know beside the rows, a sentence each. */
export function remarksOf({ rows, summary, method }: Result): string[] {
  const remarks: string[] = [];
  if (summary.plan) remarks.push(['Plan:', ...summary.plan].join('\n  '));
  for (const filter of summary.unmatchedFilters ?? [])
    remarks.push(`No document matches "${filter}". "cvmcorpus fields" lists the values.`);
  if (method.subcorpus.tokens === 0)
    remarks.push(`The subcorpus has no tokens in the language "${method.subcorpus.language}".`);
  else if (summary.hits === 0)
    remarks.push(`No hits.${summary.suggestions?.length ? ` Did you mean: ${summary.suggestions.join(' | ')}` : ''}`);
  if (summary.repeatedSentences) remarks.push(`Set aside ${summary.repeatedSentences} repeated sentences.`);
  const hidden = Object.entries((summary.hidden ?? {}) as Record<string, number>).filter(([, count]) => count > 0);
  if (hidden.length > 0)
    remarks.push(
      `Rows hidden: ${hidden.map(([reason, count]) => `${count} ${HIDDEN_BY[reason] ?? reason}`).join(', ')}.`,
    );
  if (typeof summary.rows === 'number' && summary.rows > rows.length)
    remarks.push(`Showing ${rows.length} of ${summary.rows} rows. --limit 0 shows all.`);
  return remarks.map((remark) => remark.replace(/[^\P{Cc}\n]/gu, ' '));
}
