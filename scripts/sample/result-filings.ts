/** Management reports, earnings releases and calls: where the sample's companies speak of results. */

import type { Rules } from './grammar.ts';
import type { Filing } from './legal-filings.ts';

export const RESULT_PHRASES: Rules = {
  disclaimer:
    'As declarações sobre as perspectivas dos negócios baseiam-se em premissas da administração e não são garantia de desempenho, pois envolvem riscos e dependem de circunstâncias que podem ou não ocorrer.',
  house: '{Corretora|Gestora} {Fictícia|Imaginária|Hipotética}',
  topic: [
    'a margem',
    'a estrutura de capital',
    'os custos de <input>',
    'a demanda por <product>',
    'a política de dividendos',
    'a concorrência no <region>',
    'o capital de giro',
  ],
  'question.bad': [
    'Com esse cenário {tão |mais |}<hard>, eu queria entender como {fica|vai ficar} o lucro {no ano que vem|no próximo trimestre}.',
    'A gente está {preocupado|um pouco preocupado} com a {piora|deterioração} do cenário. Vocês veem risco de {precisar de um aumento de capital|cortar os dividendos}?',
    'O resultado veio mais fraco do que a gente esperava. Até quando vai essa pressão sobre <topic>?',
    'Se o cenário continuar <hard>, qual é o espaço para <effort>?',
  ],
  'question.good': [
    'Parabéns pelo {resultado|trimestre}. Eu queria entender se esse crescimento do lucro é sustentável {num cenário mais <hard>|daqui para a frente}.',
    'Vocês falaram em perspectivas {positivas|favoráveis}. Dá para esperar {alguma aquisição|dividendos maiores} em <next>?',
    'A margem surpreendeu positivamente. Quanto disso vem de preço e quanto vem do esforço para <effort>?',
    'Com a melhora do cenário, faz sentido acelerar os investimentos no <region>?',
  ],
  followUp: [
    'E a minha segunda pergunta é sobre <topic>. O que mudou desde o último trimestre?',
    'Vocês poderiam falar um pouco mais sobre <topic>?',
    'Eu também gostaria de saber como vocês estão vendo <topic>.',
  ],
  'answer.bad': [
    'Olha, o cenário {realmente |de fato |}{está|continua} <hard>, e a gente não {espera|conta com} uma virada rápida.',
    'A gente sentiu, sim, a {queda da demanda|pressão de custos}, principalmente em <product>.',
    'Não vou negar que foi um trimestre difícil, mas a gente tem caixa para {atravessá-lo|enfrentar a crise} e continua a <effort>.',
  ],
  'answer.good': [
    'A gente está {bastante|muito} {confiante|otimista}, porque o crescimento veio de todas as linhas, inclusive de <product>.',
    'Eu diria que o pior ficou para trás, e a gente {já vê|enxerga} boas perspectivas <ahead>.',
    'Esse ganho é estrutural, e tem a ver com o que a gente fez para <effort>.',
  ],
  exchange:
    'Analista (<house>): {Bom dia|Olá, bom dia a todos}. <question> <followUp>\n\nDiretor {Presidente|Financeiro}: {Obrigado pela pergunta|Boa pergunta|Vamos lá}. <answer> <result> <outlook>',
};

export const MANAGEMENT_REPORT: Filing = {
  category: 'Dados Econômico-Financeiros',
  type: 'Relatório da Administração',
  subject: 'Relatório da administração de <year>',
  paragraphs: [
    '# Relatório da Administração de <year>',
    'A administração da <name> submete aos acionistas o relatório do exercício social de <year>.',
    '# Mensagem da administração',
    '<economy> <event> <economy> <economy>',
    '<trade> <plan> <trade>',
    '# Desempenho econômico-financeiro',
    '<revenueLine> <result> <result>',
    '<earnings> <result>',
    '# Pessoas e sustentabilidade',
    '<people> <people>',
    '# Perspectivas',
    '<outlook> <economy> <outlook> <plan>',
    'Agradecemos aos acionistas, clientes, fornecedores e colaboradores pela confiança.',
  ],
};

export const RELEASE: Filing = {
  category: 'Dados Econômico-Financeiros',
  type: 'Press-release',
  subject: 'Resultados do <quarter>',
  paragraphs: [
    '# <short> divulga os resultados do <quarter>',
    '<city>, <date>. A <name> {anuncia|apresenta} hoje os resultados do <ordinal> trimestre de <year>.',
    '# Destaques',
    '- <revenueLine>\n- <earnings>\n- <trade>',
    '<table>',
    '# Comentário da administração',
    '<economy> <economy> <event>',
    '<result> <result> <plan>',
    '<outlook> <outlook>',
    '<disclaimer>',
  ],
};

export const CALL: Filing = {
  category: 'Comunicado ao Mercado',
  type: 'Transcrição de teleconferência',
  subject: 'Teleconferência de resultados do <quarter>',
  paragraphs: [
    '# Transcrição da teleconferência de resultados do <quarter>',
    'Operadora: Bom dia, e sejam bem-vindos à teleconferência da <short> sobre os resultados do <ordinal> trimestre de <year>. <disclaimer> Passo a palavra ao Diretor Presidente.',
    'Diretor Presidente: Bom dia a todos. <economy> <event> <economy> <trade> <plan> <outlook>',
    'Diretor Financeiro: Obrigado. Vamos aos números, no slide {3|4|5}. <revenueLine> <result> <earnings> <result>',
    'Operadora: Iniciaremos agora a sessão de perguntas e respostas.',
    '<exchange>',
    'Operadora: Passamos à próxima pergunta.',
    '<exchange>',
    'Operadora: Temos tempo para mais uma pergunta.',
    '<exchange>',
    'Operadora: A teleconferência está encerrada. Agradecemos a participação de todos.',
  ],
};
