import { floorIndex, IntList } from './int-list.ts';

const NEWLINE = 10;
export const POOL_BLOCK = 16384;
/** A byte search costs about a tenth of building the hash table, so a one-off query never builds it. */
const SEARCHES_BEFORE_HASHING = 8;

/**
 * Distinct strings, numbered from 0, packed as UTF-8 with a newline after each. Id 0 is the empty string, so every
 * other one also follows a newline. Millions of them cost no JavaScript objects and can be searched as bytes.
 */
export class StringPool {
  private buffer: Buffer;
  private readonly starts = new IntList();
  /** Open addressing: a hash and its id + 1 in each pair. Built when first needed. */
  private slots?: Int32Array;
  private searches = 0;

  /** The blocks whose strings have not been counted off yet, so that `starts` knows only where the first one is. */
  private readonly unread = new Set<number>();
  private readonly blockStarts = [0];

  /** Takes what `bytes` gave, whole or in blocks of `POOL_BLOCK` strings. */
  constructor(...blocks: Uint8Array[]) {
    this.buffer = blocks.length > 0 ? Buffer.concat(blocks) : Buffer.from('\n');
    const whole = Math.max(0, blocks.length - 1);
    const starts = this.starts.reserve(whole > 0 ? (whole + 1) * POOL_BLOCK + 1 : 1);
    for (let number = 0; number < whole; number++) {
      this.unread.add(number);
      starts[(number + 1) * POOL_BLOCK] = this.blockStarts[number + 1] =
        this.blockStarts[number] + blocks[number].length;
    }
    this.starts.length = whole * POOL_BLOCK + 1;
    const rest = this.starts.reserve(this.buffer.length - this.blockStarts[whole] + 1);
    this.starts.length = listStarts(this.buffer, this.blockStarts[whole], this.buffer.length, rest, this.starts.length);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  /** The packed strings from id `from` up to `to`. */
  bytes(from = 0, to = this.size): Buffer {
    return this.buffer.subarray(this.start(from), this.start(to));
  }

  text(id: number): string {
    return this.buffer.toString('utf8', this.start(id), this.start(id + 1) - 1);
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
    if (!this.slots && this.searches++ < SEARCHES_BEFORE_HASHING) {
      return this.containing(`\n${text}\n`)[0] ?? -1;
    }
    const bytes = Buffer.from(text);
    return this.findBytes(bytes, 0, bytes.length);
  }

  /** The id here of a string of another pool, or -1. */
  findFrom(other: StringPool, id: number): number {
    return this.findBytes(other.buffer, other.start(id), other.start(id + 1) - 1);
  }

  /** The ids of the strings that hold `part`. A newline at either end of it stands for that end of the string. */
  containing(part: string): Int32Array {
    const found = new IntList();
    const bytes = this.bytes();
    // A search that starts with the newline would stop at every string, so that one is checked afterwards.
    const atStart = part.startsWith('\n');
    const needle = Buffer.from(atStart ? part.slice(1) : part);
    for (let at = bytes.indexOf(needle, 1), id = 0; at >= 0 && at < bytes.length; ) {
      if (atStart && bytes[at - 1] !== NEWLINE) at = bytes.indexOf(needle, at + 1);
      else {
        id = this.idAt(at, id);
        found.push(id);
        at = bytes.indexOf(needle, this.start(id + 1));
      }
    }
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
    return this.internBytes(other.buffer, other.start(id), other.start(id + 1) - 1);
  }

  private findBytes(source: Uint8Array, from: number, to: number): number {
    const slots = this.table();
    return slots[this.slotOf(slots, source, from, to, hashBytes(source, from, to)) + 1] - 1;
  }

  /** Only the first string starts at 0, so a 0 elsewhere marks a block that was not read. */
  private start(id: number): number {
    if (this.starts.data[id] === 0) this.read(Math.floor(id / POOL_BLOCK));
    return this.starts.data[id];
  }

  private read(block: number): void {
    if (!this.unread.delete(block)) return;
    listStarts(
      this.buffer,
      this.blockStarts[block],
      this.blockStarts[block + 1],
      this.starts.data,
      block * POOL_BLOCK + 1,
    );
  }

  /** The string that holds a byte, which is `from` or a later one. */
  private idAt(offset: number, from: number): number {
    const block = floorIndex(this.blockStarts, offset);
    this.read(block);
    let id = Math.max(from, block * POOL_BLOCK);
    while (this.starts.data[id + 1] <= offset) id++;
    return id;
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
    for (const block of this.unread) this.read(block);
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(5 * this.size + 64)));
    const starts = this.starts.data;
    for (let id = 0; id < this.size; id++) {
      const hash = hashBytes(this.buffer, starts[id], starts[id + 1] - 1);
      let slot = hash & (slots.length - 2);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 2);
      slots[slot] = hash;
      slots[slot + 1] = id + 1;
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
