import { z } from 'zod';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { joined, t, type Wording } from '../messages/wording.ts';

/** An option as the command line, URLs and documents see it: the JSON Schema of its value, with its name. */
export interface Parameter {
  name: string;
  required: boolean;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array';
  about: Wording;
  /** What stands for its value in the help. */
  title?: string;
  /** Of a text that may be given in several parts. */
  repeatable?: boolean;
  enum?: string[];
  default?: unknown;
  /** Its value when it is given with none. */
  preset?: string;
  minimum?: number;
  maximum?: number;
  maxItems?: number;
}

export function parametersOf(options: z.ZodObject): Parameter[] {
  const { properties = {} } = z.toJSONSchema(options);
  return Object.entries(properties).map(([name, schema]) => ({
    ...(schema as Omit<Parameter, 'name' | 'required'>),
    name,
    required: !z.safeParse(options.shape[name], undefined).success,
  }));
}

export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The value for what was typed, once or several times. What cannot be read stays text, for the schema to refuse. */
export function fromText(
  parameter: Pick<Parameter, 'name' | 'type' | 'enum' | 'repeatable'> | undefined,
  typed: string[],
): unknown {
  if (!parameter || parameter.type === 'array' || parameter.repeatable) return typed;
  const [first] = typed;
  if (typed.some((other) => other !== first))
    throw new UserError(messages.optionRepeated({ option: parameter.name, values: typed }));
  const plain = first.trim().toLowerCase();
  if (parameter.type === 'boolean')
    return ['', 'true', '1'].includes(plain) || (['false', '0'].includes(plain) ? false : first);
  if (parameter.type === 'string') return parameter.enum?.find((value) => value.toLowerCase() === plain) ?? first;
  return (parameter.type === 'integer' ? /^-?\d+$/ : /^-?\d*[.,]?\d+$/).test(plain)
    ? Number(plain.replace(',', '.'))
    : first;
}

/** Making a schema costs more than a light query. */
const strictSchemas = new WeakMap<z.ZodObject, z.ZodObject>();

/** Checks options and fills in their defaults. */
export function parseOptions<Schema extends z.ZodObject>(
  command: string,
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  const strict = strictSchemas.get(schema) ?? schema.strict();
  strictSchemas.set(schema, strict);
  const parsed = strict.safeParse(given, { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data as z.output<Schema>;
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys')
    throw new UserError(messages.noOption({ command, option: issue.keys[0], options: Object.keys(schema.shape) }));
  const parameter = parametersOf(schema).find(({ name }) => name === issue.path[0]);
  if (!parameter) throw new UserError(messages.optionsNotObject({ command }));
  const { name: option, about } = parameter;
  if (issue.input === undefined) throw new UserError(messages.optionMissing({ command, option, about }));
  const value = String(JSON.stringify(issue.input)).slice(0, 80);
  throw new UserError(messages.optionUnsuited({ command, option, value, takes: expectation(parameter) }));
}

function expectation({ type, enum: values, minimum, maximum = Infinity, maxItems }: Parameter): Wording {
  if (values) return t(`one of ${values.join(', ')}`, `um destes valores: ${values.join(', ')}`);
  if (type === 'boolean') return t('true or false', 'true ou false');
  if (type === 'string') return t('text', 'um texto');
  if (type === 'array') return t(`up to ${maxItems} texts`, `até ${maxItems} textos`);
  const kind = type === 'integer' ? t('a whole number', 'um número inteiro') : t('a number', 'um número');
  const range =
    maximum > 1e9
      ? t(`from ${minimum} up`, `a partir de ${minimum}`)
      : t(`from ${minimum} to ${maximum}`, `de ${minimum} a ${maximum}`);
  return joined([kind, range], ' ');
}
