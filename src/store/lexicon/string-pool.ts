import { floorFrom, IntList } from '../int-list.ts';
import { prefetch } from '../prefetch.ts';

const NEWLINE = 10;
const SPACE = 32;
export const POOL_BLOCK = 16384;
/** The hash table is built once searches have read this many times the pool's bytes, so a one-off query never builds it. */
const READS_BEFORE_HASHING = 4;
/** The strings whose slots are fetched from memory together. */
const AT_A_TIME = 256;
const [UNREAD, COPIED, LISTED] = [0, 1, 2];

let joining = Buffer.alloc(1024);

/** Stored strings, in blocks of `POOL_BLOCK`. All but the last are read only when they are used. */
export interface PoolSource {
  lengths: number[];
  read(number: number): Uint8Array;
  /** False only if the block has no string with this `hash`. */
  mayHold(number: number, hash: number): boolean;
}

/**
 * Distinct strings, numbered from 0, packed as UTF-8 with a newline after each. Id 0 is the empty string, so every
 * other one also follows a newline. Millions of them cost no JavaScript objects and can be searched as bytes.
 */
export class StringPool {
  private buffer: Buffer;
  private readonly starts = new IntList();
  /** Open addressing: a hash and its id + 1 in each pair. Built when first needed. */
  private slots?: Int32Array;
  private searchedBytes = 0;
  private readonly source: PoolSource;
  /** The state of each block but the last. Until one is listed, `starts` knows only where it begins. */
  private readonly states: Uint8Array;
  private readonly blockStarts = [0];

  /** Takes what `bytes` gave, whole or in blocks of `POOL_BLOCK` strings. */
  static of(...blocks: Uint8Array[]): StringPool {
    const lengths = blocks.map(({ length }) => length);
    return new StringPool({ lengths, read: (number) => blocks[number], mayHold: () => true });
  }

  constructor(source: PoolSource = { lengths: [], read: () => new Uint8Array(), mayHold: () => true }) {
    const whole = Math.max(0, source.lengths.length - 1);
    const last = source.lengths.length > 0 ? source.read(whole) : Uint8Array.of(NEWLINE);
    const starts = this.starts.reserve(whole * POOL_BLOCK + last.length + 2);
    for (let number = 1; number <= whole; number++)
      starts[number * POOL_BLOCK] = this.blockStarts[number] =
        this.blockStarts[number - 1] + source.lengths[number - 1];
    this.source = source;
    this.states = new Uint8Array(whole);
    this.buffer = Buffer.alloc(this.blockStarts[whole] + last.length);
    this.buffer.set(last, this.blockStarts[whole]);
    this.starts.length = listStarts(
      this.buffer,
      this.blockStarts[whole],
      this.buffer.length,
      starts,
      whole * POOL_BLOCK + 1,
    );
  }

  get size(): number {
    return this.starts.length - 1;
  }

  /** The packed strings from id `from` up to `to`. */
  bytes(from = 0, to = this.size): Buffer {
    for (let number = Math.floor(from / POOL_BLOCK); number * POOL_BLOCK < to; number++) this.copy(number);
    return this.buffer.subarray(this.start(from), this.start(to));
  }

  text(id: number): string {
    return this.buffer.toString('utf8', this.start(id), this.end(id));
  }

  /** Some strings as one text, which costs far less than joining each one's `text`. The opposite of an id stands after a space. */
  joined(ids: Int32Array): string {
    let end = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = Math.abs(ids[i]);
      const [from, to] = [this.start(id), this.end(id)];
      if (end + to - from >= joining.length) joining = Buffer.concat([joining], 2 * (end + to - from + 1));
      if (ids[i] < 0) joining[end++] = SPACE;
      for (let at = from; at < to; at++) joining[end++] = this.buffer[at];
    }
    return joining.toString('utf8', 0, end);
  }

  /** What filters know a string by. */
  hash(id: number): number {
    return hashBytes(this.buffer, this.start(id), this.end(id));
  }

  /** Orders two strings by code point, which is the same on every machine. */
  compare(a: number, b: number): number {
    const { buffer } = this;
    for (let i = this.start(a), j = this.start(b); ; i++, j++) {
      if (buffer[i] === NEWLINE) return buffer[j] === NEWLINE ? 0 : -1;
      if (buffer[j] === NEWLINE) return 1;
      if (buffer[i] !== buffer[j]) return buffer[i] - buffer[j];
    }
  }

  /** The id of `text`, or -1. */
  find(text: string): number {
    if (text === '') return 0;
    if (text.includes('\n')) return -1;
    const bytes = Buffer.from(text);
    if (this.slots || this.searchedBytes > READS_BEFORE_HASHING * this.buffer.length)
      return this.findBytes(bytes, 0, bytes.length);
    const hash = hashBytes(bytes, 0, bytes.length);
    const found = new IntList();
    for (let number = 0; number < this.blockStarts.length && found.length === 0; number++)
      if (this.source.mayHold(number, hash)) this.searchedBytes += this.search(number, `\n${text}\n`, found);
    return found.length > 0 ? found.data[0] : -1;
  }

  /** As `find` for each of a long list. One pass over the strings costs far less than building their hash table. */
  findAll(texts: string[]): Int32Array {
    if (this.slots || texts.length > this.size / 4) return Int32Array.from(texts, (text) => this.find(text));
    const sought = new StringPool();
    const places = texts.map((text) => (text.includes('\n') ? -1 : sought.intern(text)));
    const ids = new Int32Array(sought.size).fill(-1);
    for (let id = 0; id < this.size; id++) {
      const place = sought.findFrom(this, id);
      if (place >= 0) ids[place] = id;
    }
    return Int32Array.from(places, (place) => ids[place] ?? -1);
  }

  /** Builds the hash table now, for a pool that will be searched often. */
  index(): void {
    this.table();
  }

  /** The id here of a string of another pool, or -1. */
  findFrom(other: StringPool, id: number): number {
    return this.findBytes(other.buffer, other.start(id), other.end(id));
  }

  /** The ids of the strings that hold `part`. A newline at either end of it stands for that end of the string. */
  containing(part: string): Int32Array {
    const found = new IntList();
    for (let number = 0; number < this.blockStarts.length; number++) this.search(number, part, found);
    return found.view();
  }

  intern(text: string): number {
    if (text === '') return 0;
    const from = this.reserve(3 * text.length);
    const { buffer } = this;
    // For short ASCII, which is most of a lexicon, a loop beats the call into Node's encoder.
    let same = 0;
    for (; same < text.length; same++) {
      const code = text.charCodeAt(same);
      if (code > 127 || code === NEWLINE) break;
      buffer[from + same] = code;
    }
    return this.internBytes(
      buffer,
      from,
      from + (same === text.length ? same : buffer.write(text.replaceAll('\n', ' '), from)),
    );
  }

  /** Interns `source[from, to)`, which holds no newline. The string is new if its id equals the size before the call. */
  internBytes(source: Uint8Array, from: number, to: number): number {
    const slots = this.table();
    const hash = hashBytes(source, from, to);
    const slot = this.slotOf(slots, source, from, to, hash);
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1;
    let end = this.reserve(to - from);
    const { buffer } = this;
    for (let at = from; at < to; at++) buffer[end++] = source[at];
    buffer[end] = NEWLINE;
    this.starts.push(end + 1);
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    return this.size - 1;
  }

  /** Interns a string of another pool. */
  adopt(other: StringPool, id: number): number {
    return this.internBytes(other.buffer, other.start(id), other.end(id));
  }

  private findBytes(source: Uint8Array, from: number, to: number): number {
    const slots = this.table();
    return slots[this.slotOf(slots, source, from, to, hashBytes(source, from, to)) + 1] - 1;
  }

  /** Adds the ids of one block's strings that hold `part`, and returns the block's length. */
  private search(number: number, part: string, found: IntList): number {
    this.copy(number);
    const base = this.blockStarts[number];
    const bytes = this.buffer.subarray(base, this.blockStarts[number + 1] ?? this.starts.data[this.size]);
    // A search that starts with the newline would stop at every string, so that one is checked afterwards.
    const atStart = part.startsWith('\n');
    const needle = Buffer.from(atStart ? part.slice(1) : part);
    const first = number * POOL_BLOCK;
    // The last block also has every string that was added since.
    const starts = this.starts.data.subarray(first, number < this.states.length ? first + POOL_BLOCK : this.size);
    for (let at = bytes.indexOf(needle, number === 0 ? 1 : 0), id = first; at >= 0 && at < bytes.length; ) {
      if (atStart && at > 0 && bytes[at - 1] !== NEWLINE) at = bytes.indexOf(needle, at + 1);
      else {
        this.list(number);
        id = floorFrom(starts, base + at, id - first) + first;
        found.push(id);
        at = bytes.indexOf(needle, this.end(id) + 1 - base);
      }
    }
    return bytes.length;
  }

  private start(id: number): number {
    this.list((id / POOL_BLOCK) | 0);
    return this.starts.data[id];
  }

  /** Where a string's newline is. Its block must be listed. */
  private end(id: number): number {
    return this.starts.data[id + 1] - 1;
  }

  private copy(number: number): void {
    if (number >= this.states.length || this.states[number] !== UNREAD) return;
    this.buffer.set(this.source.read(number), this.blockStarts[number]);
    this.states[number] = COPIED;
  }

  private list(number: number): void {
    if (number >= this.states.length || this.states[number] === LISTED) return;
    this.copy(number);
    listStarts(
      this.buffer,
      this.blockStarts[number],
      this.blockStarts[number + 1],
      this.starts.data,
      number * POOL_BLOCK + 1,
    );
    this.states[number] = LISTED;
  }

  /** Makes room for one more string, and returns where it goes. */
  private reserve(length: number): number {
    const end = this.starts.data[this.size];
    if (end + length >= this.buffer.length) this.buffer = Buffer.concat([this.bytes()], 2 * (end + length) + 1024);
    return end;
  }

  private slotOf(slots: Int32Array, source: Uint8Array, from: number, to: number, hash: number): number {
    const { buffer } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      if (slots[slot + 1] === 0) return slot;
      if (slots[slot] !== hash) continue;
      let mine = this.starts.data[slots[slot + 1] - 1];
      let theirs = from;
      for (; theirs < to && buffer[mine] === source[theirs]; theirs++) mine++;
      if (theirs === to && buffer[mine] === NEWLINE) return slot;
    }
  }

  private table(): Int32Array {
    if (this.slots && 3 * this.size < this.slots.length) return this.slots;
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(5 * this.size + 64)));
    const [hashes, places] = [new Int32Array(AT_A_TIME), new Int32Array(AT_A_TIME)];
    // Written at once, since a fresh page that is first read and then written faults twice.
    slots.fill(0);
    for (let from = 0; from < this.size; from += AT_A_TIME) {
      const count = Math.min(AT_A_TIME, this.size - from);
      for (let i = 0; i < count; i++) {
        hashes[i] = this.hash(from + i);
        places[i] = hashes[i] & (slots.length - 2);
      }
      prefetch(slots, places, 0, count);
      for (let i = 0; i < count; i++) {
        let slot = places[i];
        while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 2);
        slots[slot] = hashes[i];
        slots[slot + 1] = from + i + 1;
      }
    }
    this.slots = slots;
    return slots;
  }
}

/** Writes the offset after each newline into `starts` from index `first`, and returns the index after the last. */
function listStarts(bytes: Uint8Array, from: number, to: number, starts: Int32Array, first: number): number {
  let next = first;
  for (let at = from; at < to; at++) {
    starts[next] = at + 1;
    next += ((bytes[at] ^ NEWLINE) - 1) >>> 31;
  }
  return next;
}

/** FNV-1a, with the high bits folded into the low ones that pick a slot. */
function hashBytes(bytes: Uint8Array, from: number, to: number): number {
  let hash = -2128831035;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 16777619);
  return hash ^ (hash >>> 15);
}
