/** The formulas that the API names, in Portuguese. A clause that is not here stays in English, so none is ever misstated. */
import { namer } from './labels.ts';
import { t } from './locale.ts';

const EVIDENCE = 'polar lemmas within 2 tokens of the hit or tied to it in the tree, after negation and direction';
const EVIDENCIA =
  'lemas polares a até 2 tokens da ocorrência ou ligados a ela na árvore, depois de aplicadas a negação e a direção';
const [BALANCE, SALDO] = [
  '(positive - negative) / (positive + negative)',
  '(positivas − negativas) / (positivas + negativas)',
];

const clauseOf = namer({
  [EVIDENCE]: EVIDENCIA,
  [`${BALANCE} over ${EVIDENCE}`]: `${SALDO}, sobre os ${EVIDENCIA}`,
  [`${BALANCE} over all polar lemmas, after negation and direction`]: `${SALDO}, sobre todos os lemas polares, depois de aplicadas a negação e a direção`,
  [`the change in each collocate's part of the score, over ${EVIDENCE}`]: `a variação da parte de cada colocado no escore, sobre os ${EVIDENCIA}`,
  'Wilson interval and Cochran-Armitage trend on effective sizes':
    'intervalo de Wilson e tendência de Cochran-Armitage sobre tamanhos efetivos',
  'ranked by the Cochran-Armitage z of the frequency over time':
    'ordenado pelo z de Cochran-Armitage da frequência ao longo do tempo',
  'Mann-Kendall test over the periods': 'teste de Mann-Kendall sobre os períodos',
  'expected count fn·fc/N, as in Sketch Engine': 'frequência esperada fn·fc/N, como no Sketch Engine',
  'expected count window·fn·fc/N, as in CQPweb': 'frequência esperada janela·fn·fc/N, como no CQPweb',
  "each side's logDice as in the word sketch, and their difference":
    'o logDice de cada lado, como no perfil da palavra, e a diferença entre eles',
  "range, Gries's DP and Juilland's D over documents": 'alcance, DP de Gries e D de Juilland sobre os documentos',
  'average reduced frequency over tokens in corpus order':
    'frequência média reduzida sobre os tokens, na ordem do corpus',
  'documents in corpus order': 'documentos na ordem do corpus',
  'documents and tokens under each value': 'documentos e tokens de cada valor',
  'frequency per million tokens, punctuation included': 'frequência por milhão de tokens, incluída a pontuação',
  "rules over the sentences that table 18 of Shu (2021) chooses, with each document's defined terms resolved":
    'regras sobre as frases que a tabela 18 de Shu (2021) seleciona, resolvidos os termos definidos de cada documento',
  "the model's probabilities, by falling relevance": 'as probabilidades do modelo, em ordem decrescente de relevância',
  'entities by a conditional random field, counted by their type and their text in lower case':
    'entidades por um campo aleatório condicional (CRF), contadas pelo tipo e pelo texto em minúsculas',
  'a subject, a predicate and a complement from the dependency tree, with the confidence of the shipped classifier':
    'sujeito, predicado e complemento tirados da árvore de dependências, com a confiança do classificador padrão',
  'counts of hits': 'contagem de ocorrências',
  'per million tokens of the subcorpus or, by a field, of each group':
    'por milhão de tokens do subcorpus ou, ao agrupar por um campo, de cada grupo',
  'corpus profile of Shu (2021), tables 23 to 26': 'perfil do corpus de Shu (2021), tabelas 23 a 26',
  'types are tokens as written, punctuation included': 'types são os tokens como escritos, incluída a pontuação',
  'two-term log-likelihood of Shu (2021), formula 75': 'log-verossimilhança de dois termos de Shu (2021), fórmula 75',
  'runs of items within a sentence': 'sequências de itens dentro de uma frase',
  'a stop list hides those that start or end with a stop word':
    'a lista de exclusão oculta as que começam ou terminam com uma palavra dela',
  'NPMI of neighbours within a sentence, after stop words, numbers and punctuation are removed, as in Shu (2021), section 4.2.2':
    'NPMI de vizinhos numa frase, retiradas as palavras gramaticais, os números e a pontuação, como em Shu (2021), seção 4.2.2',
  'the sentences of one document, in every language': 'as frases de um documento, em todos os idiomas',
  'sentences with the same tokens, whatever their case and spacing':
    'frases com os mesmos tokens, sem distinção de maiúsculas ou espaços',
  'the shortest match from each start and the earliest of those that end together, as in CQP':
    'a ocorrência mais curta a partir de cada início, e a primeira das que terminam juntas, como no CQP',
  "logDice of the pair, over the headword's frequency in the relation and the collocate's in the subcorpus":
    'logDice do par, sobre a frequência da palavra na relação e a do colocado no subcorpus',
  "overlap of the square roots of two words' shares of dependency contexts, weighted by the headword's positive PMI with each":
    'sobreposição das raízes quadradas das proporções de contextos de dependência das duas palavras, ponderada pela PMI positiva da palavra com cada contexto',
  'hits per million tokens of each group': 'ocorrências por milhão de tokens de cada grupo',
  'least squares of ln f on ln r over every rank': 'mínimos quadrados de ln f sobre ln r, em todas as posições',
  'discrete maximum-likelihood power law with x_min by Kolmogorov-Smirnov distance':
    'lei de potência discreta por máxima verossimilhança, com x_min pela distância de Kolmogorov-Smirnov',
});

const inPortuguese = (clause: string): string =>
  clauseOf(clause)
    .replace(/^ranked by (\w+)$/, 'ordenado por $1')
    .replace(
      /^noun phrases of 2 to (\d+) tokens, by the two-term log-likelihood over tokens$/,
      'sintagmas nominais de 2 a $1 tokens, pela log-verossimilhança de dois termos',
    );

export const formulaText = (formula: string): string => t(formula, formula.split('; ').map(inPortuguese).join('; '));
