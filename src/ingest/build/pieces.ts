import { readFileSync } from 'node:fs';
import { type Archive, type Member, openArchive } from '../../io/archive.ts';
import { MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MB } from '../../io/limits.ts';
import { checkSize } from '../../io/text-file.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import type { Note } from '../metadata/fields.ts';
import { type DocumentFormat, formatOf, HEAD_BYTES, officeFormat } from '../readers/formats.ts';
import { joinRuns } from '../readers/raised.ts';
import type { TurnColumns } from '../structures/turn-table.ts';
import { conlluPieces, verticalPieces } from './annotated-pieces.ts';
import { corpusPieces, isDatabase, type StoredPiece } from './corpus-pieces.ts';
import { type InputFile, isClutter, isDescription } from './inputs.ts';
import { digestOf, type Piece } from './piece.ts';
import { csvRows, jsonlPieces, MAX_TITLES, rowPieces, textColumnOf } from './record-pieces.ts';

/** A file holds documents to be read, or those of a corpus, or, as an archive, more files. */
export type Contents =
  | { pieces: AsyncIterable<Piece> | Piece[] }
  | { stored: AsyncIterable<StoredPiece> }
  | { files: InputFile[]; close(): void };

export interface OpenOptions {
  textColumn?: string;
  /** If each row of a table is a turn. */
  turns?: TurnColumns;
  /** How many archives the file lies in. */
  depth: number;
  note: Note;
}

/** Opens a file of any format. A fault in it is thrown, now or while its pieces are taken. */
export async function openInput(file: InputFile, options: OpenOptions): Promise<Contents> {
  const { textColumn, turns, note } = options;
  if (file.size === 0) {
    // The CoNLL-U specification allows it.
    if (!/\.conllu$/i.test(file.name)) throw new UserError(messages.fileHasNoBytes({ file: file.label }));
    note(messages.conlluFileEmpty());
    return { pieces: [] };
  }
  const start = await readStart(file, file.size <= MB ? file.size : HEAD_BYTES);
  const head = start.subarray(0, HEAD_BYTES);
  const whole = async (): Promise<Buffer> => {
    checkSize(file.label, file.size);
    return start.length >= file.size ? start : readStart(file, file.size);
  };
  if (isDatabase(head)) return { stored: corpusPieces(file) };
  const format = await formatOf(head, file.name, file.label);
  if (format === 'conllu') return { pieces: conlluPieces(file, head, note) };
  if (format === 'vertical') return { pieces: verticalPieces(file, head, note) };
  if (format === 'csv') return { pieces: rowPieces(file, () => csvRows(file, head), textColumn, note, turns) };
  if (format === 'jsonl') return { pieces: jsonlPieces(file, head, textColumn, note, turns) };
  if (format !== 'zip') return single(file, format, await whole());
  const archive = await openArchive(file.path ?? (await whole()), file.label);
  const office = await closingOnFault(archive, () => officeFormat(archive.members, file.label));
  if (!office) {
    return { files: await closingOnFault(archive, () => membersOf(file, archive, options)), close: archive.close };
  }
  archive.close();
  const bytes = await whole();
  if (office === 'workbook' && (textColumn !== undefined || turns)) {
    const { readWorkbook } = await import('../../io/office/workbook-reader.ts');
    const sheets = await readWorkbook(bytes, file.label, { joinRuns });
    const rows = sheets.find((sheet) =>
      sheet.slice(0, MAX_TITLES).some(({ cells }) => textColumnOf(cells, textColumn) >= 0),
    );
    if (rows) return { pieces: rowPieces(file, () => rows, textColumn, note, turns) };
  }
  return single(file, office, bytes);
}

async function closingOnFault<T>(archive: Archive, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    archive.close();
    throw error;
  }
}

function single({ name, label }: InputFile, format: DocumentFormat, bytes: Buffer): Contents {
  return { pieces: [{ name, key: digestOf(bytes), metadata: {}, content: { format, label, bytes } }] };
}

async function readStart(file: InputFile, length: number): Promise<Buffer> {
  // A stream costs a small file more than its words do.
  if (file.path !== undefined && file.size <= MB) return readFileSync(file.path);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of await file.open()) {
    chunks.push(chunk);
    size += chunk.length;
    // Reading to the end lets an archive check the member's size.
    if (size >= length && (length < file.size || size > MAX_FILE_BYTES)) break;
  }
  return Buffer.concat(chunks);
}

function membersOf(file: InputFile, { members }: Archive, { depth, note }: OpenOptions): InputFile[] {
  if (depth >= MAX_ARCHIVE_DEPTH) {
    throw new UserError(messages.archiveTooDeep({ file: file.label, limit: MAX_ARCHIVE_DEPTH }));
  }
  // CVM wraps some filings in a zip: the `.ipe` member is the document, and the XML beside it is its delivery form.
  const wrapped = members.some(({ name }) => /\.ipe$/i.test(name));
  const documents = members.filter(({ name }) => {
    if (isDescription(name) && !name.endsWith('.json')) note(messages.archiveMemberDescribes({ file: name }));
    return !isClutter(name) && !isDescription(name) && !(wrapped && /\.xml$/i.test(name));
  });
  if (documents.length === 0) throw new UserError(messages.archiveHasNoDocuments({ file: file.label }));
  return documents.map((member) => memberFile(file, member, wrapped && documents.length === 1));
}

function memberFile(archive: InputFile, { name, size, encrypted, open }: Member, alone: boolean): InputFile {
  const label = `${archive.label}/${name}`;
  return {
    name: alone ? archive.name : `${archive.name}/${name}`,
    label,
    location: alone ? `${archive.location}/` : `${archive.location}/${name}`,
    size,
    stamp: archive.stamp,
    metadata: archive.metadata,
    open: encrypted ? () => Promise.reject(new UserError(messages.archiveMemberLocked({ file: label }))) : open,
  };
}
