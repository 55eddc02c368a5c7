import type { Labels } from '../src/annotate/portuguese/labels.ts';
import { STOPWORDS } from '../src/text/stopwords.ts';
import { countOf, type Example } from './labels.ts';
import type { Random } from './random.ts';

const isUpper = (form: string) => /\p{Lu}/u.test(form) && form === form.toUpperCase();
const capitalised = (form: string) => form[0].toUpperCase() + form.slice(1);

/** Gives words in capitals the case that they mostly have inside these sentences, which the teacher reads far better. */
export function caseRestorer(sentences: string[][]): (forms: string[]) => string[] {
  const inner = sentences.flatMap((forms) => (forms.filter(isUpper).length < forms.length / 4 ? forms.slice(1) : []));
  const usual = new Map([...countOf(inner)].sort((a, b) => a[1] - b[1]).map(([form]) => [form.toLowerCase(), form]));
  return (forms) =>
    forms.map((form, i) => {
      const isShouted =
        isUpper(form) && (form.length > 4 || isUpper(forms[i - 1] ?? '') || isUpper(forms[i + 1] ?? ''));
      return isShouted ? (usual.get(form.toLowerCase()) ?? form) : form;
    });
}

/** A noun with the words that follow it in its phrase, as a sentence of its own. */
function nounPhraseOf(example: Example<string>, labels: Labels, random: Random): Example<string> | undefined {
  const { inputs, tags, heads, relations } = example;
  const uposAt = (i: number) => labels.upos[labels.tags[tags[i]]?.upos];
  const nouns = [...inputs.keys()].filter((i) => uposAt(i) === 'NOUN');
  const start = nouns[Math.floor(random() * nouns.length)];
  if (start === undefined) return undefined;
  // The teacher's heads can form a cycle, hence the bound on depth.
  const isBelow = (i: number, depth = 0): boolean =>
    i === start || (i > start && depth < 9 && isBelow(heads[i] - 1, depth + 1));
  let end = start + 1;
  while (end < inputs.length && isBelow(end) && uposAt(end) !== 'PUNCT' && uposAt(end) !== 'VERB') end++;
  const inner = heads.slice(start + 1, end).map((head) => head - start);
  if (end - start > 12 || inner.some((head) => head > end - start)) return undefined;
  return {
    inputs: inputs.slice(start, end),
    tags: tags.slice(start, end),
    heads: [0, ...inner],
    relations: [labels.relations.indexOf('root'), ...relations.slice(start + 1, end)],
  };
}

/**
 * Copies of some examples as filings would write them: all in capitals, with a stretch in capitals, and as headings.
 * Treebanks of news have almost none of these, and would teach that every capital marks a name.
 */
export function inCapitals(examples: Example<string>[], labels: Labels, random: Random): Example<string>[] {
  const upper = (example: Example<string>, from = 0, to = Infinity) => ({
    ...example,
    inputs: example.inputs.map((form, i) => (i >= from && i < to ? form.toUpperCase() : form)),
  });
  return examples.flatMap((example) => {
    const draw = random();
    if (draw < 0.05) return [upper(example)];
    if (draw < 0.07) {
      const from = Math.floor(random() * example.inputs.length);
      return [upper(example, from, from + 2 + random() * 6)];
    }
    const heading = draw < 0.22 && nounPhraseOf(example, labels, random);
    if (!heading) return [];
    if (draw < 0.14) return [upper(heading)];
    return [{ ...heading, inputs: heading.inputs.map((form) => (STOPWORDS.pt.has(form) ? form : capitalised(form))) }];
  });
}
