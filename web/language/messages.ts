/** The API speaks English. These are the messages that a reader of the page can meet, in Portuguese, with its remedies in place of flags. */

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
  [/^Write a relation, as in/s, 'Escreva uma relação, como em -amod->, ou --> para qualquer uma.'],
  [/^A repetition may count up to (\S+)\./s, 'Uma repetição vai até $1. Use * para qualquer número.'],
  [/^A query may nest (\d+) levels/s, 'Uma busca pode ter até $1 níveis. Simplifique-a.'],
  [/^A query may have (\d+) of within/s, 'Uma busca pode ter até $1 within e containing. Use menos.'],
  [
    /^The query has (\S+) characters, and the limit is (\S+)\./s,
    'A busca tem $1 caracteres, e o limite é $2. Encurte-a.',
  ],
  [
    /^No word has the label (".*?")/s,
    'Nenhuma palavra tem o rótulo $1. Ponha-o antes de um colchete, como em a:[upos="NOUN"].',
  ],
  [
    /^After ::, each attribute needs a label/s,
    'Depois de ::, cada atributo precisa de um rótulo, como em a:[] b:[] :: a.lemma = b.lemma.',
  ],
  [
    /^The pattern can match in too many ways/s,
    'O padrão tem possibilidades demais. Use menos repetições de [], ou mais curtas.',
  ],
  [/^The pattern unfolds to more than/s, 'O padrão é longo demais. Use repetições menores, ou *.'],
  [
    /^The dependency pattern has too many ways/s,
    'O padrão de dependências tem possibilidades demais. Indique as relações, ou use menos.',
  ],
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
  [
    /^There are too many words and periods/s,
    'Há palavras e períodos demais. Aumente a frequência mínima, ou agrupe por ano.',
  ],
  [
    /^(".*") names no dependency relation\. Choose from: (.*)/s,
    '$1 não é uma relação de dependência. Escolha entre: $2',
  ],
  [/^(".*") is not a part of speech\. Choose from: (.*)/s, '$1 não é uma classe gramatical. Escolha entre: $2'],
  [
    /^That would be (\S+) lines, and the limit with this context is (\S+)\./s,
    'Seriam $1 linhas, e o limite é $2. Sorteie uma amostra, ou restrinja o subcorpus.',
  ],
  [
    /^That would make more than (\S+) rows/s,
    'Seriam mais de $1 linhas. Acrescente um filtro, ou agrupe por outro campo.',
  ],
  [
    /^The table has (\S+) rows, and a sheet holds (\S+)\./s,
    'A tabela tem $1 linhas, e uma planilha comporta $2. Baixe-a em CSV.',
  ],
  [/^Row (\d+) has a text of more than/s, 'A linha $1 tem um texto que não cabe numa célula. Baixe a tabela em CSV.'],
  [/^(.*) is all in lower case, so it cannot/s, '$1 está toda em minúsculas. Em Contar por, escolha Palavra.'],
  [/^(.*) lists inflected forms/s, '$1 traz formas flexionadas, e não lemas. Em Contar por, escolha Palavra.'],
  [/^(.*) lists no parts of speech/s, '$1 não traz classes gramaticais. Em Contar por, escolha Palavra.'],
  [
    /^The reference (".*") is a list, so/s,
    'A referência $1 é uma lista, e não aceita filtros. Compare com outra parte deste corpus.',
  ],
  [/^The (?:analysis|training|build) was cancelled/s, 'O trabalho foi cancelado.'],
  [/^Other downloads are running/s, 'Há outros downloads em andamento. Tente de novo quando um deles terminar.'],
];

const FILTERS: Rule[] = [
  [/^(".*") in ".*" is not a date/s, '$1 não é uma data. Escreva 2019, 2019-Q1, 2019-03 ou 31/03/2019.'],
  [/^The range in (".*") runs backwards/s, 'O intervalo em $1 está invertido. Escreva primeiro o início.'],
  [/^(".*") is not a filter/s, '$1 não é um filtro. Escreva campo=valor, campo=de..até, campo!=valor ou campo~regex.'],
  [/^The corpus has no field (".*")\. Its fields are: (.*)/s, 'O corpus não tem o campo $1. Os campos são: $2'],
  [/^There is no subcorpus (".*?")/s, 'Não há um subcorpus $1. Remova esse filtro.'],
  [
    /^The subcorpus (".*") chooses by section or language/s,
    'O subcorpus $1 escolhe por parte ou idioma, e não pode ser negado nem somado a outro. Use-o sozinho.',
  ],
  [
    /^The subcorpus (".*") is defined by way of itself/s,
    'O subcorpus $1 depende de si mesmo. Salve-o de novo com outros filtros.',
  ],
  [/^A subcorpus needs a name of 1 to (\d+)/s, 'O nome de um subcorpus tem de 1 a $1 caracteres.'],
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
    /^(.*) could not be saved \((\w+)\)\. Check the disk/s,
    'Não foi possível salvar $1 ($2). Confira o espaço livre no disco.',
  ],
  [/^(.*) must have the columns (.*)\. It was left untouched/s, '$1 precisa ter as colunas $2. Corrija o cabeçalho.'],
  [
    /^(.*) is being changed by another process/s,
    '$1 está em uso por outro processo. Tente de novo quando ele terminar.',
  ],
  [
    /^(.*) could not grow: the disk is full/s,
    '$1 não pôde crescer, pois o disco está cheio. Libere espaço e tente de novo.',
  ],
  [
    /^(.*) has garbled accents/s,
    '$1 tem acentos embaralhados, pois mistura duas codificações. Abra-o como UTF-8, corrija-o e salve-o de novo.',
  ],
  [
    /^(.*) is read-only\. Check the permissions/s,
    '$1 é somente para leitura. Confira as permissões do arquivo e da pasta.',
  ],
  [
    /^(.*) is damaged(?:, perhaps by a copy|: segment)/s,
    '$1 está danificado. Restaure uma cópia, ou crie o corpus de novo.',
  ],
  [
    /^The workspace cannot be written to \((\w+)\)/s,
    'Não é possível gravar na pasta de trabalho ($1). Inicie o servidor com outra --workspace.',
  ],
  [/^The build failed/s, 'A criação do corpus falhou. O motivo está na janela em que o servidor foi iniciado.'],
  [/Windows keeps that name for itself/s, 'O Windows reserva esse nome. Escolha outro.'],
  [/Give one word\.$/s, 'Digite uma só palavra.'],
];

/** What the report of a build says of a file. */
const FILES: Rule[] = [
  [
    /^(.*) is in the format (\w+), which is not read/s,
    '$1 está no formato $2, que não é lido. Salve-o como PDF, DOCX ou texto.',
  ],
  [
    /^(.*) is (?:an OpenDocument|damaged, or of no format|damaged, or an old Office file)/s,
    '$1 está danificado, ou tem um formato que não é lido. Salve-o como PDF, DOCX ou texto.',
  ],
  [
    /^(.*) (?:could not be read, and may be damaged|is a damaged PDF)/s,
    '$1 não pôde ser lido, e pode estar danificado. Salve-o ou baixe-o de novo.',
  ],
  [
    /^(.*) could not be read as an Excel workbook/s,
    '$1 não pôde ser lido como planilha do Excel. Salve-o de novo como XLSX.',
  ],
  [/^(.*) is CVM's error page/s, '$1 é a página de erro da CVM, e não o documento. Baixe-o de novo.'],
  [/^(.*) is empty\. (?:Save or download|Give a table)/s, '$1 está vazio.'],
  [/^(.*?),? has no (?:text|words)\. Check it/s, '$1 não tem texto.'],
  [/^(.*) holds no documents/s, '$1 não contém documentos.'],
  [/^(.*) (?:has|is encrypted with) a password\./s, '$1 tem senha. Salve-o de novo sem ela.'],
  [/^(.*) has (\d+) pages, and the limit is (\d+)/s, '$1 tem $2 páginas, e o limite é $3. Divida-o.'],
  [
    /^(.*) (?:has \d+ MB, and the limit is|unpacks to more than the limit of|is over the limit of) (\d+)/s,
    '$1 passa do limite de $2 MB. Divida-o.',
  ],
  [
    /^(.*) would unpack to (\d+) MB/s,
    '$1 ocuparia $2 MB, muito mais que o normal para um zip. Se confia nele, descompacte-o antes.',
  ],
  [/^(.*) lies inside \d+ other archives/s, '$1 está dentro de arquivos zip demais. Descompacte-o.'],
  [/^(.*) made no progress for (\d+) s/s, '$1 ficou $2 s sem avançar, e pode estar danificado.'],
  [/^(.*) needs more memory than there is/s, '$1 precisa de mais memória do que há. Divida-o.'],
  [/^(\d+) of (\d+) pages had no text/s, '$1 de $2 páginas não tinham texto, e foram lidas por OCR.'],
  [/^(.*) is no document\. To use it/s, '$1 não é um documento. Para usá-lo, escolha-o como planilha de metadados.'],
  [
    /^(.*?),? has no column (".*?"), only: (.*)\. Name the one/s,
    '$1 não tem a coluna $2, e sim: $3. Indique a coluna com o texto, ou escolha o arquivo como planilha de metadados.',
  ],
  [/^this is not a JSON object/s, 'isto não é um objeto JSON. Escreva um objeto inteiro em cada linha.'],
];

const SHEETS: Rule[] = [
  [/^(.*) is not CSV, TSV or XLSX/s, '$1 não é CSV, TSV nem XLSX, ou tem senha. Salve-a de novo num desses formatos.'],
  [
    /^(.*) has no column that names the files\. Its header seems to be: (.*)\. Call/s,
    '$1 não tem uma coluna com os nomes dos arquivos. O cabeçalho parece ser: $2. Chame essa coluna de "arquivo".',
  ],
  [
    /^(.*), lines (\d+) and (\d+): both describe (".*")/s,
    '$1, linhas $2 e $3: ambas descrevem $4, e diferem. Deixe só uma.',
  ],
  [/^there is no (".*")\.$/s, 'não há o arquivo $1.'],
  [/^the row names no file/s, 'a linha não indica um arquivo.'],
  [/^(".*") is ambiguous\. Give each/s, '$1 é ambíguo. Escreva a pasta e a extensão de cada arquivo.'],
  [
    /^the row has more cells than the header/s,
    'a linha tem mais células que o cabeçalho. Ponha entre aspas a célula que contém o separador.',
  ],
  [/^a quotation mark at or above this line/s, 'há aspas abertas nesta linha, ou acima, que não se fecham.'],
  [/^(".*") in column (".*") is not a date/s, '$1, na coluna $2, não é uma data. Escreva como 31/01/2019.'],
  [/^(".*") in column (".*") is not a year/s, '$1, na coluna $2, não é um ano. Escreva como 2019.'],
  [
    /^(".*") in column (".*") is not a quarter/s,
    '$1, na coluna $2, não é um trimestre de um ano conhecido. Escreva como 1T19.',
  ],
  [
    /^(".*") in column (".*") is not a month/s,
    '$1, na coluna $2, não é um mês de um ano conhecido. Escreva como 2019-01.',
  ],
  [
    /^(".*") in column (".*") is not a whole CNPJ/s,
    '$1, na coluna $2, é um CNPJ que a planilha arredondou. Formate a coluna como texto.',
  ],
  [
    /^(".*") \(line (\d+)\) has the day first, and (".*") \(line (\d+)\)/s,
    '$1 (linha $2) começa pelo dia, e $3 (linha $4), pelo mês. Escreva todas as datas do mesmo modo.',
  ],
  [/^dates were read with the month first, as (".*")/s, 'as datas foram lidas com o mês primeiro, por causa de $1.'],
  [/^dates such as (".*") \(line \d+\) were read with the day first/s, 'datas como $1 foram lidas com o dia primeiro.'],
  [/^(".*") is kept as the field (\S+), since (\S+) has/s, '$1 ficou como o campo $2, pois $3 tem outro uso.'],
];

export const RULES = [...QUERY_HINTS, ...ANALYSES, ...FILTERS, ...CHANGES, ...FILES, ...SHEETS];

const withLine = (text: string): string => text.replace(/, line (\d+)/, ', linha $1');

/** Undefined for a message that has no Portuguese form. One that follows a file's name and a colon is known too. */
export function inPortuguese(message: string): string | undefined {
  for (const [pattern, portuguese] of RULES) {
    const match = pattern.exec(message);
    if (match) return withLine(portuguese.replace(/\$(\d)/g, (_, group) => match[group]));
  }
  const [, place, rest] = /^(.+?): (.+)$/s.exec(message) ?? [];
  const told = rest && inPortuguese(rest);
  return told ? `${withLine(place)}: ${told}` : undefined;
}
