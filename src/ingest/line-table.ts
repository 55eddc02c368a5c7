const NEWLINES = 0x0a0a0a0a;

/**
 * Keeps a few integers for each distinct line. It finds a line's end, hashes it and compares it four bytes at a time,
 * in one pass where a search for the newline and a `StringPool` would take three.
 */
export class LineTable {
  /** For each line its integers, and then its bytes with the newline. It is replaced as it grows. */
  records = new Int32Array(1 << 16);
  /** Where the line that `next` read ends, at its newline. */
  end = 0;
  private readonly values: number;
  private readonly initial: number;
  /** Open addressing: a hash and a record's place in each pair. */
  private slots = new Int32Array(1 << 12);
  /** Place 0 stands for a free slot. */
  private used = 1;
  private size = 0;

  /** Each line gets `values` integers, which start as `initial`. */
  constructor(values: number, initial: number) {
    this.values = values;
    this.initial = initial;
  }

  /** Reads the line that starts at `from`, and returns where its integers are in `records`. */
  next(bytes: DataView, from: number): number {
    // The line is written down as a new record, which is kept only if the line turns out to be new.
    const start = this.used + this.values;
    const whole = bytes.byteLength - 4;
    let { records } = this;
    let length = 0;
    let hash = 0;
    for (let at = from, found = 0; found === 0; at += 4) {
      let word = at <= whole ? bytes.getInt32(at, true) : lastWord(bytes, at);
      const zeroed = word ^ NEWLINES;
      found = ((zeroed - 0x01010101) | 0) & ~zeroed & 0x80808080;
      if (found !== 0) {
        const mask = found ^ ((found - 1) | 0);
        word &= mask;
        this.end = at + 3 - (Math.clz32(mask) >> 3);
      }
      if (start + length >= records.length) records = this.growRecords();
      records[start + length++] = word;
      hash = Math.imul(hash ^ word, -1640531535);
      hash ^= hash >>> 15;
    }
    const { slots, values } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const other = slots[slot + 1] + values;
      let same = 0;
      while (same < length && records[other + same] === records[start + same]) same++;
      if (same === length) return slots[slot + 1];
    }
    return this.keep(slot, hash, start + length);
  }

  private keep(slot: number, hash: number, end: number): number {
    const record = this.used;
    for (let i = 0; i < this.values; i++) this.records[record + i] = this.initial;
    this.slots[slot] = hash;
    this.slots[slot + 1] = record;
    this.used = end;
    if (4 * ++this.size > this.slots.length) this.growSlots();
    return record;
  }

  private growRecords(): Int32Array<ArrayBuffer> {
    const grown = new Int32Array(4 * this.records.length);
    grown.set(this.records);
    this.records = grown;
    return grown;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & (slots.length - 2);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 2);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

/** The last three bytes or fewer, as if newlines followed them. */
function lastWord(bytes: DataView, at: number): number {
  let word = 0;
  for (let i = 3; i >= 0; i--) word = (word << 8) | (at + i < bytes.byteLength ? bytes.getUint8(at + i) : 10);
  return word;
}
