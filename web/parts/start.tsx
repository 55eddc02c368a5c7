import type { VNode } from 'preact';
import { useAnalysis } from '../app/request.ts';
import { change, params } from '../app/route.ts';
import { t } from '../language/locale.ts';
import { Blank } from './notice.tsx';

/** The words of Shu (2021) and others with a clear prosody come first, where the corpus has enough of them. */
const FAVOURITES = ['cenário', 'perspectivas', 'resultado', 'mercado', 'economia', 'lucro', 'crescimento'];

/** Frequent words of the subcorpus, to offer as examples. */
export function useExamples(): { item: string; frequency: number }[] {
  const scope = { where: params('where'), limit: 600 };
  const nouns = useAnalysis('freq', { ...scope, upos: 'NOUN' });
  // A corpus with no tags has no nouns to ask for.
  const words = useAnalysis(
    'freq',
    nouns.failure || nouns.value?.rows.length === 0 ? { ...scope, stoplist: 'pt' } : undefined,
  );
  const rows = ((words.value ?? nouns.value)?.rows ?? []).filter(({ item }) => /^\p{L}{4,}$/u.test(item));
  const favourites = FAVOURITES.flatMap((word) =>
    rows.filter(({ item, frequency }) => item === word && frequency >= 50),
  );
  return [...new Set([...favourites, ...rows])].slice(0, 6);
}

/** What a view shows until it has a query. */
export function Start({ together = 1 }: { together?: number }): VNode {
  const words = useExamples().map(({ item }) => item);
  const examples = words
    .map((_, i) => words.slice(i, i + together))
    .filter((query, i) => i % together === 0 && query.length === together);
  return (
    <Blank title={t('Type above, or try one of these', 'Digite acima, ou experimente um exemplo')}>
      <div class="choices">
        {examples.map((query) => (
          <a key={query.join()} class="button" href={change({ query })}>
            {query.join(', ')}
          </a>
        ))}
      </div>
    </Blank>
  );
}
