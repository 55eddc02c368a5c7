/** Keeps one answer from taking the server's memory. A result is held whole, so one that is too large is refused. */

import { getHeapStatistics } from 'node:v8';
import type { Command, Result } from '../commands/command.ts';
import { MB } from '../io/limits.ts';
import type { ResultFormat } from '../library/output.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';

/** Rows times columns, where each token of a line's context counts as a column. A workbook costs more to write. */
const MAX_CELLS = { usual: 4_000_000, xlsx: 2_000_000 };
const MAX_MEGABYTES = 300;
/** A text is held about this many times over on its way out. */
const COPIES = 5;
/** Up to this limit the rows weigh little, and the memory that an analysis takes is its own work. */
const FEW_ROWS = 1000;

type Options = { limit?: number; context?: number };
/** `check` is called between the steps of the analysis, and throws to stop it. */
type Run = (options: Options, check: () => void) => Promise<Result>;

const tooLarge = (): UserError => new UserError(messages.answerTooLarge({ megabytes: MAX_MEGABYTES }));

function charactersIn({ rows }: Result): number {
  let characters = 0;
  for (const row of rows)
    for (const column in row) {
      const value = (row as Record<string, unknown>)[column];
      if (typeof value === 'string') characters += value.length;
    }
  return characters;
}

/** For what no limit foresees, such as hits that are pages long, or a list for each of many groups. */
function heapCheck(): () => void {
  let least = Infinity;
  return () => {
    const used = getHeapStatistics().used_heap_size;
    least = Math.min(least, used);
    if (used - least > MAX_MEGABYTES * MB) throw tooLarge();
  };
}

/** Runs an analysis for at most one row more than an answer may have, and refuses it if that row comes. */
export async function withinSize(command: Command, options: Options, format: ResultFormat, run: Run): Promise<Result> {
  const { limit, context = 0 } = options;
  const cells = MAX_CELLS[format === 'xlsx' ? 'xlsx' : 'usual'];
  const most = Math.floor(cells / (Object.keys(command.columns).length + context));
  const isCut = limit === 0 || Number(limit) > most;
  const check = limit && limit <= FEW_ROWS ? () => {} : heapCheck();
  const result = await run(isCut ? { ...options, limit: most + 1 } : options, check);
  if (result.rows.length > most) throw new UserError(messages.answerTooLong({ most }));
  if (COPIES * charactersIn(result) > MAX_MEGABYTES * MB) throw tooLarge();
  if (isCut) result.method.options.limit = limit;
  return result;
}
