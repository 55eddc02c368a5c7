import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../errors.ts';
import { TABLE_FORMATS, type TableFormat } from '../export/table.ts';
import { isDatabase } from '../store/schema.ts';

export type OutputFormat = 'table' | 'json' | TableFormat;

export interface OutputOptions {
  format?: OutputFormat;
  out?: string;
}

const FORMATS = ['table', 'json', ...TABLE_FORMATS];

export function addOutputOptions(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--format <format>',
        'the default follows the ending of --out, or is table; csv-br suits a Brazilian Excel',
      ).choices(FORMATS),
    )
    .option('--out <file>', 'write the result here instead of to the standard output');
}

export function formatOf({ format, out }: OutputOptions): OutputFormat {
  const ending = extname(out ?? '')
    .slice(1)
    .toLowerCase();
  const chosen = format ?? (FORMATS.includes(ending) ? (ending as OutputFormat) : 'table');
  if (chosen === 'xlsx' && !out && process.stdout.isTTY)
    throw new UserError('A workbook cannot be shown in a terminal. Add --out FILE.xlsx.');
  return chosen;
}

/** Writes to a file, or with none to the standard output. A slip of the hand must not overwrite a corpus. */
export function emit(data: string | Uint8Array, path?: string): void {
  if (path === undefined) {
    process.stdout.write(data);
    return;
  }
  if (existsSync(path) && isDatabase(path))
    throw new UserError(`${path} is a database, and was left untouched. Name another file for the output.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
  } catch (error) {
    throw new UserError(
      `${path} could not be written (${(error as NodeJS.ErrnoException).code}). Check the name, and close any program that has it open.`,
    );
  }
}
