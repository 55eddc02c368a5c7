// A digest of the files whose rules make each stored index, so that an index made by other rules is never read.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MEASURES = ['src/analyses/measures', 'src/text/tokens'];
const SIGNS = ['rules', 'lexicon.ts', 'reach.ts', 'signs.ts', 'word-table.ts'].map(
  (name) => `src/analyses/prosody/${name}`,
);
const RULES = {
  formulas: ['src/search/repeats'],
  signs: [...SIGNS, 'src/analyses/concordance/near.ts'],
  tones: [...MEASURES, ...SIGNS, 'src/search/repeats', 'src/analyses/prosody/evidence.ts'],
  counts: ['src/search/repeats', 'src/search/stored-lists.ts'],
  features: [...MEASURES, 'src/search/cql', 'src/search/match', 'src/analyses/concordance/near.ts'],
  style: [...MEASURES, 'src/stats/diversity.ts', 'src/text/syllables.ts'],
  similarity: [...MEASURES, 'src/stats/term-vectors.ts'],
  precounts: ['text', 'stats', 'store', 'search', 'analyses', 'learn', 'triage'].map((name) => `src/${name}`),
};

/** @type {(path: string) => string[]} */
const filesOf = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesOf(join(path, name)))
    : [path];

/** @param {string} root */
export function digestRules(root) {
  const digests = Object.entries(RULES).map(([name, paths]) => {
    const digest = createHash('sha256');
    // Line endings aside, so that a corpus keeps its indexes from one system to another.
    for (const file of paths.flatMap((path) => filesOf(join(root, path))))
      digest.update(readFileSync(file, 'utf8').replaceAll('\r', ''));
    return [name, digest.digest('base64url')];
  });
  writeFileSync(join(root, 'dist/rules.json'), JSON.stringify(Object.fromEntries(digests)));
}
