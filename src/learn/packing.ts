/** JSON that also holds typed arrays, each as `{ dtype, base64 }` under NumPy's name for its type. */
const ARRAYS = { int32: Int32Array, float32: Float32Array, float64: Float64Array };

type Dtype = keyof typeof ARRAYS;
type TypedArray = InstanceType<(typeof ARRAYS)[Dtype]>;

/** Copies plain data, with `replace` applied to each typed array. */
export function mapArrays(value: unknown, replace: (dtype: Dtype, bytes: Buffer) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, replace));
  const dtype = (Object.keys(ARRAYS) as Dtype[]).find((name) => value instanceof ARRAYS[name]);
  if (!dtype) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapArrays(item, replace)]));
  const { buffer, byteOffset, byteLength } = value as TypedArray;
  return replace(dtype, Buffer.from(buffer, byteOffset, byteLength));
}

export function pack(value: unknown): unknown {
  return mapArrays(value, (dtype, bytes) => ({ dtype, base64: bytes.toString('base64') }));
}

export function unpack(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(unpack);
  const { dtype, base64 } = value as { dtype: Dtype; base64?: unknown };
  // The bytes are copied, as a Buffer need not start where a typed array may.
  if (typeof base64 === 'string' && Object.hasOwn(ARRAYS, dtype))
    return new ARRAYS[dtype](new Uint8Array(Buffer.from(base64, 'base64')).buffer);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unpack(item)]));
}
