/** JSON that also holds typed arrays, each as `{ dtype, base64 }` under NumPy's name for its type, and networks' weights. */
import { Weights } from './weights.ts';

const ARRAYS = { int32: Int32Array, float32: Float32Array, float64: Float64Array };

type Dtype = keyof typeof ARRAYS;
type TypedArray = InstanceType<(typeof ARRAYS)[Dtype]>;

/** Copies plain data, with `replace` applied to each typed array. Weights are shown to `meet`, and become their digest. */
export function mapArrays(
  value: unknown,
  replace: (dtype: Dtype, bytes: Buffer) => unknown,
  meet?: (weights: Weights) => void,
): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, replace, meet));
  if (value instanceof Weights) {
    meet?.(value);
    return { safetensors: [value.digest] };
  }
  const dtype = (Object.keys(ARRAYS) as Dtype[]).find((name) => value instanceof ARRAYS[name]);
  if (!dtype)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapArrays(item, replace, meet)]));
  const { buffer, byteOffset, byteLength } = value as TypedArray;
  return replace(dtype, Buffer.from(buffer, byteOffset, byteLength));
}

export function pack(value: unknown, meet?: (weights: Weights) => void): unknown {
  return mapArrays(value, (dtype, bytes) => ({ dtype, base64: bytes.toString('base64') }), meet);
}

/** `find` gives the weights of a digest. */
export function unpack(value: unknown, find?: (digest: string) => Weights): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => unpack(item, find));
  const { dtype, base64, safetensors } = value as { dtype: Dtype; base64?: unknown; safetensors?: unknown };
  // The bytes are copied, as a Buffer need not start where a typed array may.
  if (typeof base64 === 'string' && Object.hasOwn(ARRAYS, dtype))
    return new ARRAYS[dtype](new Uint8Array(Buffer.from(base64, 'base64')).buffer);
  // A list, since a table of words may have this word as a key.
  if (find && Array.isArray(safetensors)) return find(String(safetensors[0]));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unpack(item, find)]));
}
