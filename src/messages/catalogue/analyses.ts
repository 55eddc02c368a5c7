/** The analyses. */
import { counted, t } from '../wording.ts';

type File = { file: string };
type Place = File & { line: number };

const DOCUMENTS = t('document|documents', 'documento|documentos');
const LISTED = t('The analysis "documents" lists them.', 'A análise "documents" os lista.');
const COUNT_WORDS = t('Under Count by, choose Word.', 'Em Contar por, escolha Palavra.');

export const ANALYSES = {
  relationUnknown: ({ pattern, relations }: { pattern: string; relations: string[] }) =>
    t(
      `"${pattern}" names no dependency relation. Choose from: ${relations.join(', ')}.`,
      `"${pattern}" não é uma relação de dependência. Escolha entre: ${relations.join(', ')}.`,
    ),
  tagUnknown: ({ tag, tags }: { tag: string; tags: string[] }) =>
    t(
      `"${tag}" is not a part of speech. Choose from: ${tags.join(', ')}.`,
      `"${tag}" não é uma classe gramatical. Escolha entre: ${tags.join(', ')}.`,
    ),
  notOneWord: ({ typed }: { typed: string }) =>
    t(
      `"${typed}" is not one word. Give a lemma, such as cenário; for a phrase or CQL, use collocates.`,
      `"${typed}" não é uma só palavra. Digite um lema, como cenário; para expressões ou CQL, use os colocados.`,
    ),
  notWords: ({ typed }: { typed: string }) =>
    t(
      `"${typed}" is not a word or a phrase. Give plain words, such as margem financeira; for wildcards or CQL, use collocates.`,
      `"${typed}" não é uma palavra nem uma expressão. Digite palavras simples, como margem financeira; para curingas ou CQL, use os colocados.`,
    ),
  noTreesInEnglish: () =>
    t(
      'This needs dependency trees, and the English sentences here have none: only Portuguese is parsed. Collocates in a window need no trees.',
      'Isto precisa de árvores de dependência, e as frases em inglês daqui não as têm: só o português é analisado. Os colocados por janela não precisam delas.',
    ),
  sizesBackwards: ({ size, maxSize }: { size: number; maxSize: number }) =>
    t(
      `The largest size, ${maxSize}, is under the smallest, ${size}. Raise it, or leave it out.`,
      `O maior tamanho, ${maxSize}, está abaixo do menor, ${size}. Aumente-o, ou deixe-o de fora.`,
    ),
  slotsTooMany: ({ slots }: { slots: number }) =>
    t(
      `Slots lie between the first and the last word, so the size must be ${slots + 2} or more.`,
      `As lacunas ficam entre a primeira e a última palavra, e por isso o tamanho deve ser ${slots + 2} ou mais.`,
    ),
  slotsMerged: () =>
    t(
      'N-grams with slots cannot be merged. Choose one of the two.',
      'N-gramas com lacunas não podem ser fundidos. Escolha uma das duas opções.',
    ),
  countedByForms: () =>
    t(
      'Some documents have no lemmas, so word forms were counted. "cvmcorpus reannotate" adds them.',
      'Alguns documentos não têm lemas, e por isso foram contadas as formas. "cvmcorpus reannotate" os acrescenta.',
    ),
  labelAbsent: ({ label }: { label: string }) =>
    t(
      `The query has no label "${label}". Put it before a bracket, as in ${label}:[upos="ADJ"].`,
      `A busca não tem o rótulo "${label}". Ponha-o antes de um colchete, como em ${label}:[upos="ADJ"].`,
    ),
  labelAmongTags: () =>
    t(
      'A label cannot be counted in a pattern with a look-ahead or the tags of spans. Choose the spans with "within" or a filter.',
      'Um rótulo não pode ser contado num padrão com look-ahead ou com tags de trechos. Escolha os trechos com "within" ou com um filtro.',
    ),
  noChangeSignificant: () =>
    t(
      'None of these changes is significant once the number of words compared is allowed for.',
      'Nenhuma destas mudanças é significativa quando se leva em conta o número de palavras comparadas.',
    ),
  tooManyHeadwords: () =>
    t(
      'A difference is between two words. Give two, or one with filters.',
      'A diferença é entre duas palavras. Digite duas, ou uma com filtros.',
    ),
  headwordAbsent: ({ word, upos, inReference }: { word: string; upos: string; inReference: boolean }) =>
    t(
      `"${word}" has no hits${upos && ` as ${upos}`} in the ${inReference ? 'reference' : 'subcorpus'}, so there is nothing to compare.`,
      `"${word}" não ocorre${upos && ` como ${upos}`} ${inReference ? 'na referência' : 'no subcorpus'}, e não há o que comparar.`,
    ),
  grammarRuleUnread: ({ file, line, fault }: Place & { fault: { en: string; pt: string } }) =>
    t(`${file}, line ${line}: ${fault.en}`, `${file}, linha ${line}: ${fault.pt}`),
  grammarRuleNotTree: () =>
    t(
      'write a dependency query with the labels node and collocate, such as node:[upos="NOUN"] -amod-> collocate:[upos="ADJ"].',
      'escreva uma busca de dependências com os rótulos node e collocate, como node:[upos="NOUN"] -amod-> collocate:[upos="ADJ"].',
    ),
  grammarRuleUnnamed: () =>
    t(
      'put the name of a relation above it, such as [adjective].',
      'ponha acima dela o nome de uma relação, como [adjetivo].',
    ),
  tooManyLines: ({ lines, most }: { lines: number; most: number }) => ({
    ...t(
      `That would be ${lines} lines, and the limit with this context is ${most}. Take them in pages with a limit and an offset, or draw a sample.`,
      `Seriam ${lines} linhas, e o limite com este contexto é ${most}. Peça-as em páginas, com limit e offset, ou sorteie uma amostra.`,
    ),
    page: t(
      `That would be ${lines} lines, and the limit is ${most}. Draw a sample, or narrow the subcorpus.`,
      `Seriam ${lines} linhas, e o limite é ${most}. Sorteie uma amostra, ou restrinja o subcorpus.`,
    ),
  }),
  documentAmbiguous: ({ name, ids }: { name: string; ids: number[] }) =>
    t(
      `Several documents are called "${name}". Give one of their numbers: ${ids.join(', ')}.`,
      `Vários documentos se chamam "${name}". Dê o número de um deles: ${ids.join(', ')}.`,
    ),
  documentUnnamed: () =>
    t(`Name a document, or give its number. ${LISTED.en}`, `Dê o nome ou o número de um documento. ${LISTED.pt}`),
  documentUnknown: ({ name }: { name: string }) =>
    t(`There is no document "${name}". ${LISTED.en}`, `Não há um documento "${name}". ${LISTED.pt}`),
  documentNumberUnknown: ({ id }: { id: number }) =>
    t(`There is no document number ${id}. ${LISTED.en}`, `Não há um documento de número ${id}. ${LISTED.pt}`),

  listEmpty: ({ file }: File) =>
    t(
      `${file} has a header and no words. Save or export it again.`,
      `${file} tem um cabeçalho e nenhuma palavra. Salve-o ou exporte-o de novo.`,
    ),
  listRowUnread: ({ file, line, row }: Place & { row: string }) =>
    t(
      `${file}, line ${line}: "${row}" is not a word and a whole number. Fix the line; the counts must be raw, not per million.`,
      `${file}, linha ${line}: "${row}" não é uma palavra e um número inteiro. Corrija a linha; as contagens devem ser brutas, e não por milhão.`,
    ),
  listUnread: ({ file }: File) =>
    t(
      `${file} is neither a corpus nor a list of words and whole-number counts. Give it a header with the columns "word" and "frequency".`,
      `${file} não é um corpus nem uma lista de palavras com contagens inteiras. Dê-lhe um cabeçalho com as colunas "word" e "frequency".`,
    ),
  listInLowerCase: ({ file }: File) => ({
    ...t(
      `${file} is all in lower case, so it cannot be compared with tokens as written. Count by lower.`,
      `${file} está todo em minúsculas, e não pode ser comparado com os tokens como escritos. Conte por lower.`,
    ),
    page: t(`${file} is all in lower case. ${COUNT_WORDS.en}`, `${file} está todo em minúsculas. ${COUNT_WORDS.pt}`),
  }),
  listOfForms: ({ file }: File) => ({
    ...t(
      `${file} lists inflected forms, so it cannot be compared with lemmas. Count by lower, or give a list of lemmas.`,
      `${file} traz formas flexionadas, e não pode ser comparado com lemas. Conte por lower, ou dê uma lista de lemas.`,
    ),
    page: t(`${file} lists inflected forms. ${COUNT_WORDS.en}`, `${file} traz formas flexionadas. ${COUNT_WORDS.pt}`),
  }),
  listWithoutTags: ({ file }: File) => ({
    ...t(
      `${file} lists no parts of speech. Count by lower, or give a list of them.`,
      `${file} não traz classes gramaticais. Conte por lower, ou dê uma lista delas.`,
    ),
    page: t(
      `${file} lists no parts of speech. ${COUNT_WORDS.en}`,
      `${file} não traz classes gramaticais. ${COUNT_WORDS.pt}`,
    ),
  }),
  stoplistEmpty: ({ file }: File) =>
    t(
      `The stop list ${file} has no words. Write one on each line.`,
      `A lista de exclusão ${file} não tem palavras. Escreva uma em cada linha.`,
    ),

  linesElsewhere: () =>
    t(
      'Those lines are not in this corpus. Only a reference that is another part of it has lines here.',
      'Essas linhas não estão neste corpus. Só uma referência que seja outra parte dele tem linhas aqui.',
    ),
  referenceEmpty: () =>
    t(
      'The reference is empty. Choose another, or check its filters.',
      'A referência está vazia. Escolha outra, ou confira os filtros dela.',
    ),
  nothingLeftToCompare: () =>
    t(
      'Nothing is left of the corpus to compare with. Choose a smaller part of it with a filter, or check the filters of the reference.',
      'Não sobra nada do corpus para comparar. Escolha uma parte menor dele com um filtro, ou confira os filtros da referência.',
    ),
  generalReferenceFiltered: () =>
    t(
      'The general reference cannot be filtered. Leave it out to compare with another part of this corpus.',
      'A referência geral não aceita filtros. Deixe-a de fora para comparar com outra parte deste corpus.',
    ),
  listReferenceFiltered: ({ name }: { name: string }) =>
    t(
      `The reference "${name}" is a list, so it cannot be filtered. Leave out the reference to compare with another part of this corpus.`,
      `A referência "${name}" é uma lista, e não aceita filtros. Deixe-a de fora para comparar com outra parte deste corpus.`,
    ),
  generalReferenceOfOneLanguage: () =>
    t(
      'There is a general reference for Portuguese and one for English. Choose one language, or give a corpus, a list or "rest" as the reference.',
      'Há uma referência geral para o português e outra para o inglês. Escolha um idioma, ou compare com um corpus, uma lista ou o resto deste corpus.',
    ),
  referenceShared: ({ documents, tokens }: { documents: number; tokens: number }) =>
    t(
      `What the subcorpus also holds was left out of the reference: ${tokens} tokens, in ${counted(documents, DOCUMENTS).en}.`,
      `O que também está no subcorpus ficou fora da referência: ${tokens} tokens, em ${counted(documents, DOCUMENTS).pt}.`,
    ),
  referenceFilterUnmatched: ({ filter }: { filter: string }) =>
    t(`No document of the reference matches "${filter}".`, `Nenhum documento da referência atende a "${filter}".`),

  tooManyGroups: ({ field, groups, most }: { field: string; groups: number; most: number }) =>
    t(
      `"${field}" has ${groups} values here, and this can be repeated for ${most}. Add a filter, or choose a coarser field.`,
      `"${field}" tem ${groups} valores aqui, e o limite é ${most}. Acrescente um filtro, ou escolha outro campo.`,
    ),
  tooManyGroupRows: ({ most }: { most: number }) =>
    t(
      `That would make more than ${most} rows. Add a filter, or choose a coarser field.`,
      `Seriam mais de ${most} linhas. Acrescente um filtro, ou agrupe por outro campo.`,
    ),
  noCompanyThroughout: ({ field }: { field: string }) =>
    t(
      `No company has documents in every ${field || 'group'}. Choose a shorter period with a filter.`,
      'Nenhuma empresa tem documentos em todos os períodos. Escolha um intervalo menor com um filtro.',
    ),
  periodOnBothSides: ({ period }: { period: string }) =>
    t(
      `${period} is on both sides of the comparison. Choose periods that do not overlap.`,
      `${period} está nos dois lados da comparação. Escolha períodos que não se sobreponham.`,
    ),
  sideEmpty: ({ periods }: { periods: string[] }) =>
    t(
      `One side of the comparison has no documents. The subcorpus has: ${periods.join(', ')}.`,
      `Um dos lados da comparação não tem documentos. O subcorpus tem: ${periods.join(', ')}.`,
    ),
  tooFewPeriods: () =>
    t(
      'A change needs documents of two periods or more. Give the documents dates, widen the filters, or group by quarter or month.',
      'São necessários documentos de dois períodos ou mais. Dê datas aos documentos, amplie os filtros, ou agrupe por trimestre ou mês.',
    ),
  tooManyWordsAndPeriods: () =>
    t(
      'There are too many words and periods to compare. Raise the least frequency, or group by year.',
      'Há palavras e períodos demais. Aumente a frequência mínima, ou agrupe por ano.',
    ),
  tooManyContexts: ({ relations }: { relations: number }) =>
    t(
      `With ${relations} dependency relations, this corpus has too many contexts to compare. Annotate it again with fewer subtypes.`,
      `Com ${relations} relações de dependência, este corpus tem contextos demais para comparar. Anote-o de novo com menos subtipos.`,
    ),
  lexiconEmpty: ({ file }: File) =>
    t(
      `${file} has no single words with a polarity. Give a table with the columns "lemma" and "polarity".`,
      `${file} não tem palavras com polaridade. Dê uma tabela com as colunas "lema" e "polaridade".`,
    ),
  lexiconRowUnread: ({ file, line, row }: Place & { row: string }) =>
    t(
      `${file}, line ${line}: "${row}" is not a word with a polarity. Write positive, negative, neutral or a number.`,
      `${file}, linha ${line}: "${row}" não é uma palavra com polaridade. Escreva positivo, negativo, neutro ou um número.`,
    ),
};
