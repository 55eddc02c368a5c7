import type { Metadata } from '../store/batch.ts';
import type { StoredDocument } from '../store/document-tables.ts';
import type { CorpusWriter } from '../store/writer.ts';
import type { InputFile } from './inputs.ts';
import { digestOf } from './piece.ts';

/** One file's account, from its first piece to its last. */
export interface Account {
  file: InputFile;
  /** A digest of its location, so that a corpus that is passed on shows no one's folders. */
  place: string;
  /** The documents that it holds now. */
  held: Set<number>;
  /** Those that it gave before this pass, and those it was then a copy of. */
  owned: Set<number>;
  copied: Set<number>;
}

export interface Duplicate {
  /** The copy, which was not added. */
  name: string;
  /** The document that counts. */
  of: string;
  /** By field: the value that counts, and the copy's. */
  disagreements: Record<string, [kept: string, dropped: string]>;
}

export type Verdict = 'unchanged' | 'updated' | Duplicate;

/**
 * Knows, through the store's origins, which file each document came from. These are its origins:
 *
 * | `bytes KEY`    | The document is what these bytes read as, so they need not be read again |
 * | `from PLACE`   | It came from that file, and goes when that file no longer holds it |
 * | `copy PLACE`   | That other file had the same content; `copied HASH` says that there is one |
 * | `saved STAMP`  | It came from that saved state of the file; `whole STAMP` says that the state had no fault |
 *
 * All are saved with the documents, so a build that was killed leaves nothing that the next one can't settle.
 */
export class Ledger {
  private readonly writer: CorpusWriter;
  /** The documents whose own file was met in this pass. */
  private readonly claimed = new Set<number>();
  /** Those that another file has the content of, in this pass or before it. */
  private readonly duplicated = new Set<number>();
  private readonly copyMet = new Set<number>();
  private readonly outdated = new Set<number>();
  private readonly faulty = new Set<number>();

  constructor(writer: CorpusWriter) {
    this.writer = writer;
  }

  open(file: InputFile): Account {
    const place = digestOf(file.location);
    return { file, place, held: new Set(), owned: this.ids(`from ${place}`), copied: this.ids(`copy ${place}`) };
  }

  /** The document that these bytes were read as. An annotated document's key is its hash. */
  find(key: string): StoredDocument | undefined {
    return this.writer.documents.withHash(key) ?? this.writer.documents.withOrigin(`bytes ${key}`)[0];
  }

  added(account: Account, id: number, key: string, hash: string): void {
    const { documents } = this.writer;
    if (key !== hash) documents.addOrigin(id, `bytes ${key}`);
    documents.addOrigin(id, `from ${account.place}`);
    documents.addOrigin(id, `saved ${stampOf(account)}`);
    account.held.add(id);
    this.claimed.add(id);
  }

  /** Settles a piece whose content the corpus already holds. */
  met(account: Account, document: StoredDocument, piece: { name: string; key: string; metadata: Metadata }): Verdict {
    const { documents } = this.writer;
    const { id, hash, name } = document;
    if (piece.key !== hash) documents.addOrigin(id, `bytes ${piece.key}`);
    const stored = documents.metadata(id);
    const differing = Object.keys(piece.metadata).filter((field) => piece.metadata[field] !== stored[field]);
    // The same name and content in another place is most likely a folder that was moved.
    const moved = name === piece.name && !account.copied.has(id);
    const isOwn = !this.claimed.has(id) && (account.owned.has(id) || moved);
    if (!account.owned.has(id) && !account.held.has(id)) {
      documents.addOrigin(id, `copy ${account.place}`);
      documents.addOrigin(id, `copied ${hash}`);
    }
    account.held.add(id);
    if (differing.length > 0 && (isOwn || Object.keys(stored).length === 0)) documents.setMetadata(id, piece.metadata);
    if (isOwn) {
      documents.addOrigin(id, `from ${account.place}`);
      this.claimed.add(id);
      return differing.length > 0 ? 'updated' : 'unchanged';
    }
    this.duplicated.add(id);
    const disputed = differing.filter((field) => Object.hasOwn(stored, field));
    const disagreements = disputed.map((field) => [field, [stored[field], piece.metadata[field]]]);
    return { name: piece.name, of: name, disagreements: Object.fromEntries(disagreements) };
  }

  /** After a file's last piece. A file with a fault gives nothing, and what it gave when it was sound stays. */
  close(account: Account, sound: boolean): void {
    const stamp = stampOf(account);
    if (!sound) {
      if (this.ids(`whole ${stamp}`).size === 0) for (const id of this.ids(`saved ${stamp}`)) this.faulty.add(id);
      return;
    }
    const [first] = account.held;
    if (first !== undefined) this.writer.documents.addOrigin(first, `whole ${stamp}`);
    for (const id of account.owned) if (!account.held.has(id)) this.outdated.add(id);
    for (const id of account.copied) this.copyMet.add(id);
  }

  /**
   * Ends a pass: removes what faulty files gave, and the earlier contents of changed files unless a copy may remain
   * elsewhere. `again` says that a file of this pass was taken for a copy of one of them, and must now be read itself.
   */
  sweep(): { outdated: StoredDocument[]; faulty: number[]; again: boolean } {
    const outdated = [...this.outdated]
      .flatMap((id) => (this.claimed.has(id) ? [] : (this.writer.documents.get(id) ?? [])))
      .filter(
        ({ id, hash }) => this.duplicated.has(id) || this.copyMet.has(id) || this.ids(`copied ${hash}`).size === 0,
      );
    const removed = [...outdated.map(({ id }) => id), ...this.faulty];
    this.writer.remove(removed);
    return { outdated, faulty: [...this.faulty], again: removed.some((id) => this.duplicated.has(id)) };
  }

  private ids(origin: string): Set<number> {
    return new Set(this.writer.documents.withOrigin(origin).map(({ id }) => id));
  }
}

const stampOf = ({ place, file }: Account): string => `${place.slice(0, 16)} ${file.stamp}`;
