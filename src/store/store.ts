import { totalmem } from 'node:os';
import type Database from 'better-sqlite3';
import { DocumentTables } from './documents/document-tables.ts';
import { bitmapLength } from './format/bitmaps.ts';
import { Blocks, LEXICON } from './format/blocks.ts';
import { PRECOUNT, readPrecount } from './format/precounts.ts';
import { explain, openForReading } from './format/schema.ts';
import { segmentRows, storedLexicon } from './format/state.ts';
import type { Lexicon } from './lexicon/lexicon.ts';
import { Segment, type SegmentMemory } from './segments/segment.ts';
import { filledOnce, SharedColumns } from './segments/shared-columns.ts';
import { type Span, TURN_LAYER } from './spans/span.ts';
import { SpanLayer } from './spans/span-layer.ts';
import { type SpeakerNames, speakerNames } from './spans/speakers.ts';
import { Leader, type Team } from './team.ts';

export interface StoreOptions {
  /** Megabytes of decoded segments to keep between queries. Past it, queries read from the file again. */
  memory?: number;
  /** @internal Megabytes for each pass of a long count. By default it is `memory`. */
  pass?: number;
  /** @internal From `SharedColumns.allocate`. Columns go there while it has room, and do not count towards `memory`. */
  shared?: SharedArrayBuffer;
  /** @internal It makes the precounts that it meets, as a member of the thread that stores them. */
  isPrecounting?: boolean;
}

/** The megabytes of the machine, or of the container. */
export const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;

/** Megabytes: enough for the words and trees of 486 million tokens, or a third of a smaller machine. */
export const usualMemory = (): number => Math.min(4500, machineMemory() / 3);

const WORDS_BETWEEN_CHECKPOINTS = 1 << 15;

/** Reads a corpus. Use it inside `read`, or between `begin` and `end`: it then shows one commit, whatever a writer does. */
export class Store {
  readonly path: string;
  readonly documents: DocumentTables;
  /** The bytes that decoded segments may hold. */
  readonly budget: number;
  readonly passBytes: number;
  segments: Segment[] = [];
  lexicon!: Lexicon;
  fingerprint = '';
  revision = -1;
  /** The threads that run the present analysis. */
  team: Team;
  /** Called between the steps of long work. It throws to cancel. */
  checkpoint: () => void = () => {};
  /** While the corpus is being precounted, hears of each precount that is used, with its value if it is new. */
  precounter?: (part: string, value?: object) => void;
  private readonly db: Database.Database;
  private readonly blocks: Blocks;
  private readonly state: Database.Statement<[], { revision: number; fingerprint: Buffer }>;
  private readonly memory: SegmentMemory;
  /** The bytes that the segments hold. */
  private held = 0;
  private readonly indexes = new Map<string, unknown>();
  private paced = 0;

  constructor(path: string, { memory = usualMemory(), pass = memory, shared, isPrecounting }: StoreOptions = {}) {
    this.path = path;
    this.budget = memory * 2 ** 20;
    this.passBytes = pass * 2 ** 20;
    this.team = new Leader(this);
    if (isPrecounting) this.precounter = () => {};
    this.memory = {
      shared: shared && new SharedColumns(shared),
      onGrowth: (grown, bytes) => this.keepBudget(grown, bytes),
    };
    this.db = openForReading(path);
    try {
      this.blocks = new Blocks(this.db);
      this.state = this.db.prepare('SELECT revision, fingerprint FROM corpus');
    } catch (error) {
      this.db.close();
      throw explain(error, path);
    }
    this.documents = new DocumentTables(this.db);
  }

  read<T>(work: () => T): T {
    if (this.db.inTransaction) return work();
    try {
      this.begin();
      return work();
    } catch (error) {
      throw explain(error, this.path);
    } finally {
      this.end();
    }
  }

  /** For work that awaits, such as an export. Give it a Store of its own. */
  begin(): void {
    this.db.exec('BEGIN');
    const [{ revision, fingerprint }] = this.state.all();
    if (revision === this.revision) return;
    const known = new Map(this.segments.map((segment) => [segment.id, segment]));
    this.segments = segmentRows(this.db).map(
      ({ id, words }) => known.get(id) ?? new Segment(id, words, this.blocks, this.memory),
    );
    this.held = this.segments.reduce((sum, { bytes }) => sum + bytes, 0);
    // Segments never change, so neither does the lexicon of the same ones.
    const ids = this.segments.map(({ id }) => id).join();
    this.lexicon = storedLexicon(this.db, this.blocks, (name, length, fill) =>
      filledOnce(length, this.memory.shared, (shared, bytes) => shared.named(`${name} of ${ids}`, bytes), fill),
    );
    this.fingerprint = fingerprint.toString('hex');
    this.indexes.clear();
    this.revision = revision;
  }

  end(): void {
    if (this.db.inTransaction) this.db.exec('COMMIT');
  }

  /** For a slow pass that hears of its words a few at a time. It comes to a checkpoint every few milliseconds. */
  pace(words: number): void {
    this.paced += words;
    if (this.paced < WORDS_BETWEEN_CHECKPOINTS) return;
    this.paced = 0;
    this.checkpoint();
  }

  /** Keeps an index over the corpus until it changes. The key must not come from a user's query. */
  derived<T>(key: string, make: () => T): T {
    if (!this.indexes.has(key)) this.indexes.set(key, make());
    return this.indexes.get(key) as T;
  }

  /**
   * A bitmap for each segment, of the words that are boilerplate in this revision. One thread's `mark` serves all.
   * Two may run it at once, so it copies finished bitmaps in.
   */
  boilerplateBitmaps(mark: (bitmaps: Map<Segment, Int32Array>) => void): Map<Segment, Int32Array> {
    const split = (all: Int32Array): Map<Segment, Int32Array> => {
      let end = 0;
      return new Map(
        this.segments.map((segment) => {
          end += bitmapLength(segment.words);
          return [segment, all.subarray(end - bitmapLength(segment.words), end)];
        }),
      );
    };
    return split(
      filledOnce(
        this.segments.reduce((sum, { words }) => sum + bitmapLength(words), 0),
        this.memory.shared,
        (shared, bytes) => shared.named(`boilerplate of ${this.revision}`, bytes),
        (all) => mark(split(all)),
      ),
    );
  }

  /** In all of its segments. */
  get words(): number {
    return this.segments.reduce((sum, { words }) => sum + words, 0);
  }

  get hasPrecounts(): boolean {
    return this.derived('has precounts', () => this.blocks.hasPart(LEXICON, PRECOUNT));
  }

  precount<T>(part: string): T | undefined {
    return readPrecount(this.blocks, part);
  }

  /** A layer of spans. One that the corpus lacks is empty. */
  layer(name: string): SpanLayer {
    return this.derived(`layer ${name}`, () => new SpanLayer(this.documents, name, () => this.speakers));
  }

  /** A document's spans, with each speaker under the name that the whole corpus has for that person. */
  spans(id: number, layer: string): Span[] {
    const spans = this.documents.spans(id, layer);
    return layer === TURN_LAYER
      ? spans.map((turn) => ({ ...turn, attributes: this.speakers(id, turn.attributes) }))
      : spans;
  }

  get speakers(): SpeakerNames {
    return this.derived('speakers', () => speakerNames(this.documents));
  }

  /** The segment that holds a document, and its slot there. */
  locate(id: number): { segment: Segment; slot: number } | undefined {
    const places = this.derived('places', () => {
      const table = new Int32Array(2 * this.documents.idLimit());
      this.segments.forEach(({ documents }, index) => {
        for (const [slot, document] of documents.ids.entries()) table.set([index + 1, slot], 2 * document);
      });
      return table;
    });
    return places[2 * id] > 0 ? { segment: this.segments[places[2 * id] - 1], slot: places[2 * id + 1] } : undefined;
  }

  close(): void {
    this.db.close();
  }

  /** Scans run from first segment to last, so dropping the last ones keeps most of the work of earlier scans. */
  private keepBudget(grown: Segment, bytes: number): void {
    this.held += bytes;
    for (let i = this.segments.length - 1; i >= 0 && this.held > this.budget; i--) {
      if (this.segments[i] === grown) continue;
      this.held -= this.segments[i].bytes;
      this.segments[i].release();
      this.memory.isFull = true;
    }
  }
}

/** Opens a corpus, reads one commit of it, and closes it. */
export function reading<T>(path: string, read: (store: Store) => T, options?: StoreOptions): T {
  const store = new Store(path, options);
  try {
    return store.read(() => read(store));
  } finally {
    store.close();
  }
}
