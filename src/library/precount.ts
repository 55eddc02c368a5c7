/** The process that stores a corpus's precounts. It asks the long questions at their defaults, and keeps what they count. */
import { CONTENT_TAGS } from '../analyses/collocation/arcs.ts';
import { perOrYear, splitScope } from '../analyses/groups.ts';
import { UserError } from '../messages/errors.ts';
import { frequenciesOf } from '../search/counts.ts';
import { selectSubcorpus } from '../search/subcorpus/select.ts';
import { type Store, usualMemory } from '../store/store.ts';
import { CorpusWriter } from '../store/writer.ts';
import { openCorpus } from './corpus.ts';

/** Half is for each thread's pass of a count, and half for the decoded words that they share. */
const MEGABYTES = 1600;

/** What they count does not depend on the query. */
const QUESTIONS: [analysis: string, options?: object][] = [
  ['prosody', { query: 'x' }],
  ...CONTENT_TAGS.map((as): [string, object] => ['thesaurus', { query: 'x', as }]),
  ['changes'],
  ['terms'],
  ['phrases'],
  ['ngrams'],
  ['triage'],
];

function countFrequencies(store: Store): void {
  const whole = selectSubcorpus(store);
  const per = perOrYear(whole, undefined);
  const scopes = [whole, ...(per ? splitScope(whole, per).map(({ scope }) => scope) : [])];
  for (const by of ['lower', 'lemma'] as const)
    for (const scope of scopes) {
      frequenciesOf(scope, by);
      scope.dropCounts();
    }
  frequenciesOf(selectSubcorpus(store, { prose: true, distinctSentences: true }), 'lemma');
}

/** A corpus may lack what a question needs, and another writer may have come first. */
function unlessRefused(error: unknown): void {
  if (!(error instanceof UserError)) throw error;
}

/** So that it does not keep the corpus locked after the build that started it was killed. */
const signal = {
  parent: process.ppid,
  get aborted(): boolean {
    return process.ppid !== this.parent;
  },
};

async function precount(path: string): Promise<void> {
  const writer = CorpusWriter.open(path, { create: false });
  const corpus = openCorpus(path, { isPrecounting: true, memory: Math.min(MEGABYTES, usualMemory()) });
  const used = new Set<string>();
  try {
    await corpus.withStore((store) => {
      store.precounter = (part, value) => {
        if (value && !used.has(part)) writer.putPrecount(part, value);
        used.add(part);
      };
    });
    await corpus.withStore(countFrequencies, { signal }).catch(unlessRefused);
    for (const [name, options] of QUESTIONS) await corpus.run(name, options, { signal }).catch(unlessRefused);
    corpus.close();
    if (!signal.aborted) writer.keepPrecounts(used);
    writer.commit();
  } finally {
    writer.close();
  }
}

await precount(process.argv[2]).catch(unlessRefused);
