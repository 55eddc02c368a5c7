import { copyFileSync, readdirSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { build, Cancelled, correctMetadata, openCorpus } from '../../src/index.ts';
import { newThreads } from '../../src/library/crew.ts';
import { packagePath } from '../../src/package.ts';
import { sentencesOf } from '../../src/store/segments/sentences.ts';
import { reading } from '../../src/store/store.ts';
import { CALLED, GONE, Leader, SEATED } from '../../src/store/team.ts';
import { scratch, writeCorpus } from '../support/random-corpus.ts';

const path = scratch();
const [built, texts] = [path(), packagePath('corpus/sample/texts')];
const paths = readdirSync(texts).map((name) => `${texts}/${name}`);
await build({ paths, db: built, metadata: packagePath('corpus/sample/metadata.csv'), threads: 1 });
const documents = reading(built, (store) =>
  store.documents.all().map(({ id, name }) => ({
    name,
    metadata: store.documents.metadata(id),
    sentences: [...sentencesOf(store, id)],
  })),
);
const db = writeCorpus(path(), documents, 3000);

afterEach(() => vi.restoreAllMocks());

const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const { tasks } = Leader.prototype;

/**
 * Runs an analysis with a leader that, in each loop that it shares, waits for a member to take a task or
 * to leave. `taken` hears of that. Returns the result, and the loops in which a task was left to a member.
 */
async function inTeam(name, options, { threads = 2, theirs = db, taken, signal, ...own } = {}) {
  const helped = [];
  vi.spyOn(Leader.prototype, 'tasks').mockImplementation(function* (count, pooling) {
    let done = 0;
    for (const task of tasks.call(this, count, pooling)) {
      if (done++ === 0 && count > 1) {
        this.checkpoint();
        const isTaken = () => this.loop.owners.some((owner) => owner > 1);
        while (this.seats.some(({ states, place }) => states[place] !== GONE) && !isTaken()) sleep(2);
        if (isTaken()) taken?.(this.seats);
      }
      yield task;
    }
    if (done < count) helped.push(pooling.name);
  });
  // With no memory, sequences are counted in several passes.
  const corpus = openCorpus(db, { ...own, memory: 0, members: { ...newThreads(theirs, own, threads), leastMs: 0 } });
  return { result: await corpus.run(name, options, { signal }).finally(corpus.close), helped };
}

function alone(name, options) {
  const corpus = openCorpus(db, { threads: 1 });
  return corpus.run(name, options).finally(corpus.close);
}

test.for([
  ['ngrams', { size: 5, minFreq: 2, minDocs: 2, limit: 0 }, ['sequences of 5', 'boilerplate']],
  ['terms', { minFreq: 2, limit: 0, distinctSentences: false }, [expect.stringContaining('terms')]],
  ['phrases', { minFreq: 3, limit: 0 }, ['neighbours', 'wordings']],
  ['phrases', { minFreq: 3, where: ['year=2015..2030'] }, [expect.stringMatching(/^entries in/)]],
  ['thesaurus', { query: 'receita', minFreq: 2, limit: 0 }, ['own contexts']],
  ['thesaurus', { query: 'receita', where: ['year=2015..2030'] }, [expect.stringMatching(/^entries in/)]],
  ['sketch', { query: 'receita', minFreq: 1, limit: 0 }, ['arcs of receita NOUN']],
  ['changes', { minFreq: 3, limit: 0 }, ['tally', 'periods']],
  ['collocates', { query: 'de', upos: ['NOUN'], minFreq: 1, limit: 0 }, ['collocates']],
  ['collocates', { query: 'receita', per: 'company', minFreq: 1 }, ['collocates']],
  ['search', { query: '[upos="NOUN"] [upos="ADJ"]', limit: 0 }, [expect.stringContaining('hits of')]],
  ['search', { query: '[upos="DET"] []* [upos="VERB"]', sort: 'right' }, [expect.stringContaining('hits of')]],
  ['triage', { limit: 0 }, ['predictions']],
])('%s %j is the same on several threads as on one', async ([name, options, loops]) => {
  const { result, helped } = await inTeam(name, options, { threads: loops.length > 1 ? 3 : 2 });
  expect(helped.length).toBeGreaterThan(0);
  expect(helped).toEqual(expect.arrayContaining(loops));
  expect(result.rows.length).toBeGreaterThan(0);
  expect(result).toEqual(await alone(name, options));
});

test.for([
  ['thesaurus', { query: 'receita', minFreq: 2, limit: 0 }],
  ['phrases', { minFreq: 3 }],
])('the precounts of %s are the same on several threads as on one', async ([name, options]) => {
  const { result, helped } = await inTeam(name, options, { isPrecounting: true });
  expect(helped.length).toBeGreaterThan(0);
  expect(result).toEqual(await alone(name, options));
});

test('an analysis that runs alone calls no member, however long it is', async () => {
  const send = vi.fn(({ seat }) => seat.port.close());
  const corpus = openCorpus(db, { members: { members: 1, leastMs: 0, send } });
  await corpus.search({ query: 'de' }, { isAlone: true });
  expect(send).not.toHaveBeenCalled();
  await corpus.search({ query: 'de' }).finally(corpus.close);
  expect(send).toHaveBeenCalled();
});

test('the leader does again the tasks of a member that leaves', async () => {
  const options = { minFreq: 3, limit: 0 };
  const taken = (seats) => {
    for (const seat of seats) {
      Atomics.store(seat.states, seat.place, GONE);
      // Whatever it still sends is lost.
      seat.port = new MessageChannel().port1;
    }
  };
  const { result, helped } = await inTeam('phrases', options, { taken });
  expect(helped).toEqual([]);
  expect(result).toEqual(await alone('phrases', options));
});

test.for([
  ['counts for itself', false],
  ["catches up with the leader's counts", true],
])('a member that comes after the first loops %s, and then helps', async ([, isSeated]) => {
  const options = { query: 'receita', minFreq: 2, limit: 0, where: ['year=2015..2030'] };
  const crew = newThreads(db, {}, 2);
  const [calls, helped] = [[], []];
  vi.spyOn(Leader.prototype, 'tasks').mockImplementation(function* (count, pooling) {
    const isItsTurn = pooling.name.startsWith('contexts');
    if (isItsTurn) crew.send(calls[0]);
    let done = 0;
    for (const task of tasks.call(this, count, pooling)) {
      const [{ states, place }] = this.seats;
      states[place] = isSeated && states[place] === CALLED ? SEATED : states[place];
      while (isItsTurn && states[place] !== GONE && !this.loop.owners.includes(place)) sleep(2);
      done++;
      yield task;
    }
    if (done < count) helped.push(pooling.name);
  });
  const corpus = openCorpus(db, { members: { members: 1, leastMs: 0, send: (call) => calls.push(call) } });
  const result = await corpus.thesaurus(options).finally(corpus.close);
  vi.restoreAllMocks();
  expect([calls.length, helped]).toEqual([1, [expect.stringMatching(/^contexts/)]]);
  expect(result).toEqual(await alone('thesaurus', options));
});

test('a member that sees another commit takes no part', async () => {
  const later = path();
  copyFileSync(db, later);
  await correctMetadata({ db: later, where: ['year=2016'], set: { subject: 'Aumento de capital' } });
  const { result, helped } = await inTeam('triage', {}, { theirs: later });
  expect(helped).toEqual([]);
  expect(result).toEqual(await alone('triage', {}));
});

test('a leader that is cancelled sends its members away', async () => {
  const signal = { aborted: false };
  const called = [];
  const taken = (seats) => {
    called.push(...seats);
    signal.aborted = true;
  };
  await expect(inTeam('changes', {}, { taken, signal })).rejects.toThrow(Cancelled);
  expect(called.map(({ states, place }) => states[place])).toEqual([GONE]);
});
