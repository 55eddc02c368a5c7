/** How each field of a result is headed, explained and written. */
import { fieldName, valueName } from './labels.ts';
import { day, number, t } from './locale.ts';

interface Heading {
  name: string;
  help?: string;
  /** Only of numbers. */
  digits?: number;
  signed?: boolean;
}

const count = (name: string, help?: string): Heading => ({ name, help, digits: 0 });
const real = (name: string, help?: string, digits = 2): Heading => ({ name, help, digits });
const signed = (name: string, help?: string, digits = 2): Heading => ({ name, help, digits, signed: true });

const HEADINGS: Record<string, Heading> = {
  item: { name: t('Word', 'Palavra') },
  query: { name: t('Query', 'Busca') },
  series: { name: t('Series', 'Série') },
  group: { name: t('Group', 'Grupo') },
  value: { name: t('Value', 'Valor') },
  sentence: { name: t('Sentence', 'Frase') },
  direction: { name: t('Direction', 'Direção') },
  examples: { name: t('Shared contexts', 'Contextos em comum') },
  rank: count(t('Rank', 'Posição')),
  frequency: count('Freq.', t('Frequency', 'Frequência')),
  leftFrequency: count(t('Left', 'Esq.'), t('Times to the left', 'Vezes à esquerda')),
  rightFrequency: count(t('Right', 'Dir.'), t('Times to the right', 'Vezes à direita')),
  corpusFrequency: count('Total', t('Its frequency in the subcorpus', 'Sua frequência no subcorpus')),
  referenceFrequency: count('Ref.', t('Frequency in the reference', 'Frequência na referência')),
  fromFrequency: count(t('Before', 'Antes')),
  toFrequency: count(t('After', 'Depois')),
  documents: count('Docs', t('Documents in which it occurs', 'Documentos em que ocorre')),
  range: count('Docs', t('Documents in which it occurs', 'Documentos em que ocorre')),
  tokens: count('Tokens'),
  types: count('Types', t('Distinct tokens', 'Tokens distintos')),
  sentences: count(t('Sentences', 'Frases')),
  hits: count(t('Hits', 'Ocorr.'), t('Hits of the query', 'Ocorrências da busca')),
  contexts: count(t('Contexts', 'Contextos')),
  positive: count('Pos.', t('Positive evidence', 'Evidências positivas')),
  negative: count('Neg.', t('Negative evidence', 'Evidências negativas')),
  plainLaw: count('f·r = k', t('What the plain law predicts', 'O que a lei simples prevê')),
  fitted: count(t('Fitted', 'Ajuste'), t('What the least-squares line predicts', 'O que a reta ajustada prevê')),
  perMillion: real(t('Per million', 'Por milhão'), t('Per million tokens', 'Por milhão de tokens'), 1),
  percent: real('%', undefined, 1),
  first: real(t('First', 'Início'), t('Per million, in the first period', 'Por milhão, no primeiro período'), 0),
  last: real(t('Last', 'Fim'), t('Per million, in the last period', 'Por milhão, no último período'), 0),
  mi: real(
    'MI',
    t('Mutual information. Favours rare, exclusive pairs', 'Informação mútua. Favorece pares raros e exclusivos'),
  ),
  mi3: real('MI3'),
  t: real('t', t('t-score. Favours frequent pairs', 'Escore t. Favorece pares frequentes')),
  z: real('z', valueName('z')),
  ll: real('LL', valueName('ll'), 1),
  dice: real('Dice', undefined, 3),
  logDice: real(
    'logDice',
    t('At most 14, whatever the size of the corpus', 'No máximo 14, seja qual for o tamanho do corpus'),
  ),
  deltaP: real('ΔP', valueName('deltaP'), 4),
  deltaPReverse: real('ΔP inv.', valueName('deltaPReverse'), 4),
  npmi: real('NPMI'),
  ratio: real(valueName('ratio'), t('How many times as frequent it is here', 'Quantas vezes é mais frequente aqui')),
  logRatio: real('Log Ratio'),
  simpleMaths: real('S. maths', 'Simple maths'),
  bic: real('BIC', undefined, 1),
  relevance: real(
    t('Relevance', 'Relevância'),
    t('The probability of the relevant classes', 'A probabilidade das classes relevantes'),
  ),
  similarity: real(t('Similarity', 'Semelhança')),
  dp: real('DP', t('From 0 (even) to 1', 'De 0 (uniforme) a 1')),
  juillandD: real('Juilland', t('From 0 to 1 (even)', 'De 0 a 1 (uniforme)')),
  arf: real('ARF', t('Average reduced frequency', 'Frequência média reduzida'), 1),
  p: real('p', t('Mann-Kendall test', 'Teste de Mann-Kendall'), 3),
  pCorrected: real(
    t('Adj. p', 'p ajust.'),
    t('The Mann-Kendall p times the words compared', 'O p de Mann-Kendall vezes as palavras comparadas'),
    3,
  ),
  score: signed(t('Score', 'Escore'), t('From −1, all negative, to +1', 'De −1, tudo negativo, a +1')),
  low: signed(t('95% low', 'IC mín.'), t('Lower end of the 95% interval', 'Limite inferior do intervalo de 95%')),
  high: signed(t('95% high', 'IC máx.'), t('Upper end of the 95% interval', 'Limite superior do intervalo de 95%')),
  baseline: signed(t('Baseline', 'Base'), t('The tone of all the text', 'O tom de todo o texto')),
  change: signed(t('Effect', 'Efeito'), t('How far it moved the score', 'Quanto moveu o escore'), 3),
  contribution: signed(t('Share', 'Peso'), t('Its part of the score', 'Sua parte do escore'), 3),
  difference: signed(t('Diff.', 'Dif.'), t('Difference in logDice', 'Diferença de logDice'), 1),
};

export function headingOf(key: string): Heading {
  return Object.hasOwn(HEADINGS, key) ? HEADINGS[key] : { name: fieldName(key) };
}

export function cellText(key: string, value: unknown): string {
  if (value === null || value === undefined || value === '') return '–';
  if (typeof value === 'object') return JSON.stringify(value);
  if (typeof value !== 'number')
    return key === 'direction' ? valueName(String(value)) : key === 'date' ? day(String(value)) : String(value);
  const { digits = Number.isInteger(value) ? 0 : 2, signed } = headingOf(key);
  return ['p', 'pCorrected'].includes(key) && value < 0.001 ? `< ${number(0.001, 3)}` : number(value, digits, signed);
}

export const pValue = (p: number): string => (p < 0.001 ? `p ${cellText('p', p)}` : `p = ${cellText('p', p)}`);
