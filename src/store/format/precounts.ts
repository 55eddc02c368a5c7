/** How a precount is stored: block 0 is JSON, and each array of numbers in it is a deflated block of its own. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type Blocks, LEXICON } from './blocks.ts';

export const PRECOUNT = 'precount ';

/** Blocks of which a query reads only some. */
export class Pages {
  readonly count: number;
  readonly read: (number: number) => Uint8Array;

  constructor(count: number, read: (number: number) => Uint8Array) {
    this.count = count;
    this.read = read;
  }
}

const ARRAYS = { Uint8Array, Int32Array, Float64Array };
type Reference = { block: number; type: keyof typeof ARRAYS } | { block: number; type: 'Pages'; count: number };

/** The blocks of plain data, in which there may be `Pages` and those arrays, and no number that JSON lacks. */
export function encodePrecount(value: object): Uint8Array[] {
  const blocks: Uint8Array[] = [new Uint8Array()];
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, shown) {
    const [own, block] = [this[key], blocks.length];
    if (own instanceof Pages) {
      for (let number = 0; number < own.count; number++) blocks.push(own.read(number));
      return { $: { block, type: 'Pages', count: own.count } };
    }
    if (!ArrayBuffer.isView(own)) return shown;
    blocks.push(deflateRawSync(new Uint8Array(own.buffer, own.byteOffset, own.byteLength), { level: 1 }));
    return { $: { block, type: Object.entries(ARRAYS).find(([, type]) => own instanceof type)?.[0] } };
  });
  return blocks.with(0, Buffer.from(json));
}

export function readPrecount<T>(blocks: Blocks, part: string): T | undefined {
  const read = (number: number): Buffer => blocks.get(LEXICON, part, number);
  const revived = (reference: Reference): Pages | ArrayBufferView => {
    if (reference.type === 'Pages') return new Pages(reference.count, (number) => read(reference.block + number));
    const [{ buffer, byteOffset, length }, type] = [inflateRawSync(read(reference.block)), ARRAYS[reference.type]];
    return new type(buffer as ArrayBuffer, byteOffset, length / type.BYTES_PER_ELEMENT);
  };
  const json = blocks.find(LEXICON, part);
  return json && JSON.parse(json.toString(), (_, value) => (value?.$ ? revived(value.$) : value));
}
