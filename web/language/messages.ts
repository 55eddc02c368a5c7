/** The API speaks English. These are its common messages in Portuguese, with the page's remedies in place of flags. */

type Rule = [pattern: RegExp, portuguese: string];

const QUERY_HINTS: Rule[] = [
  [
    /^(".*") is not a regular expression/s,
    '$1 não é uma expressão regular válida. Ponha \\ antes de um sinal para buscar o próprio sinal, e escreva .* para quaisquer caracteres.',
  ],
  [/^Close the bracket with/, 'Feche o colchete com ], ou junte outro teste com & ou |.'],
  [/^Close the parenthesis/, 'Feche o parêntese com ).'],
  [/^This quote is never closed/, 'Estas aspas não foram fechadas. Acrescente as que faltam.'],
  [/^This closes nothing/, 'Isto não fecha nada. Remova, ou acrescente o sinal de abertura.'],
  [/^Put the value in quotes, as in (.*)/s, 'Ponha o valor entre aspas, como em $1'],
  [/^Name an attribute here, as in (.*)/s, 'Escreva um atributo aqui, como em $1'],
  [/^Write = or != after the attribute, as in (.*)/s, 'Escreva = ou != depois do atributo, como em $1'],
  [
    /^In CQL each word goes in quotes or brackets, as in (.*)/s,
    'Em CQL, cada palavra vai entre aspas ou colchetes, como em $1',
  ],
  [
    /^Write a word in quotes or a test/,
    'Escreva aqui uma palavra entre aspas ou um teste entre colchetes, como "de" ou [upos="NOUN"].',
  ],
  [/^Write the dependent word here/, 'Escreva aqui a palavra dependente, como [upos="ADJ"], ou _ para qualquer uma.'],
  [/^A relation joins two single words, as in (.*)/s, 'Uma relação liga duas palavras, como em $1'],
  [/^Write a repetition as/, 'Escreva a repetição como {2}, {0,3} ou {2,}.'],
  [/^Write the lower number first/, 'Escreva primeiro o número menor, como em {0,3}.'],
  [
    /^Write within s/,
    'Escreva within s, within p ou within text. Para uma distância, ponha []{0,5} entre as palavras.',
  ],
  [/^The flags are/, 'As marcas são %c (ignorar maiúsculas), %d (ignorar acentos) e %l (texto literal).'],
];

const ANALYSES: Rule[] = [
  [
    /^This needs .* none\. Add them with: (.*)/s,
    'Esta análise precisa de uma anotação que falta nos documentos. Acrescente-a com o comando: $1',
  ],
  [/^Words have no attribute (".*")\. Choose from: (.*)/s, 'As palavras não têm o atributo $1. Escolha entre: $2'],
  [
    /^With its labels, the pattern has too many ways/,
    'Com os rótulos, o padrão tem possibilidades demais. Limite as repetições, como em []{0,10}.',
  ],
  [
    /^The analysis passed its time limit of (\S+) s/,
    'A análise passou do limite de $1 s. Restrinja a busca ou o subcorpus.',
  ],
  [/^The server is busy/, 'O servidor está ocupado. Tente de novo em instantes.'],
  [/^The server failed/, 'O servidor falhou. O motivo está na janela em que ele foi iniciado.'],
  [/^The query is empty/, 'A busca está vazia. Digite uma palavra, como cenário.'],
  [
    /^(".*") is not one word/s,
    '$1 não é uma só palavra. Digite um lema, como cenário; para expressões ou CQL, use Colocados.',
  ],
  [/^A difference is between two words/, 'A diferença é entre duas palavras. Digite duas, separadas por vírgula.'],
  [
    /^Nothing is left of the corpus to compare with/,
    'Não sobra nada do corpus para comparar. Escolha uma parte menor dele em Filtrar.',
  ],
  [
    /^The general reference cannot be filtered/,
    'A referência geral não aceita filtros. Compare com outra parte deste corpus.',
  ],
  [
    /^The general reference is Portuguese/,
    'A referência geral é em português. Para outro idioma, compare com o resto do corpus ou com outro corpus.',
  ],
  [/^The reference is empty/, 'A referência está vazia. Escolha outra, ou confira os filtros dela.'],
  [
    /^A change needs documents of two periods/,
    'São necessários documentos de dois períodos ou mais. Amplie os filtros, ou agrupe por trimestre ou mês.',
  ],
  [
    /^No company has documents in every/,
    'Nenhuma empresa tem documentos em todos os períodos. Escolha um intervalo menor.',
  ],
  [
    /^One side of the comparison has no documents\. The subcorpus has: (.*)/s,
    'Um dos lados da comparação não tem documentos. O subcorpus tem: $1',
  ],
  [
    /^(.*) is on both sides of the comparison/s,
    '$1 está nos dois lados da comparação. Escolha períodos que não se sobreponham.',
  ],
  [
    /^(".*") has (\d+) values here, and this can be repeated for (\d+)/s,
    '$1 tem $2 valores aqui, e o limite é $3. Acrescente um filtro, ou escolha outro campo.',
  ],
  [
    /^(.*) does not suit the option (".*?") .* from (\S+) to (\S+)\.$/s,
    '$1 não serve para a opção $2. Use um número de $3 a $4.',
  ],
  [/^(.*) does not suit the option (".*?")/s, '$1 não serve para a opção $2. Escolha outro valor.'],
  [/^There is no corpus (".*")\. This server has: (.*)/s, 'Não há um corpus $1. Este servidor tem: $2'],
  [/^There is no document number (\d+)/, 'Não há um documento de número $1. Veja a lista em Documentos.'],
  [/^This server has no \w+ (".*?")/s, 'Este servidor não tem $1. Escolha outra opção.'],
];

const FILTERS: Rule[] = [
  [/^(".*") in ".*" is not a date/s, '$1 não é uma data. Escreva 2019, 2019-Q1, 2019-03 ou 31/03/2019.'],
  [/^The range in (".*") runs backwards/s, 'O intervalo em $1 está invertido. Escreva primeiro o início.'],
  [/^(".*") is not a filter/s, '$1 não é um filtro. Escreva campo=valor, campo=de..até, campo!=valor ou campo~regex.'],
  [/^The corpus has no field (".*")\. Its fields are: (.*)/s, 'O corpus não tem o campo $1. Os campos são: $2'],
  [/^There is no subcorpus (".*?")/s, 'Não há um subcorpus $1. Remova esse filtro.'],
];

const CHANGES: Rule[] = [
  [/^No document has been labelled yet/, 'Nenhum documento foi rotulado ainda. Confirme ou corrija alguns primeiro.'],
  [
    /^All the documents are of one class so far/,
    'Por ora, todos os documentos são da mesma classe. Rotule alguns de outra.',
  ],
  [
    /^There is already a subcorpus (".*?")/s,
    'Já existe um subcorpus $1. Escolha outro nome, ou digite-o assim mesmo para substituí-lo.',
  ],
  [/^No document of .* matches/s, 'Nenhum documento passa por estes filtros, e nada foi salvo.'],
  [/^(".*") would be defined by way of itself/s, '$1 dependeria de si mesmo. Escolha outro nome.'],
  [/^(".*?") is used by (.*)\. Remove or replace/s, '$1 é usado por $2. Remova este último primeiro.'],
  [/^There is a corpus called (".*") already/s, 'Já existe um corpus chamado $1. Escolha outro nome.'],
  [
    /^"name" is wrong\. Start it with a letter/,
    'Comece o nome com uma letra, e use letras, algarismos, espaços, - e _.',
  ],
  [/^Another corpus is being built/, 'Outro corpus está sendo criado. Espere que termine.'],
  [/^There is no such upload/, 'Este envio não existe mais. Envie os arquivos de novo.'],
  [/^None of the files could be read/, 'Nenhum dos arquivos pôde ser lido como documento.'],
  [/^Two files are called (.*)\. Rename/s, 'Dois arquivos se chamam $1. Renomeie um deles.'],
  [
    /^(.*) could not be saved \((\w+)\)\. Close it/s,
    'Não foi possível salvar $1 ($2). Feche o arquivo em outros programas e confira as permissões da pasta.',
  ],
  [
    /^(.*) is an? (\w+) file, which is not read/s,
    '$1 é um arquivo $2, que não é lido. Salve-o como PDF, DOCX ou texto.',
  ],
  [
    /^(.*) is damaged, or of no format that is read/s,
    '$1 está danificado, ou tem um formato que não é lido. Salve-o como PDF, DOCX ou texto.',
  ],
  [/^(.*), line (\d+): there is no (".*")\.$/s, '$1, linha $2: não há o arquivo $3.'],
  [
    /^(.*), line (\d+): (".*") in column (".*") is not a date/s,
    '$1, linha $2: $3, na coluna $4, não é uma data. Corrija a planilha e tente de novo.',
  ],
];

/** Undefined for a message that has no Portuguese form. */
export function inPortuguese(message: string): string | undefined {
  for (const [pattern, portuguese] of [...QUERY_HINTS, ...ANALYSES, ...FILTERS, ...CHANGES]) {
    const match = pattern.exec(message);
    if (match) return portuguese.replace(/\$(\d)/g, (_, group) => match[group]);
  }
}
