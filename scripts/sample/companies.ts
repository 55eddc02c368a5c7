/** The invented companies. Every name, unit and project is grammatically feminine, so that phrases agree with all. */

import type { Rules } from './grammar.ts';

export interface Company {
  /** The first word of its name. */
  short: string;
  name: string;
  /** One digit repeated, which no CNPJ is. */
  cnpj: string;
  city: string;
  /** Net revenue in 2014, in millions of reais. */
  revenue: number;
  /** How much better than the economy it fares, from -1 to 1. */
  luck: number;
  /** The words of its trade, and things that go well and badly in it. */
  rules: Rules;
}

const TRADES: Omit<Company, 'short' | 'cnpj'>[] = [
  {
    name: 'Tavirama Energia S.A.',
    city: 'Fortaleza',
    revenue: 2400,
    luck: 0.2,
    rules: {
      sector: 'setor elétrico',
      product: ['energia elétrica', 'energia renovável', 'energia no mercado livre'],
      unit: ['usina eólica', 'usina solar', 'linha de transmissão', 'subestação', 'central hidrelétrica'],
      input: ['energia comprada', 'transmissão', 'manutenção dos aerogeradores'],
      customers: ['consumidores livres', 'clientes industriais'],
      'trade.good': [
        'A {boa|excelente} safra de ventos no Nordeste {elevou|ampliou} em <pct> a geração dos parques eólicos.',
        'A recuperação dos reservatórios {reduziu|diminuiu} o custo da energia comprada no mercado de curto prazo.',
        'Vencemos {dois|três|quatro} lotes no leilão de transmissão, com receita anual permitida de <small>.',
        'A disponibilidade das usinas {atingiu|alcançou} <high>, acima da referência fixada pela agência reguladora.',
      ],
      'trade.bad': [
        'A estiagem prolongada {agravou|acentuou} o risco hidrológico e nos obrigou a comprar energia a preços mais altos.',
        'O consumo industrial de energia {recuou|caiu} <pct>, e as distribuidoras ficaram sobrecontratadas.',
        'O atraso no licenciamento ambiental adiou em <few> meses a entrada em operação da <unit> de <place>.',
        'Ventos abaixo da média histórica {prejudicaram|limitaram} a geração dos parques do litoral.',
      ],
    },
  },
  {
    name: 'Quarapé Celulose S.A.',
    city: 'Curitiba',
    revenue: 5200,
    luck: 0.15,
    rules: {
      sector: 'setor de papel e celulose',
      product: ['celulose', 'papel para embalagens', 'papelão ondulado', 'celulose de fibra curta'],
      unit: ['fábrica', 'unidade florestal', 'linha de fibras', 'caldeira de biomassa'],
      input: ['madeira', 'produtos químicos', 'frete marítimo'],
      customers: ['clientes asiáticos', 'fabricantes de papel'],
      'trade.good': [
        'A forte demanda chinesa {sustentou|impulsionou} o preço da celulose, que subiu <pct> em dólares.',
        'As exportações {cresceram|avançaram} <pct> e responderam por <share> do volume vendido.',
        'A produtividade das florestas de eucalipto {melhorou|aumentou} <pct>, graças ao plantio de novos clones.',
        'A fábrica de <place> bateu recorde de produção, com <count> mil toneladas.',
      ],
      'trade.bad': [
        'O excesso de estoques nos portos {europeus|asiáticos} derrubou em <pct> o preço da celulose.',
        'A desvalorização do real elevou a dívida em moeda estrangeira, com perda cambial de <small>.',
        'A parada não programada da fábrica de <place> {reduziu|diminuiu} a produção em <count> mil toneladas.',
        'Incêndios florestais atingiram <count> hectares de plantio e causaram prejuízo de <small>.',
      ],
    },
  },
  {
    name: 'Orvalina Varejo S.A.',
    city: 'São Paulo',
    revenue: 3800,
    luck: -0.15,
    rules: {
      sector: 'varejo',
      product: ['eletrodomésticos', 'vestuário', 'móveis', 'artigos para o lar'],
      unit: ['loja', 'central de distribuição', 'loja de rua'],
      input: ['aluguel', 'mercadorias importadas', 'publicidade'],
      customers: ['consumidores', 'clientes do cartão próprio'],
      'trade.good': [
        'As vendas nas mesmas lojas {cresceram|avançaram} <pct>, com destaque para as linhas de <product>.',
        'O comércio eletrônico teve {forte|expressiva} expansão e já representa <share> das vendas.',
        'Inauguramos <few> lojas, todas com desempenho {melhor que o|superior ao} previsto.',
        'A boa aceitação das coleções permitiu reduzir as remarcações e {ampliar|recompor} a margem bruta.',
      ],
      'trade.bad': [
        'O fluxo de clientes nas lojas {caiu|recuou} <pct>, e as promoções {corroeram|comprimiram} a margem bruta.',
        'Fechamos <few> lojas deficitárias e renegociamos os contratos de aluguel.',
        'O endividamento das famílias {prejudicou|afetou} as vendas de bens duráveis, que dependem de crédito.',
        'Um inverno {curto|quente} deixou estoques elevados, liquidados com perda de <small>.',
      ],
    },
  },
  {
    name: 'Brumaré Logística S.A.',
    city: 'Santos',
    revenue: 1500,
    luck: 0,
    rules: {
      sector: 'setor de logística',
      product: ['serviços portuários', 'transporte ferroviário', 'serviços de armazenagem'],
      unit: ['base portuária', 'ferrovia', 'plataforma logística', 'estação de transbordo'],
      input: ['óleo diesel', 'manutenção da frota', 'dragagem'],
      customers: ['exportadores', 'embarcadores de grãos'],
      'trade.good': [
        'A safra recorde de {soja|milho} {elevou|ampliou} em <pct> o volume transportado.',
        'A movimentação de contêineres {cresceu|avançou} <pct>, com a conquista de novas linhas de navegação.',
        'As novas locomotivas {reduziram|diminuíram} em <pct> o consumo de combustível por tonelada.',
        'O tempo médio de espera dos navios caiu para <few> horas, o melhor resultado da nossa história.',
      ],
      'trade.bad': [
        'A quebra da safra de {milho|soja} deixou vagões ociosos e {reduziu|derrubou} em <pct> o volume transportado.',
        'A queda das importações esvaziou os pátios de armazenagem de <place>.',
        'Chuvas intensas interromperam a ferrovia por <few> dias, com perda de receita de <small>.',
        'O excesso de capacidade nos portos {acirrou|agravou} a disputa por cargas e pressionou as tarifas.',
      ],
    },
  },
  {
    name: 'Jandirana Alimentos S.A.',
    city: 'Goiânia',
    revenue: 4300,
    luck: 0.1,
    rules: {
      sector: 'setor de alimentos',
      product: ['laticínios', 'alimentos congelados', 'carne de frango', 'massas e biscoitos'],
      unit: ['fábrica', 'unidade de abate', 'granja', 'planta de processamento'],
      input: ['milho', 'farelo de soja', 'embalagens', 'leite'],
      customers: ['supermercados', 'atacadistas'],
      'trade.good': [
        'O lançamento de <few> produtos {fortaleceu|valorizou} nossas marcas e trouxe ganho de participação de mercado.',
        'A abertura de novos mercados {no Oriente Médio|na Ásia} {impulsionou|favoreceu} as exportações, que cresceram <pct>.',
        'A queda do preço dos grãos {aliviou|reduziu} o custo da ração em <pct>.',
        'Nossos produtos chegaram a <count> mil pontos de venda, com {boa|ótima} aceitação no Nordeste.',
      ],
      'trade.bad': [
        'A alta do milho {encareceu|onerou} a ração em <pct>, e não foi possível repassá-la aos preços.',
        'Embargos sanitários {suspenderam|interromperam} as exportações de <few> unidades.',
        'Com a perda de poder de compra, o consumidor migrou para marcas mais baratas, e o volume caiu <pct>.',
        'A seca {prejudicou|castigou} as bacias leiteiras e provocou escassez de matéria-prima.',
      ],
    },
  },
  {
    name: 'Zafirel Construtora S.A.',
    city: 'Belo Horizonte',
    revenue: 1100,
    luck: -0.25,
    rules: {
      sector: 'mercado imobiliário',
      product: ['imóveis residenciais', 'apartamentos', 'lotes urbanos', 'salas comerciais'],
      unit: ['obra', 'torre residencial', 'fábrica de pré-moldados'],
      input: ['aço', 'cimento', 'mão de obra'],
      customers: ['compradores', 'clientes de primeiro imóvel'],
      'trade.good': [
        'Lançamos <few> empreendimentos, com valor geral de vendas de <large> e {boa|excelente} velocidade de comercialização.',
        'A oferta de financiamento habitacional {favoreceu|estimulou} as vendas, que cresceram <pct>.',
        'Entregamos <count> unidades dentro do prazo e abaixo do custo orçado.',
        'Os distratos {caíram|recuaram} <pct>, e o banco de terrenos garante <few> anos de lançamentos.',
      ],
      'trade.bad': [
        'Os distratos {aumentaram|subiram} <pct>, diante da dificuldade dos compradores em obter financiamento.',
        'Adiamos <few> lançamentos para dar prioridade à venda do estoque pronto.',
        'Os saques da poupança tornaram o crédito imobiliário mais {escasso|restrito}.',
        'O atraso de <few> obras resultou em multas e indenizações de <small>.',
      ],
    },
  },
  {
    name: 'Pirilume Financeira S.A.',
    city: 'Porto Alegre',
    revenue: 2000,
    luck: 0,
    rules: {
      sector: 'setor financeiro',
      product: ['seguros', 'consórcios', 'planos de previdência', 'serviços de pagamento'],
      unit: ['agência', 'central de atendimento', 'plataforma de negócios'],
      input: ['captação', 'processamento de dados', 'cobrança'],
      customers: ['correntistas', 'pequenos empresários'],
      'trade.good': [
        'A carteira de crédito {cresceu|avançou} <pct>, puxada pelo {crédito consignado|financiamento de veículos}.',
        'A inadimplência acima de 90 dias {caiu|recuou} para <low>, o que permitiu reduzir as provisões.',
        'O índice de Basileia de 1{4|5|6},{2|5|8}% mostra uma base de capital {sólida|confortável}.',
        'A conta digital conquistou <count> mil clientes, com baixo custo de aquisição.',
      ],
      'trade.bad': [
        'A inadimplência acima de 90 dias {subiu|aumentou} para <low>, sobretudo entre as pequenas empresas.',
        'O aumento das provisões para devedores duvidosos consumiu <small> do resultado.',
        'Fomos mais seletivos na concessão, e a carteira de crédito {encolheu|recuou} <pct>.',
        'A deterioração da qualidade do crédito nos levou a renegociar <count> mil contratos.',
      ],
    },
  },
];

export const COMPANIES: Company[] = TRADES.map((trade, i) => ({
  ...trade,
  short: trade.name.split(' ')[0],
  cnpj: '##.###.###/####-##'.replaceAll('#', String(i + 2)),
}));
