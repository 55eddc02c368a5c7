import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import type { MorphologyData, Paradigm, WordClass } from '../src/annotate/portuguese/morphology.ts';
import { DATA, OTHER_TREEBANKS, readTreebankWords } from './data.ts';
import { countOf } from './labels.ts';

/** Diminutives, augmentatives and `vós` are half of MorphoBr and hardly occur. Imperatives repeat other forms. */
const LEFT_OUT = /\+(DIM|AUG|IMP|2\+PL)(\+|$)/;

/** Each lemma's forms with their inflections, under `lemma+class`. */
async function readMorphoBr(): Promise<Map<string, [form: string, inflection: string][]>> {
  const entries = new Map<string, [string, string][]>();
  const input = createReadStream(join(DATA, 'lexicons/morphobr.tsv.gz')).pipe(createGunzip());
  for await (const line of createInterface({ input })) {
    const [form, analysis] = line.trim().split('\t');
    if (LEFT_OUT.test(analysis)) continue;
    const [lemma, wordClass, ...marks] = analysis.split('+');
    // The treebanks keep a superlative as a lemma of its own.
    const key = `${marks.includes('SUPER') ? form.replace(/[oa]s?$/, 'o') : lemma}+${wordClass}`;
    if (!entries.has(key)) entries.set(key, []);
    entries.get(key)?.push([form, marks.join('+')]);
  }
  return entries;
}

function commonPrefix(words: string[]): string {
  let prefix = words[0];
  while (!words.every((word) => word.startsWith(prefix))) prefix = prefix.slice(0, -1);
  return prefix;
}

/** MorphoBr as stems and paradigms. Lemmas are ranked by their count in the treebanks, then by being in common use. */
export async function buildMorphology(): Promise<MorphologyData> {
  const words = ['bosque', ...OTHER_TREEBANKS].flatMap((name) => readTreebankWords(name, 'train').flat());
  const counts = countOf(words.map((word) => word.lemma));
  const inUse = new Set(readFileSync(join(DATA, 'general/subtitles-50k.txt'), 'utf8').split(/\s/));
  const paradigms = new Map<string, number>();
  const lemmas = [...(await readMorphoBr())].map(([key, forms]) => {
    const [lemma, wordClass] = key.split('+') as [string, WordClass];
    const stem = commonPrefix([lemma, ...forms.map(([form]) => form)]);
    const endings: Paradigm['endings'] = {};
    for (const [form, inflection] of forms.sort()) {
      const ending = form.slice(stem.length);
      endings[ending] = [...new Set([...(endings[ending] ?? []), inflection])];
    }
    const paradigm = JSON.stringify({ wordClass, lemmaEnding: lemma.slice(stem.length), endings } satisfies Paradigm);
    if (!paradigms.has(paradigm)) paradigms.set(paradigm, paradigms.size);
    const evidence = (counts.get(lemma) ?? 0) + (inUse.has(lemma) ? 0.5 : 0);
    return { stem, paradigm: paradigms.get(paradigm) ?? 0, evidence };
  });
  lemmas.sort((a, b) => b.evidence - a.evidence);
  return {
    paradigms: [...paradigms.keys()].map((paradigm) => JSON.parse(paradigm)),
    stems: lemmas.map(({ stem }) => stem),
    paradigmOfStem: lemmas.map(({ paradigm }) => paradigm),
    attested: lemmas.filter(({ evidence }) => evidence > 0).length,
  };
}
