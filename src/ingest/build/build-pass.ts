import type { AnnotatorOptions } from '../../annotate/open.ts';
import { MB } from '../../io/limits.ts';
import type { Pipeline } from '../../jobs/pipeline.ts';
import type { Workers } from '../../jobs/workers.ts';
import { type Message, messages } from '../../messages/messages.ts';
import { ENTITY_MODEL } from '../../search/subcorpus/catalogue.ts';
import { BatchEncoder, type Metadata, textHashOf } from '../../store/batch.ts';
import { explain } from '../../store/format/schema.ts';
import type { CorpusWriter } from '../../store/writer.ts';
import type { Language } from '../../text/model.ts';
import { filled, overlaid } from '../metadata/corrections.ts';
import { withoutDerivedPeriods } from '../metadata/exported.ts';
import type { Intake } from '../reconcile/intake.ts';
import type { Sighting } from '../reconcile/sighting.ts';
import type { TurnColumns } from '../structures/turn-table.ts';
import type { StoredPiece } from './corpus-pieces.ts';
import { faultOf } from './fault.ts';
import type { FileRows } from './file-rows.ts';
import type { Findings } from './findings.ts';
import type { InputFile } from './inputs.ts';
import type { BuildResult } from './job.ts';

import { type Content, isAnnotatedInput, type Piece } from './piece.ts';
import { openInput } from './pieces.ts';
import { readContents } from './read-contents.ts';

export interface BuildState {
  writer: CorpusWriter;
  workers: Workers;
  pipeline: Pipeline;
  intake: Intake;
  findings: Findings;
  rows?: FileRows;
  annotation: AnnotatorOptions;
  language?: Language;
  textColumn?: string;
  turns?: TurnColumns;
  skipped?: string[];
  /** Hears how many bytes of the files on disk are done, and how many words were added. */
  progress(bytes: number, words: number): void;
}

/** A file, from its first piece to its last. */
interface OpenFile {
  file: InputFile;
  place: string;
  hasText: boolean;
}

/** A piece, waiting for the job that reads it. It has no `slot` there if its bytes are known, or were sent before. */
interface PieceEntry extends Pick<Piece, 'key'> {
  open: OpenFile;
  sighting: Omit<Sighting, 'text'>;
  label: string;
  annotated: boolean;
  slot?: number;
  origins?: string[];
}

/** A piece or the end of a file, in the order of the input. `reached` counts the bytes on disk up to it. */
type Entry = { reached: number } & (PieceEntry | { ended: OpenFile });

/** A job is closed at about half a second of work: these many bytes of its format, or one file of any other. */
const JOB_BYTES: Partial<Record<Content['format'], number>> = {
  text: MB / 8,
  row: MB / 8,
  marked: MB / 8,
  markdown: MB / 8,
  html: MB / 2,
  xml: MB / 2,
  pdf: MB / 16,
  docx: MB / 16,
  opendocument: MB / 16,
  pptx: MB / 16,
  workbook: MB / 16,
  conllu: 4 * MB,
  vertical: 32 * MB,
};
/** Text that is not annotated goes this many times as fast. Each job costs the writer a pass over its lexicon. */
const UNANNOTATED_SPEED = 4;
const JOB_ENTRIES = 4000;
/** The documents of another corpus are added in batches of about this size. */
const COPIED_WORDS = 500_000;

/** Goes through the files: cuts them into pieces, has the new ones read on the pool, and adds their texts in order. */
export class BuildPass {
  readonly filesWithoutRow: string[] = [];
  private readonly state: BuildState;
  /** The keys that were sent to the pool, each with its fault if it turned out to have one. */
  private readonly sent = new Map<string, Message | undefined>();
  private entries: Entry[] = [];
  private contents: Content[] = [];
  /** Documents of another corpus, which need no worker. No job has both these and `contents`. */
  private copies?: { encoder: BatchEncoder; count: number };
  private load = 0;
  private words = 0;
  /** The bytes on disk that were cut into pieces so far. */
  private reached = 0;

  constructor(state: BuildState) {
    this.state = state;
  }

  async run(files: InputFile[]): Promise<void> {
    for (const file of files) await this.take(file, 0, 1);
    await this.flush();
    await this.state.pipeline.drain();
  }

  /** `scale` is the room on disk of one of the file's bytes, which is less than 1 in an archive. */
  private async take(file: InputFile, depth: number, scale: number): Promise<void> {
    const { rows, intake, textColumn, turns, findings } = this.state;
    const open = { file, place: intake.meet(file), hasText: false };
    const end = this.reached + scale * file.size;
    const note = (said: Message): void => findings.note(messages.aboutInput({ file: file.label, note: said }));
    const refuse = (error: unknown): undefined => this.fail(open, faultOf(error, file.label), true);
    const contents = await openInput(file, { textColumn, turns, depth, note }).catch(refuse);
    if (contents && 'files' in contents) {
      try {
        const packing = file.size / contents.files.reduce((sum, { size }) => sum + size, 1);
        const members = contents.files.filter(({ location }) => !this.state.skipped?.includes(location));
        for (const member of rows?.describe(members) ?? members) await this.take(member, depth + 1, scale * packing);
        return;
      } finally {
        contents.close();
      }
    }
    if (contents && 'stored' in contents) {
      await this.flush();
      for await (const piece of untilFault(contents.stored, refuse)) {
        this.reached = Math.min(end, this.reached + scale * piece.bytes);
        if (!this.copy(open, piece, rows?.metadataOf(piece.name, file), refuse)) break;
        if ((this.copies?.encoder.length ?? 0) >= COPIED_WORDS || this.entries.length >= JOB_ENTRIES)
          await this.flush();
      }
      await this.flush();
    } else if (contents) {
      let described = file.metadata !== undefined;
      for await (const piece of untilFault(contents.pieces, refuse)) {
        if (intake.places.wasRefused(open.place)) break;
        const row = piece.name === file.name ? undefined : rows?.metadataOf(piece.name, file);
        described ||= row !== undefined;
        this.reached = Math.min(end, this.reached + scale * piece.content.bytes.length);
        await this.queue(open, piece.key, piece.content, sightingOf(open, piece, hasEntities(piece.content), row));
      }
      if (rows && !described) this.filesWithoutRow.push(file.name);
    }
    this.reached = end;
    this.entries.push({ ended: open, reached: end });
  }

  private async queue(open: OpenFile, key: string, content: Content, sighting: PieceEntry['sighting']): Promise<void> {
    const { label, bytes, format } = content;
    const annotated = isAnnotatedInput(content);
    let slot: number | undefined;
    if (!this.sent.has(key) && !this.state.intake.textOf(key)) {
      const speed = !annotated && this.state.annotation.annotator === 'none' ? UNANNOTATED_SPEED : 1;
      const load = JOB_BYTES[format] ? bytes.length / (speed * JOB_BYTES[format]) : 1;
      // A heavy file goes alone, so that no other waits for it, or is read twice if it is given up.
      if (load >= 1 && this.contents.length > 0) await this.flush();
      this.load += load;
      this.sent.set(key, undefined);
      // A copy of its own, since a piece may be a view of a whole block, and the worker may take the memory over.
      slot = this.contents.push({ ...content, bytes: new Uint8Array(bytes) }) - 1;
    }
    this.entries.push({ open, reached: this.reached, key, sighting, label, annotated, slot });
    if (this.load >= 1 || this.entries.length >= JOB_ENTRIES) await this.flush();
  }

  /** Returns whether the document could be read. */
  private copy(
    open: OpenFile,
    piece: StoredPiece,
    row: Metadata | undefined,
    refuse: (error: unknown) => void,
  ): boolean {
    const { key, origins } = piece;
    let slot: number | undefined;
    if (!this.sent.has(key) && !this.state.intake.textOf(key)) {
      this.copies ??= { encoder: new BatchEncoder(), count: 0 };
      try {
        piece.addTo(this.copies.encoder);
      } catch (error) {
        this.copies.encoder.dropDocument();
        refuse(explain(error, open.file.label));
        return false;
      }
      this.sent.set(key, undefined);
      slot = this.copies.count++;
    }
    const [sighting, { label }] = [sightingOf(open, piece, true, row), open.file];
    this.entries.push({ open, reached: this.reached, key, sighting, label, annotated: true, slot, origins });
    return true;
  }

  private async flush(): Promise<void> {
    const { entries, contents, copies } = this;
    const { workers, pipeline, annotation, language } = this.state;
    [this.entries, this.contents, this.copies, this.load] = [[], [], undefined, 0];
    const copied = copies && {
      batch: copies.encoder.finish(),
      outcomes: Array.from({ length: copies.count }, () => ({ notes: [] })),
    };
    const size = contents.reduce((sum, { bytes }) => sum + bytes.length, 0);
    const read = contents.length > 0 ? readContents(workers, { contents, annotation, language }) : copied;
    await pipeline.push(Promise.resolve(read), size, (result) => this.settle(entries, result));
  }

  private settle(entries: Entry[], result?: BuildResult): void {
    const pieces = entries.flatMap((entry) => ('ended' in entry || entry.slot === undefined ? [] : entry));
    const ids = result ? this.add(pieces, result) : [];
    for (const entry of entries) {
      if ('ended' in entry) this.end(entry.ended);
      else if (entry.slot === undefined) this.sightKnown(entry);
      else if (result && !result.outcomes[entry.slot].fault) {
        const { hash, from, to } = result.batch.documents[entry.slot];
        if (to > from) this.sight(entry, textHashOf(hash), ids[entry.slot]);
      }
    }
    this.state.progress(entries.at(-1)?.reached ?? this.reached, this.words);
  }

  /** Returns the id of each piece's document, if its text was new. */
  private add(pieces: PieceEntry[], { batch, outcomes }: BuildResult): (number | undefined)[] {
    const { writer, intake, findings } = this.state;
    pieces.forEach((piece, slot) => {
      const { open, key, sighting, annotated } = piece;
      const [document, { fault, notes }] = [batch.documents[slot], outcomes[slot]];
      const text = annotated ? key : document.hash;
      // The writer skips a hash that it holds, and the text may be there under that of a twin alone.
      const hash = writer.documents.withText(text)[0]?.hash ?? text;
      Object.assign(document, { name: sighting.name, metadata: filled(sighting.metadata), hash });
      for (const note of notes) findings.note(note);
      if (fault) {
        this.sent.set(key, fault);
        this.fail(open, fault, spoilsFile(piece));
      } else if (document.to === document.from && sighting.name !== open.file.name)
        findings.note(messages.innerDocumentHasNoWords({ file: open.file.label, name: sighting.name }));
    });
    return writer.add(batch, (id, slot) => {
      const { from, to, hash } = batch.documents[slot];
      intake.register(id, pieces[slot].sighting, to - from);
      intake.remember(pieces[slot].key, hash);
      for (const origin of pieces[slot].origins ?? []) writer.documents.addOrigin(id, origin);
      this.sent.delete(pieces[slot].key);
      this.words += to - from;
    });
  }

  private sightKnown(entry: PieceEntry): void {
    const [text, fault] = [this.state.intake.textOf(entry.key), this.sent.get(entry.key)];
    if (text) this.sight(entry, text);
    else if (fault) this.fail(entry.open, messages.copyOfFaultyInput({ file: entry.label, fault }), spoilsFile(entry));
  }

  private sight({ open, sighting, key, slot }: PieceEntry, text: string, addedAs?: number): void {
    const { intake } = this.state;
    open.hasText = true;
    intake.sightings.push({ ...sighting, text, addedAs });
    if (slot !== undefined && addedAs === undefined) intake.remember(key, text);
  }

  private end(open: OpenFile): void {
    const { file, place, hasText } = open;
    if (hasText) return;
    const { findings, intake } = this.state;
    if (file.size > 0 && !findings.hasFault(file.label)) {
      this.fail(open, messages.inputHasNoWords({ file: file.label }), true);
    }
    intake.places.meet(place, false);
  }

  private fail({ file, place }: OpenFile, message: Message, whole: boolean): undefined {
    const { findings, intake } = this.state;
    if (intake.places.wasRefused(place)) return;
    findings.fault(file.label, message);
    if (whole) intake.places.meet(place, false);
  }
}

/** A row with no text spoils no other row. */
const spoilsFile = ({ annotated, label, open }: PieceEntry): boolean => annotated || label === open.file.label;

const hasEntities = (content: Content): boolean => isAnnotatedInput(content) || content.format === 'marked';

function sightingOf(
  { file, place }: OpenFile,
  piece: Omit<Piece, 'content'>,
  keepsEntities: boolean,
  row?: Metadata,
): PieceEntry['sighting'] {
  const metadata = withoutDerivedPeriods(overlaid(overlaid(file.metadata, piece.metadata), row));
  // Running text has no entities, though the table of its export says which model found them.
  if (!keepsEntities) delete metadata[ENTITY_MODEL];
  const isInner = piece.name !== file.name;
  const name = isInner ? piece.name : (file.documentName ?? file.name);
  return { file, place, name, isInner, metadata, ownFields: Object.keys(piece.metadata) };
}

/** Ends at a fault of the file, which goes to `refuse`. Faults of whoever takes the pieces are not caught. */
async function* untilFault<Item>(
  pieces: AsyncIterable<Item> | Item[],
  refuse: (error: unknown) => void,
): AsyncGenerator<Item> {
  try {
    yield* pieces;
  } catch (error) {
    refuse(error);
  }
}
