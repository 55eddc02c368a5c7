/** Changes to a corpus that need no rebuild. Each is one transaction. */

import { statSync } from 'node:fs';
import { storeIndexes } from '../indexes/store-indexes.ts';
import { storePrecounts } from '../indexes/store-precounts.ts';
import { linkTranslations } from '../ingest/alignment/align-corpus.ts';
import { Description } from '../ingest/metadata/corrections.ts';
import { fieldNames, spellValues } from '../ingest/metadata/fields.ts';
import { readMetadataTable } from '../ingest/metadata/metadata-table.ts';
import { markRefilings } from '../ingest/metadata/refilings.ts';
import { applyRegister, Register, readCompanyRows } from '../ingest/metadata/register.ts';
import { RowMatcher } from '../ingest/metadata/row-matcher.ts';
import { DocumentNames } from '../ingest/reconcile/names.ts';
import { UserError } from '../messages/errors.ts';
import { type Message, messages } from '../messages/messages.ts';
import type { Wording } from '../messages/wording.ts';
import { type Filter, parseFilters } from '../search/subcorpus/filter.ts';
import { savedFilters, selectDocuments, selectSubcorpus } from '../search/subcorpus/select.ts';
import { spanFieldOf } from '../search/subcorpus/span-fields.ts';
import type { Metadata } from '../store/batch.ts';
import { reading } from '../store/store.ts';
import { CorpusWriter } from '../store/writer.ts';

export interface RemoveOptions {
  db: string;
  /** Filters that choose the documents. There must be one at least, unless `all` is given. */
  where?: string[];
  /** In place of filters, the exact name of one document. */
  document?: string;
  /** Allow every document to be removed. */
  all?: boolean;
  /** Only say which would be removed. */
  dryRun?: boolean;
}

/**
 * Removes whole documents, and returns their names. An earlier filing that one of them had replaced counts again.
 *
 * @example removeDocuments({ db: 'filings.db', where: ['company=Alfa', 'year=2019'] })
 */
export function removeDocuments({ db, where = [], document, all, dryRun }: RemoveOptions): string[] {
  if (where.length === 0 && document === undefined && !all) throw new UserError(messages.removalNeedsFilter());
  return editing(db, (writer) => {
    const every = writer.documents.columnLists('name').ids;
    const ids = document !== undefined ? named(writer, document) : where.length > 0 ? chosen(db, where) : every;
    if (ids.length === every.length && !all && !dryRun) {
      throw new UserError(messages.removalOfEverything({ db, where, count: ids.length }));
    }
    const names = ids.flatMap((id) => writer.documents.get(id)?.name ?? []);
    if (!dryRun) writer.remove(ids);
    return names;
  });
}

export interface CorrectionOptions {
  db: string;
  /** The path of a metadata table, whose empty cells change nothing, or of CVM's register of companies or their tickers. */
  table?: string;
  /** Values by field, for the documents that `where` chooses. An empty value removes its field. */
  set?: Record<string, string>;
  where?: string[];
  /** In place of filters, the exact name of one document. */
  document?: string;
}

export interface CorrectionReport {
  /** Documents that a row or the filters chose, and those of them whose metadata changed. */
  matched: number;
  changed: number;
  rowsWithoutDocument: string[];
  notes: string[];
  /** Those two lists, with their codes and in both languages. */
  details: Record<'rowsWithoutDocument' | 'notes', Message[]>;
}

/**
 * Corrects metadata, either from a table or with `set` and `where`. Other fields stay as they are.
 * A later build leaves a correction alone for as long as its input gives the value that was corrected.
 *
 * @example await correctMetadata({ db: 'filings.db', set: { company: 'Alfa S.A.' }, where: ['company=ALFA SA'] })
 */
export async function correctMetadata({
  db,
  table,
  set = {},
  where = [],
  document,
}: CorrectionOptions): Promise<CorrectionReport> {
  const hasValues = Object.keys(set).length > 0;
  if (table === undefined ? !hasValues : hasValues || where.length > 0) {
    throw new UserError(messages.correctionUnclear());
  }
  const companies = table === undefined ? undefined : await readCompanyRows(table);
  if (companies) {
    const { notes, ...counts } = editing(db, ({ documents }) =>
      applyRegister(documents, new Register().add(companies)),
    );
    const details = { rowsWithoutDocument: [], notes };
    return { ...counts, rowsWithoutDocument: [], notes: notes.map(({ en }) => en), details };
  }
  const read = table === undefined ? undefined : await readMetadataTable(table);
  const notes = read?.notes ?? [];
  const values = spellSetValues(set, (note) => notes.push(note));
  return editing(db, (writer) => {
    const { documents } = writer;
    const matcher = read && new RowMatcher(read, documents.all());
    const rows = matcher?.match(documents.all());
    const corrections = rows
      ? [...rows].map(([{ id }, { metadata }]) => ({ id, metadata }))
      : (document === undefined ? chosen(db, where) : named(writer, document)).map((id) => ({ id, metadata: values }));
    const changes = corrections.filter(({ id, metadata }) => new Description(documents, id).correct(metadata));
    const rowsWithoutDocument = matcher?.unmatched() ?? [];
    return {
      matched: corrections.length,
      changed: changes.length,
      rowsWithoutDocument: rowsWithoutDocument.map(({ en }) => en),
      notes: notes.map(({ en }) => en),
      details: { rowsWithoutDocument, notes },
    };
  });
}

function spellSetValues(set: Record<string, string>, note: (message: Message) => void): Metadata {
  const fields = fieldNames(Object.keys(set), note);
  const given = Object.fromEntries(Object.values(set).map((value, i) => [fields[i], value]));
  const unreadable = (field: string, value: string, expected: Wording): never => {
    throw new UserError(messages.settingUnreadable({ field, value, expected }));
  };
  return { ...Object.fromEntries(fields.map((field) => [field, ''])), ...spellValues(given, { unreadable }) };
}

/** Erases what was removed, merges segments and shrinks the file. Returns the file's size before and after. */
export function compactCorpus({ db }: { db: string }): { bytesBefore: number; bytesAfter: number } {
  const bytesBefore = statSync(db, { throwIfNoEntry: false })?.size ?? 0;
  editing(db, ({ documents }) => new DocumentNames(documents).giveAll(new Map()), true);
  storePrecounts(db);
  return { bytesBefore, bytesAfter: statSync(db).size };
}

function editing<T>(db: string, edit: (writer: CorpusWriter) => T, compact = false): T {
  const writer = CorpusWriter.open(db, { create: false });
  try {
    const result = edit(writer);
    markRefilings(writer.documents);
    linkTranslations(writer);
    writer.finish({ compact, index: storeIndexes });
    return result;
  } finally {
    writer.close();
  }
}

function named({ documents }: CorpusWriter, name: string): number[] {
  const ids = documents.withName(name).map(({ id }) => id);
  if (ids.length === 0) throw new UserError(messages.documentUnknown({ name }));
  if (ids.length > 1) throw new UserError(messages.documentAmbiguous({ name, ids }));
  return ids;
}

/** Call it with the write lock held, so that the choice still stands when it is used. */
function chosen(db: string, where: string[]): number[] {
  if (where.length === 0) throw new UserError(messages.editNeedsFilter());
  const [ids, [unmatched]] = reading(db, (store) => {
    const scope = selectSubcorpus(store, { where, replaced: true });
    const filters = parseFilters(where).flat();
    const choosesSentences = ({ field, value }: Filter): boolean =>
      /^subcorpus$/i.test(field)
        ? savedFilters(store, value).flat().some(choosesSentences)
        : /^language$/i.test(field) || spanFieldOf(store, field) !== undefined;
    const partial = filters.find(choosesSentences);
    if (partial) throw new UserError(messages.editFilterChoosesSentences({ filter: partial.text }));
    const hitsNothing = ({ field, value }: Filter): boolean => {
      return (
        /^contains$/i.test(field) && selectDocuments(store, [`contains=${value}`], { replaced: true }).length === 0
      );
    };
    return [scope.documentIds(), [...scope.unmatched, ...filters.filter(hitsNothing).map(({ text }) => text)]] as const;
  });
  // With a slip in its value, `company!=Alfa` would choose every document.
  if (unmatched && ids.length > 0) throw new UserError(messages.editFilterUnmatched({ filter: unmatched }));
  if (ids.length === 0) throw new UserError(messages.editChoosesNothing({ db, where }));
  return ids;
}
