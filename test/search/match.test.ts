import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { toCql } from '../../src/search/cql/parse.ts';
import { explainQuery } from '../../src/search/find.ts';
import { compileTextPattern, loosen } from '../../src/search/match/text-pattern.ts';
import { selectSubcorpus } from '../../src/search/subcorpus/select.ts';
import { Store } from '../../src/store/store.ts';
import { hitPlaces } from '../support/hit-places.ts';
import { naiveHits } from '../support/naive-matcher.ts';
import { parsed, randomDocuments, scratch, writeCorpus } from '../support/random-corpus.ts';

const path = scratch();

function open(documents, segmentWords) {
  const store = new Store(writeCorpus(path(), documents, segmentWords));
  store.begin();
  afterAll(() => store.close());
  return store;
}

const simple = fc.constantFrom(
  ...[
    'word="da"',
    'word="de"%c',
    'lower="a"',
    'word="d."',
    'word="acao"%d',
    'word="AÇ.*"%cd',
    'word=".*es"',
    'word="raro1"',
    'word="12,5%"',
    'word=lemma',
  ],
  ...[
    'lemma="de"',
    'lemma="o"',
    'lemma="ação|capital"',
    'lemma="raro2"',
    'lemma="raro.*"',
    'lemma="nenhum"',
    'form="se"',
    'features=".*Plur"',
  ],
  ...['upos="NOUN"', 'pos="ADP"', 'upos="DET|ADJ"', 'upos!="PUNCT"', 'deprel="amod"', 'deprel!="nsubj.*"'],
);
const tests = fc.oneof(
  { arbitrary: simple, weight: 4 },
  {
    arbitrary: fc.tuple(simple, fc.constantFrom(' & ', ' | ', ' & !'), simple).map((parts) => parts.join('')),
    weight: 1,
  },
);
const bracket = fc.oneof(
  { arbitrary: tests.map((one) => `[${one}]`), weight: 5 },
  { arbitrary: fc.constant('[]'), weight: 1 },
);
const joined = (item, separator, maxLength = 3) =>
  fc.array(item, { minLength: 1, maxLength }).map((items) => items.join(separator));
const repeated = (item, signs) => fc.tuple(item, fc.constantFrom('', '', '', ...signs)).map((parts) => parts.join(''));
const bounded = repeated(bracket, ['?', '{2}', '{0,2}']);
const group = repeated(
  joined(joined(bounded, ' ', 2), ' | ', 2).map((inner) => `(${inner})`),
  ['?', '{1,2}'],
);
const pattern = joined(
  fc.oneof(
    repeated(bracket, ['?', '*', '+', '{2,}']),
    bounded,
    group,
    fc.constantFrom('<s>', '</s>', '([upos="ADP"] [])+'),
  ),
  ' ',
);
const common = fc.constantFrom(
  ...[
    '[]',
    '[]',
    '[upos="NOUN"]',
    '[upos="ADP"]',
    '[upos="DET|ADJ"]',
    '[upos!="PUNCT"]',
    '[lemma="o"]',
    '[lemma!="de"]',
  ],
);
const relation = fc.constantFrom('-amod->', '-->', '-nsubj.*->', '!-case->', '-nmod|case->');
const arc = fc.tuple(relation, bracket).map((parts) => parts.join(' '));
const tree = fc
  .tuple(
    bracket,
    arc,
    fc.oneof(
      fc.constant(''),
      arc,
      arc.map((one) => `; ${one}`),
    ),
  )
  .map((parts) => parts.join(' '));
const labelled = fc
  .tuple(
    bracket,
    bounded,
    tests,
    fc.constantFrom('] :: a.lemma = b.lemma', '] :: a.upos != b.upos | b.lemma = "o"', ' & lemma = a.lemma]'),
  )
  .map(([first, gap, last, constraint]) => `a:${first} ${gap} b:[(${last})${constraint}`);
const nested = fc
  .tuple(
    fc.oneof(joined(bounded, ' '), fc.constantFrom('<s/>', '<p/>')),
    fc.constantFrom('within', 'containing', '!within', '!containing'),
    fc.oneof(joined(bounded, ' '), tree),
  )
  .map(([query, operator, other]) => `${query} ${operator} (${other})`);

const KINDS = {
  'rows of brackets': joined(bracket, ' '),
  'rows with a gap': fc
    .tuple(
      fc.array(common, { maxLength: 2 }),
      common,
      fc.constantFrom('', '?', '*', '+', '{0,3}', '{2,4}', '{2,}'),
      joined(common, ' ', 2),
    )
    .map(([head, inner, sign, tail]) => `${head.join(' ')} ${inner}${sign} ${tail}`),
  patterns: pattern,
  'patterns across sentences': fc
    .tuple(
      joined(bounded, ' '),
      fc.constantFrom(' <s> ', ' ', ' []* '),
      bracket,
      fc.constantFrom(' within p', ' within text'),
    )
    .map((parts) => parts.join('')),
  'labels and constraints': labelled,
  'dependency patterns': fc.oneof(
    tree,
    fc.tuple(tree, tree).map(([a, b]) => `(${a}) | (${b})`),
  ),
  'within and containing': nested,
};

// The second is one segment of several chunks, in which the rare words take the index's sparse paths.
describe.each([
  ['many segments', randomDocuments(1), 150, 150],
  ['one large segment', randomDocuments(2, 130, 14), 1 << 22, 25],
])('in a corpus of %s', (_, documents, segmentWords, numRuns) => {
  const store = open(documents, segmentWords);
  test.each(Object.keys(KINDS))('%s agree with the naive matcher', (kind) => {
    fc.assert(
      fc.property(
        KINDS[kind],
        fc.constantFrom('pt', 'all'),
        fc.constantFrom('', 'Alfa'),
        (query, language, company) => {
          for (const segment of store.segments) segment.release();
          const chosen = documents.filter(({ metadata }) => metadata.company.startsWith(company));
          const expected = naiveHits(chosen, query, language).map(
            ({ document, start, end }) => `${document.name} ${start}-${end}`,
          );
          expect(hitPlaces(store, query, { language, where: company ? [`company=${company}`] : [] })).toEqual(expected);
        },
      ),
      { seed: 7, numRuns },
    );
  });
});

describe('tokens and words', () => {
  const sentence = parsed(
    'O//DET aumento//NOUN do=de//ADP+o//DET capital//NOUN da=de//ADP+a/o/DET Alfa//PROPN S.A.//PROPN',
  );
  const store = open([{ name: 'd', metadata: { year: '2019' }, sentences: [sentence] }]);
  test.each([
    ['[upos="ADP"] [upos="DET"] [upos="NOUN"]', ['d 2-5']],
    ['"aumento" [] "capital"', ['d 1-5']],
    ['[word="da" & upos="DET"]', ['d 5-7']],
    ['"de"', []],
    ['"do" @[text_year="2019" & (_.upos="NOUN" -> lemma contains "capital")]', ['d 2-5']],
    ['"O" []* "Alfa" | "capital"', ['d 0-8', 'd 4-5']],
    ['AUMENTO do Capital', ['d 1-5']],
    ['aument* * capita?', ['d 1-5']],
    ['s.a.', ['d 8-9']],
    ['[lemma=“capital”]', ['d 4-5']],
    ['"capital" :: match.text_year = "201."', ['d 4-5']],
    ['"capital" within <text year="2020"/>', []],
  ])('%s', (query, expected) => expect(hitPlaces(store, query)).toEqual(expected));

  test('plain words are never read as a regular expression', () => {
    expect(toCql('R$900,00 S.A. a+b')).toBe(String.raw`[lower="r\$900,00"] [lower="s\.a\."] [lower="a\+b"]`);
  });

  test.each([
    ['[lemma=cenário]', 7, 'Put the value in quotes, as in [lemma="cenário"].'],
    ['[lemma="a" "b"]', 11, 'Close the bracket'],
    ['"aumento" de', 10, 'each word goes in quotes or brackets'],
    ['[lemma="a', 7, 'never closed'],
    ['"(a"', 0, 'not a regular expression'],
    ['"*ção"', 0, 'write .* for any characters'],
    ['"a"{3,1}', 3, 'lower number first'],
    ['"a"%x', 3, 'The flags are'],
    ['"a" "b" -amod-> []', 8, 'joins two single words'],
    [`${'('.repeat(60)}"a"`, 51, 'may nest 50 levels'],
  ])('%s is refused with a caret and a hint', (query, offset, hint) => {
    expect(() => hitPlaces(store, query)).toThrow(
      expect.objectContaining({
        offset,
        hint: expect.stringContaining(hint),
        message: expect.stringContaining(`\n  ${' '.repeat(offset)}^\n`),
      }),
    );
  });

  test.each([
    ['[colour="a"]', /no attribute "colour". Choose from: word/],
    ['a:[] :: b.lemma = "x"', /No word has the label "b"/],
    ['[] -amod-> []', /needs dependency trees/],
    ['(([]{1000}){1000})', /more than 5000 steps/],
    ['x'.repeat(10_001), /limit is 10000/],
  ])('a query that cannot run says why (%#)', (query, message) =>
    expect(() => hitPlaces(store, query)).toThrow(message),
  );

  test('any text is either a query or a clear error', () => {
    const pieces = fc.constantFrom(
      ...'[ ] ( ) " \' { } 1 , | & ! = * + ? :: a: . lemma word <s> </s> <s/> <turn role= > /> [: :] turn -amod-> _ ; % c within containing \\ "de"'.split(
        ' ',
      ),
      ' ',
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 12 }), fc.constantFrom('[', '"a" ', '(', ''), (parts, start) => {
        try {
          expect(hitPlaces(store, start + parts.join(''))).toBeInstanceOf(Array);
        } catch (error) {
          expect(error.name).toBe('UserError');
        }
      }),
      { seed: 3, numRuns: 3000 },
    );
  });
});

test.each([2, 30, 63, 64, 200])('a gap passes over a token of %i words wherever it lies', (words) => {
  const long = `longo=${Array(words).fill('x//X').join('+')}`;
  const sentences = Array.from({ length: 130 }, (_, i) => parsed(`${'e//X '.repeat(i % 3)}a//DET ${long} b//NOUN`));
  const store = open([{ name: 'd', sentences }], 1 << 22);
  const count = (gap) => hitPlaces(store, `[upos="DET"] ${gap} [upos="NOUN"]`).length;
  expect(['[]', '[]{0,3}', '[]*', '[]{2,3}'].map(count)).toEqual([130, 130, 130, 0]);
});

describe('hard cases', () => {
  const long = parsed(
    Array.from(
      { length: 1000 },
      (_, i) => `${'a'.repeat(200)}${i % 2 ? 'b' : ''}//NOUN/${i === 0 ? 0 : 1}/${i === 0 ? 'root' : 'dep'}`,
    ).join(' '),
  );
  const store = open([{ name: 'd', sentences: Array(20).fill(long) }], 1 << 22);

  test.each(['"(a+)+c"', '([]*)* "c"', '([] | [] [])* []* []* "c" within text'])('%s ends with no hits', (query) =>
    expect(hitPlaces(store, query)).toEqual([]),
  );

  test.each(['a:[] ([]|[])* b:[] :: a.lemma = "c"', '_ --> _ ; --> _ ; --> _ ; --> _ :: match.lemma = "c"'])(
    '%s is stopped',
    (query) => {
      expect(() => hitPlaces(store, query)).toThrow(/too many ways/);
    },
  );
});

describe('plans', () => {
  const store = open(randomDocuments(2, 130, 14), 1 << 22);
  test.each([
    ['ações', ['find [lower="ações"] by the index']],
    ['[upos="ADJ"] [lemma="raro1"]', ['find [lemma="raro1"] by the index', 'check its neighbours in the column']],
    [
      '[upos="NOUN"] [lemma!="de"]',
      [
        'find [upos="NOUN"] by the part-of-speech bitmaps',
        'find [!(lemma="de")] by a scan',
        'intersect the shifted bitmaps',
      ],
    ],
    [
      '([] [])+ "raro1"',
      [
        'take the sentences that hold [word="raro1"] by the index',
        'run the automaton to the shortest match in the sentence',
      ],
    ],
    [
      '[upos="VERB"] []{0,3} [lemma="o"]',
      [
        'find [upos="VERB"] by the part-of-speech bitmaps',
        'find [lemma="o"] by the index',
        'move all starts along the bitmaps to the shortest match in the sentence',
      ],
    ],
    ['_ -amod-> "nova"', ['find [word="nova"] by the index', 'follow the dependency arcs from there']],
  ])('%s', (query, plan) => expect(explainQuery(selectSubcorpus(store), query)).toEqual(plan));
});

test('the shortcuts for regular expressions agree with a full engine', () => {
  const piece = fc.constantFrom(
    'a',
    'B',
    'ç',
    '.',
    '.*',
    'a*',
    'b?',
    'c+',
    '\\.',
    '[ab]',
    '[^|]',
    '(a|b)',
    '(ç)?',
    '|',
    'a{2}',
    '\\d',
  );
  const text = fc.string({ unit: fc.constantFrom(...'aAbBcç.1'), maxLength: 4 });
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 4 }),
      fc.array(text, { minLength: 30 }),
      fc.boolean(),
      fc.boolean(),
      (pieces, texts, ignoreCase, ignoreAccents) => {
        const flags = { ignoreCase, ignoreAccents };
        const { test: matches, clues } = compileTextPattern(pieces.join(''), flags);
        const regex = new RegExp(`^(?:${loosen(pieces.join(''), flags)})$`);
        for (const one of texts.map((typed) => loosen(typed, flags))) {
          expect(matches(one)).toBe(regex.test(one));
          if (regex.test(one) && clues) expect(clues.some((clue) => `\n${one}\n`.includes(clue))).toBe(true);
        }
      },
    ),
    { seed: 5, numRuns: 400 },
  );
  expect(compileTextPattern('\\w+[\\w][[:upper:]]').test('açãoÉ')).toBe(true);
});
