/** The files that a user drops or picks, folders included. */

export interface Dropped {
  /** With the folders that it lies in. */
  name: string;
  file: File;
}

/** Hidden files, Office's lock files, and what Windows leaves in folders. */
const CLUTTER = /(^|\/)(\.|~\$|(thumbs\.db|desktop\.ini)$)/i;
const isTable = ({ name }: Dropped): boolean => /\.(csv|tsv|xlsx)$/i.test(name);

async function filesUnder(entry: FileSystemEntry, name: string): Promise<Dropped[]> {
  if (entry.isFile)
    return [
      { name, file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[][] = [];
  for (;;) {
    // A browser lists a folder a hundred entries at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map((inner) => filesUnder(inner, `${name}/${inner.name}`)))));
  }
}

export const picked = (files: FileList | null): Dropped[] =>
  [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));

export async function dropped({ items, files }: DataTransfer): Promise<Dropped[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0
    ? (await Promise.all(entries.map((entry) => filesUnder(entry, entry.name)))).flat()
    : picked(files);
}

export interface Selection {
  documents: Dropped[];
  metadata?: Dropped;
}

/** Adds files to a selection. A table among other kinds of file is taken for the metadata, if it is alone or so named. */
export function withFiles({ documents, metadata }: Selection, added: Dropped[]): Selection {
  const all = [...documents, ...added].filter(({ name }) => !CLUTTER.test(name) && name !== metadata?.name);
  // The same file may be dropped twice. Different files of one name all stay, for the server to refuse.
  const distinct = [
    ...new Map(all.map((one) => [`${one.name} ${one.file.size} ${one.file.lastModified}`, one])).values(),
  ];
  const tables = distinct.filter(isTable);
  const alone = tables.length === 1 && distinct.length > 1 ? tables[0] : undefined;
  const sheet =
    added.find(({ name }) => name === metadata?.name) ??
    metadata ??
    tables.find(({ name }) => /metada(ta|dos)[^/]*$/i.test(name)) ??
    alone;
  return { documents: distinct.filter((one) => one !== sheet), metadata: sheet };
}
