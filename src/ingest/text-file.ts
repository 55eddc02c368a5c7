import { readFile, stat } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { UserError } from '../errors.ts';
import { MAX_FILE_BYTES, MB } from './limits.ts';

/** What Portuguese is saved in. With every encoding to choose from, short files are guessed wrongly. */
const ENCODINGS = ['utf-8', 'cp1252', 'utf-16'];

/** The encoding of `bytes`, by a name that iconv-lite knows. */
export function encodingOf(bytes: Uint8Array): string {
  // The library takes text with a few control characters for binary data, or for UTF-16.
  const printable = new Uint8Array(bytes);
  for (let at = 0; at < printable.length; at++) if (printable[at] < 32) printable[at] = 32;
  const { encoding } = chardet.detect(printable, { includeEncodings: ENCODINGS, maxBytes: printable.length + 1 });
  return encoding?.toLowerCase() === 'utf-16' && bytes[0] === 0xfe ? 'utf-16be' : (encoding ?? 'utf-8');
}

/** Text with no byte-order mark, and with `\n` for every line break. Given the file's `label`, it refuses mixed encodings. */
export function decodeText(bytes: Uint8Array, label?: string): string {
  const encoding = encodingOf(bytes);
  const text = iconv.decode(bytes, encoding).replace(/\r\n?/g, '\n');
  // One stray byte makes UTF-8 pass for Windows-1252, and then every accent in it is garbled.
  if (label && /1252/.test(encoding) && text.split(/Ã[§£©¡³ª]/).length > text.split(/[çãéáóê]/).length + 2) {
    const line = iconv.decode(bytes, 'utf-8').split('\ufffd', 1)[0].split('\n').length;
    throw new UserError(`${label} is UTF-8 but for a byte on line ${line}. Mend that line, and save it as UTF-8.`);
  }
  return text;
}

/**
 * A user's text file, in UTF-8, UTF-16 or Windows-1252.
 *
 * @example (await readText('stop.txt')).split('\n')
 */
export async function readText(path: string): Promise<string> {
  return decodeText(await readBytes(path), path);
}

/** A user's file, whole. One that is missing, unreadable or past the size limit is a `UserError`. */
export async function readBytes(path: string): Promise<Buffer> {
  try {
    checkSize(path, (await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    throw explainFileError(error, path);
  }
}

export function checkSize(file: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) {
    throw new UserError(`${file} has ${Math.ceil(bytes / MB)} MB, and the limit is ${MAX_FILE_BYTES / MB}. Split it.`);
  }
}

const REMEDIES: Record<string, string> = {
  ENOENT: 'does not exist. Check the name.',
  ENOTDIR: 'does not exist. Check the name.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'may not be read. Check its permissions.',
  EPERM: 'may not be read. Check its permissions.',
  EBUSY: 'is locked by another program. Close it there.',
  ELOOP: 'is a link that leads back to itself. Remove it.',
};

/** Turns the file system's faults that a user can mend into a message. Any other error is returned as it is. */
export function explainFileError(error: unknown, path: string): unknown {
  const remedy = REMEDIES[(error as NodeJS.ErrnoException).code ?? ''];
  return remedy ? new UserError(`${path} ${remedy}`, { cause: error }) : error;
}
