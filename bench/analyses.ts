import type { AnalysisName, OptionsOf } from '../src/index.ts';
import { ANALYSIS_NAMES, loadAnalysis } from '../src/library/registry.ts';
import { writeParsedCorpus } from './corpus/write.ts';
import { library } from './library.ts';
import { figure, printTable, time } from './measure.ts';
import type { Workspace } from './workspace.ts';

const WORD = 'empresa';
const YEAR = 'year=2015';

/** A filter that takes every document, and so keeps an analysis from its precounts. */
export const UNCOUNTED = { where: 'year=1900..2100' };

const CHOSEN: { [Name in AnalysisName]?: OptionsOf<Name>[] } = {
  info: [{}, { where: YEAR }],
  freq: [{}, { upos: 'NOUN', by: 'lemma' }, { distinctSentences: true }],
  zipf: [{}],
  keywords: [{}, { where: YEAR, reference: 'rest' }],
  collocates: [{ query: WORD }, { query: WORD, per: 'year' }, { query: WORD, relation: 'amod' }],
  search: [
    { query: WORD },
    { query: 'presidente da república' },
    { query: WORD, sort: 'right' },
    { query: '[word="[A-Z].*" & upos!="PROPN"]' },
    { query: '[upos="ADJ"]+ [upos="NOUN"]' },
    { query: '[upos="DET"] []* [upos="VERB"]' },
    { query: 'a:[upos="NOUN"] []{1,3} b:[upos="NOUN"] :: a.lemma = b.lemma' },
    { query: '[upos="NOUN"] -amod-> [upos="ADJ"]' },
  ],
  group: [{ query: '[upos="NOUN"] [upos="ADJ"]' }],
  ngrams: [{}, { query: WORD }],
  phrases: [{}],
  terms: [{}],
  sketch: [{ query: WORD }],
  diff: [{ query: [WORD, 'governo'] }],
  thesaurus: [{ query: WORD }],
  dispersion: [{ query: WORD }],
  trend: [{ query: [WORD, 'governo'] }],
  changes: [{}],
  prosody: [{ query: WORD }],
  polar: [{ query: WORD }],
  drivers: [{ query: WORD }],
  evidence: [{ query: WORD }],
  tone: [{}],
  extract: [{}],
  triage: [{}],
  mentions: [{ where: YEAR }],
  triples: [{ arg1: WORD }, { where: YEAR }],
  repeats: [{}],
  fields: [{}],
  documents: [{ query: WORD }],
  read: [{ documentId: 1 }],
  brief: [{ document: '2', against: '1' }],
};

/** An analysis with no chosen cases is timed at its defaults. */
export const CASES: Record<string, object[]> = { ...CHOSEN };
for (const name of ANALYSIS_NAMES)
  CASES[name] ??= ['query' in (await loadAnalysis(name)).options.shape ? { query: WORD } : {}];

/** Times every analysis on a parsed corpus of each size. With two sizes, it shows how much faster than the corpus each time grows. */
export async function timeAnalyses(spaces: Workspace[], only: string[]): Promise<void> {
  const cases = Object.entries(CASES)
    .filter(([name]) => only.length === 0 || only.includes(name))
    .flatMap(([name, all]) => all.map((options) => ({ name, options, times: [] as number[] })));
  for (const space of spaces) {
    const corpus = library.openCorpus(space.generated('parsed.db', writeParsedCorpus));
    for (const { name, options, times } of cases) times.push((await time(() => corpus.run(name, options))).best);
    corpus.close();
  }
  const scale = spaces[spaces.length - 1].tokens / spaces[0].tokens;
  const label = (name: string, options: object): string =>
    `\`${[name, ...Object.entries(options).map(([key, value]) => (key === 'query' ? value : `${key}=${value}`))].join(' ')}\``;
  printTable(
    ['ms', ...spaces.map(({ tokens }) => `${tokens / 1e6}M`), ...(scale > 1 ? ['growth over the corpus'] : [])],
    cases.map(({ name, options, times }) => [
      label(name, options),
      ...times,
      ...(scale > 1 ? [`${figure(times[times.length - 1] / times[0] / scale)}x`] : []),
    ]),
  );
  console.log(`\nPeak memory: ${figure(process.resourceUsage().maxRSS / 1024)} MB`);
}
