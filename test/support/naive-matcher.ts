// CQL by its definition, on plain objects, with no index and no automaton.
import { parseQuery } from '../../src/search/cql/parse.ts';
import { operandsOf } from '../../src/search/cql/syntax.ts';

// Each word of a document, with what a matcher needs to know of its token and sentence.
export function flatWords(document) {
  const words = [];
  document.sentences.forEach((sentence, number) => {
    const from = words.length;
    for (const token of sentence.tokens) {
      const [tokenFrom, tokenTo] = [words.length, words.length + token.words.length];
      for (const word of token.words) {
        const parent = word.head > 0 ? from + word.head - 1 : -1;
        const opens = words.length === from;
        words.push({
          ...word,
          word: token.text,
          lower: token.text.toLowerCase(),
          deprel: word.relation,
          tokenFrom,
          tokenTo,
          sentence,
          number,
          parent,
          opens,
        });
      }
    }
  });
  return words;
}

const loose = (text, { ignoreCase, ignoreAccents }) => {
  const cased = ignoreCase ? text.toLowerCase() : text;
  return ignoreAccents ? cased.normalize('NFD').replace(/\p{M}/gu, '') : cased;
};

function holds(test, labelled) {
  if (!test) return true;
  if (test.kind === 'not') return !holds(test.test, labelled);
  if (test.tests) return test.tests[test.kind === 'and' ? 'every' : 'some']((one) => holds(one, labelled));
  const [value, other] = [test.operand, test.other].map(
    (operand) => operand && labelled[operand.label ?? '']?.[operand.attribute],
  );
  if (value === undefined) return false;
  if (test.kind === 'same') return other !== undefined && loose(value, test.flags) === loose(other, test.flags);
  return new RegExp(`^(?:${loose(test.source, test.flags)})$`, 'u').test(loose(value, test.flags));
}

// Every way in which a pattern can match from `at`, as its end and its labelled words.
function* ways(pattern, words, at, limit, labelled) {
  if (pattern.kind === 'edge') {
    if (words[at]?.opens ?? true) yield [at, labelled];
  } else if (pattern.kind === 'choice') {
    for (const item of pattern.items) yield* ways(item, words, at, limit, labelled);
  } else if (pattern.kind === 'sequence') {
    if (pattern.items.length === 0) yield [at, labelled];
    else
      for (const [end, bound] of ways(pattern.items[0], words, at, limit, labelled))
        yield* ways({ ...pattern, items: pattern.items.slice(1) }, words, end, limit, bound);
  } else if (pattern.kind === 'repeat') {
    if (pattern.min <= 0) yield [at, labelled];
    if (pattern.max === 0) return;
    for (const [end, bound] of ways(pattern.item, words, at, limit, labelled)) {
      if (end > at || pattern.min > 0)
        yield* ways({ ...pattern, min: pattern.min - 1, max: pattern.max - 1 }, words, end, limit, bound);
    }
  } else if (at < limit && words[at].counted) {
    const testsText = operandsOf(pattern.test).some(
      ({ label, attribute }) => !label && ['word', 'lower'].includes(attribute),
    );
    if (testsText && words[at].tokenFrom !== at) return;
    const end = testsText || !pattern.test ? words[at].tokenTo : at + 1;
    const passing = words
      .slice(at, end)
      .filter((word) => holds(pattern.test, { ...labelled, '': word, [pattern.label]: word }));
    for (const word of pattern.label ? passing : passing.slice(0, 1))
      yield [end, { ...labelled, [pattern.label]: word }];
  }
}

function* trees({ word, arcs }, words, at, used) {
  if (used.includes(at) || !words[at].counted || !holds(word.test, { '': words[at] })) return;
  let found = [[...used, at]];
  for (const { relation, negated, target } of arcs) {
    const children = [...words.keys()].filter(
      (child) => words[child].parent === at && new RegExp(`^(?:${relation})$`).test(words[child].relation),
    );
    if (negated) found = children.some((child) => !trees(target, words, child, []).next().done) ? [] : found;
    else found = found.flatMap((chosen) => children.flatMap((child) => [...trees(target, words, child, chosen)]));
  }
  yield* found;
}

function unitEnd(words, at, unit) {
  const ends = (word) => word.opens && (unit === 's' || (unit === 'p' && word.sentence.opensParagraph));
  const end = words.findIndex((word, i) => i > at && ends(word));
  return end < 0 ? words.length : end;
}

const distinct = (spans) =>
  [...new Map(spans.map((span) => [span.join(), span])).values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
const inside = (a, b) => b[0] <= a[0] && a[1] <= b[1];

function spansOf(query, words) {
  if (query.other) {
    const others = spansOf(query.other, words);
    return spansOf(query.query, words).filter(
      (span) =>
        others.some((other) => (query.kind === 'within' ? inside(span, other) : inside(other, span))) !== query.negated,
    );
  }
  if (query.kind === 'union') return distinct(query.queries.flatMap((one) => spansOf(one, words)));
  const starts = [...words.keys()];
  if (query.kind === 'tree')
    return distinct(
      starts
        .flatMap((at) => [...trees(query.tree, words, at, [])])
        .map((chosen) => [Math.min(...chosen), Math.max(...chosen) + 1]),
    );
  const spans = starts.flatMap((start) => {
    const limit = unitEnd(words, start, query.unit ?? query.within);
    if (query.kind === 'unit') return words.slice(start, limit).some((word) => word.counted) ? [[start, limit]] : [];
    let best = Infinity;
    for (const [end, labelled] of ways(query.pattern, words, start, limit, {}))
      if (end > start && end < best && holds(query.constraint, labelled)) best = end;
    return best < Infinity ? [[start, best]] : [];
  });
  return distinct(spans).filter(
    (span, _, others) => !others.some((other) => other[1] === span[1] && other[0] < span[0]),
  );
}

// The hits of a query as { document, words, start, end }.
export function naiveHits(documents, text, language = 'pt') {
  const query = parseQuery(text);
  return documents.flatMap((document) => {
    const words = flatWords(document).map((word) => ({
      ...word,
      counted: language === 'all' || word.sentence.language === language,
    }));
    return spansOf(query, words).map(([start, end]) => ({ document, words, start, end }));
  });
}
