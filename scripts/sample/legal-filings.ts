/** Material facts, minutes and notices: the legal side of the sample. */

import type { Rules } from './grammar.ts';

export interface Filing {
  category: string;
  type: string;
  subject: string;
  /** Its paragraphs, as templates. Those that start with `# ` are headings. */
  paragraphs: string[];
}

export const LEGAL_PHRASES: Rules = {
  letterhead: '<NAME>\n\nCompanhia Aberta\n\nCNPJ nº <cnpj>',
  announces:
    'A <name> (“Companhia”), {em cumprimento ao|nos termos do|em atendimento ao} disposto no art. 157, § 4º, da Lei nº 6.404/76 e na <rule>, {comunica|informa|vem informar} aos seus acionistas e ao mercado em geral que',
  informed: 'A Companhia manterá seus acionistas e o mercado informados sobre os desdobramentos relevantes do assunto.',
  signature: '<city>, <date>.\n\nDiretor de Relações com Investidores',
  conditions:
    'A conclusão da operação {está sujeita ao|depende do} cumprimento de condições precedentes usuais, entre as quais a aprovação {do Conselho Administrativo de Defesa Econômica (CADE)|dos credores|da assembleia geral}, e {deve ocorrer|é esperada} em até <few> meses.',
  proceeds:
    'Os recursos {serão destinados a|destinam-se a|serão utilizados para} {reforçar o capital de giro|fortalecer a estrutura de capital|financiar o plano de investimentos} e <effort>.',
  target:
    '{Aldebrã|Corisca|Miravale|Tessália Nova|Ubirajá|Solferina} {Participações|Serviços|Empreendimentos} {Ltda.|S.A.}',
  vote: '{por unanimidade|por unanimidade de votos e sem ressalvas|por maioria de votos}',
  boardItem: [
    'aprovar as informações {trimestrais|financeiras} da Companhia, acompanhadas do relatório dos auditores independentes',
    'aprovar o orçamento de capital, no valor de <large>, e autorizar a Diretoria a executá-lo',
    'autorizar a contratação de financiamento de <small>, com prazo de <few> anos, para <effort>',
    'aprovar a {revisão|nova versão} da política de {gestão de riscos|transações com partes relacionadas|remuneração|negociação de valores mobiliários}',
    'eleger o Diretor {Financeiro|de Operações|Comercial|Jurídico}, com mandato de {dois|três} anos',
    'aprovar o pagamento de juros sobre o capital próprio, no montante bruto de <tiny>',
    'aprovar o aumento do capital social em <tiny>, dentro do limite do capital autorizado, em razão do exercício de opções de compra de ações',
    'autorizar a prestação de garantia em favor da controlada <target>, até o limite de <small>',
    'aprovar a proposta de {ampliação|modernização|venda} da <unit> de <place>',
  ],
};

const fact = (subject: string, ...paragraphs: string[]): Filing => ({
  category: 'Fato Relevante',
  type: '',
  subject,
  paragraphs: ['<letterhead>', '# FATO RELEVANTE', ...paragraphs, '<informed>', '<signature>'],
});

export const FACTS_IN_GOOD_TIMES: Filing[] = [
  fact(
    'Aquisição de participação societária',
    '<announces> celebrou, nesta data, contrato para a aquisição de {51|60|75|100}% do capital social da <target>, pelo preço de <large>, {a ser pago em <few> parcelas|sujeito a ajustes de capital de giro}.',
    'A sociedade adquirida atua no mercado de <product> do <region> e teve lucro líquido de <tiny> no último exercício. Esperam-se sinergias de <tiny> por ano. <outlook.good>',
    '<conditions>',
  ),
  fact(
    'Programa de recompra de ações',
    '<announces> o Conselho de Administração aprovou programa de recompra de até <shares> ações ordinárias, {equivalentes|correspondentes} a <low> do capital social, sem redução do capital.',
    'As ações serão mantidas em tesouraria para posterior alienação ou cancelamento. As aquisições far-se-ão em bolsa, a preços de mercado, no prazo de {12|18} meses. <outlook.good>',
  ),
  fact(
    'Plano de investimentos',
    '<announces> o Conselho de Administração aprovou investimento de <large> em uma nova <unit> em <place>, que deverá {entrar em operação|estar concluída} em <next>.',
    '<economy.good> O projeto criará <count> empregos e será financiado com {capital próprio|recursos do caixa} e dívida de longo prazo. <outlook.good>',
    '<disclaimer>',
  ),
  fact(
    'Incorporação de controlada',
    '<announces> submeterá à assembleia geral a incorporação da <target>, de cujo capital social detém a totalidade.',
    'A incorporação {visa a|tem por objetivo} simplificar a estrutura societária e reduzir custos, e não resultará em aumento de capital nem em direito de recesso. Estima-se que suas despesas, {incluídos|somados} os honorários de avaliadores e advogados, não excedam <tiny>.',
    '<conditions>',
  ),
];

export const FACTS_IN_BAD_TIMES: Filing[] = [
  fact(
    'Revisão de projeções',
    '<announces> decidiu {rever|descontinuar} as projeções divulgadas para <year>, em razão da {deterioração|piora} do cenário <scope>.',
    '<economy.bad> <trade.bad> <event> <outlook.bad>',
    '<disclaimer>',
  ),
  fact(
    'Aumento de capital',
    '<announces> o Conselho de Administração aprovou aumento de capital de <large>, mediante a emissão de <shares> ações ordinárias, para subscrição privada.',
    '<economy.bad> <proceeds>',
    'Os acionistas terão direito de preferência na proporção de sua participação no capital social, e poderão exercê-lo no prazo de 30 dias. Quem não o fizer sofrerá diluição de até <pct>.',
  ),
  fact(
    'Alienação de ativos',
    '<announces> {celebrou|assinou} contrato para a venda da <unit> de <place> à <target>, por <small>.',
    '<economy.bad> <proceeds> A venda resultará em perda contábil de <tiny>.',
    '<conditions>',
  ),
  fact(
    'Suspensão temporária de atividades',
    '<announces> suspenderá por <few> semanas as atividades da <unit> de <place>.',
    '<economy.bad> <event> Os empregados entrarão em férias coletivas, e ainda não é possível estimar o efeito da paralisação sobre o lucro do exercício. <outlook.bad>',
  ),
];

export const BILINGUAL_FACT: Filing = fact(
  'Emissão de debêntures',
  '<announces> o Conselho de Administração aprovou a emissão de debêntures simples, não conversíveis em ações, no valor de R$ <issue> milhões, com vencimento em cinco anos.',
  'Os recursos serão destinados ao reforço do capital de giro e ao pagamento de dívidas de curto prazo. A oferta dirige-se exclusivamente a investidores profissionais.',
);
BILINGUAL_FACT.paragraphs.push(
  '# MATERIAL FACT',
  '<name> (the “Company”) hereby informs its shareholders and the market in general that the Board of Directors has approved the issue of simple debentures, not convertible into shares, in the amount of R$ <issue> million, maturing in five years.',
  'The proceeds will be used to strengthen working capital and to repay short-term debt. The offering is intended only for professional investors.',
  'The Company will keep its shareholders and the market informed of any material developments.',
  'Investor Relations Officer',
);

const CLOSING =
  'Encerramento: nada mais havendo a tratar, lavrou-se a presente ata, que, lida e aprovada, foi assinada pelos presentes.';

export const BOARD_MINUTES: Filing = {
  category: 'Reunião da Administração',
  type: 'Conselho de Administração',
  subject: 'Ata de reunião do Conselho de Administração',
  paragraphs: [
    '<letterhead>',
    '# ATA DA REUNIÃO DO CONSELHO DE ADMINISTRAÇÃO',
    '1. Data, hora e local: em <date>, às {9|10|14|15}h00, na sede da Companhia, em <city>.',
    '2. Presença: {a totalidade|a maioria} dos membros do Conselho de Administração, convocados na forma do estatuto social.',
    '3. Exposição: o Diretor {Presidente|Financeiro} {apresentou|expôs} aos conselheiros {o desempenho dos negócios|o andamento do orçamento} e sua avaliação do cenário <scope>.',
    '4. Deliberações: {examinadas|discutidas} as matérias, os conselheiros decidiram, <vote>:',
    '(i) <boardItem>;',
    '(ii) <boardItem>; e',
    '(iii) <boardItem>.',
    `5. ${CLOSING}`,
    'Secretário da Mesa',
  ],
};

export const MEETING_MINUTES: Filing = {
  category: 'Assembleia',
  type: 'AGO/E',
  subject: 'Ata da assembleia geral ordinária e extraordinária',
  paragraphs: [
    '<letterhead>',
    '# ATA DA ASSEMBLEIA GERAL ORDINÁRIA E EXTRAORDINÁRIA',
    '1. Data, hora e local: em <date>, às {10|11|14}h00, na sede da Companhia, em <city>.',
    '2. Presença: acionistas titulares de {6|7|8}{1|4|7},{2|5|9}% do capital social votante, além de representantes do Conselho Fiscal e dos auditores independentes.',
    '3. Deliberações: os acionistas resolveram, <vote>:',
    'a) aprovar as contas dos administradores e as demonstrações financeiras do exercício social encerrado em 31 de dezembro de <last>;',
    'b) aprovar a destinação do lucro líquido do exercício, sendo 5% para a reserva legal, {25|30|40}% para dividendos e o saldo para a reserva de retenção de lucros;',
    'c) {eleger|reeleger} {cinco|sete|nove} membros para o Conselho de Administração, dos quais {dois|três} são independentes;',
    'd) fixar a remuneração global dos administradores em até <tiny>; e',
    'e) aprovar o aumento do capital social em <small>, mediante a capitalização de reservas, sem emissão de ações, e alterar o art. 5º do estatuto social.',
    `4. ${CLOSING}`,
    'Presidente da Mesa',
  ],
};

export const NOTICE: Filing = {
  category: 'Aviso aos Acionistas',
  type: '',
  subject: 'Pagamento de juros sobre o capital próprio',
  paragraphs: [
    '<letterhead>',
    '# AVISO AOS ACIONISTAS',
    'A <name> comunica que o Conselho de Administração {aprovou|declarou} juros sobre o capital próprio de <tiny>, {equivalentes|correspondentes} a R$0,<count> por ação, com base no lucro apurado {no semestre|até esta data}.',
    'O valor será imputado ao dividendo mínimo obrigatório de <year> e está sujeito à retenção de 15% de imposto de renda na fonte, exceto para os acionistas imunes ou isentos.',
    'O pagamento será feito em até {30|45|60} dias, sem atualização monetária. Os acionistas com cadastro desatualizado devem regularizá-lo junto ao banco escriturador. Dúvidas podem ser enviadas para ri@<domain>.',
    '<signature>',
  ],
};
