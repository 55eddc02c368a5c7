import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RUN, Scheduler } from '../../src/server/scheduler.ts';

const [LIGHT, MIDDLING, STEP] = [100, 750, 10];

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Jobs that take so many milliseconds on the fake clock, and look at their flag at each step. */
function simulate(threads: number, isShort = false) {
  const scheduler = new Scheduler(threads, [LIGHT, MIDDLING], () => isShort);
  const load = { now: 0, most: 0 };
  const submit = (ms: number, signal = new AbortController().signal) => {
    const job = { starts: 0, took: Number.NaN, value: undefined as number | undefined };
    const sent = Date.now();
    const attempt = async (flag: Int32Array) => {
      job.starts++;
      load.most = Math.max(load.most, ++load.now);
      let done = 0;
      for (; done < ms && flag[0] === RUN; done += STEP) await new Promise((resolve) => setTimeout(resolve, STEP));
      load.now--;
      return done >= ms ? ms : undefined;
    };
    void scheduler.run(attempt, signal).then((value) => Object.assign(job, { value, took: Date.now() - sent }));
    return job;
  };
  return { scheduler, submit, load };
}

test('a light job passes heavy ones, of which only the latest starts over', async () => {
  const { submit } = simulate(2);
  const heavy = [submit(5000), submit(5000)];
  await vi.advanceTimersByTimeAsync(1000);
  const light = submit(20);
  await vi.runAllTimersAsync();
  expect(light.took).toBeLessThanOrEqual(20 + STEP);
  expect(heavy.map(({ starts, value }) => [starts, value])).toEqual([
    [1, 5000],
    [2, 5000],
  ]);
});

test.each([
  [false, 3],
  [true, 1],
])('short of memory: %s, %i heavy jobs run at once, and all end', async (isShort, atOnce) => {
  const { submit, load } = simulate(3, isShort);
  const heavy = [submit(5000), submit(5000), submit(5000)];
  await vi.advanceTimersByTimeAsync(1000);
  expect(load.now).toBe(atOnce);
  await vi.runAllTimersAsync();
  expect(heavy.map(({ value }) => value)).toEqual([5000, 5000, 5000]);
  expect(heavy[0].starts).toBe(1);
});

test('a middling job passes heavy ones, and light ones pass both', async () => {
  const { submit } = simulate(3);
  const heavy = [submit(9000), submit(9000)];
  await vi.advanceTimersByTimeAsync(1000);
  const middling = submit(500);
  const light = [];
  for (let i = 0; i < 40; i++) {
    await vi.advanceTimersByTimeAsync(30);
    light.push(submit(20));
  }
  await vi.runAllTimersAsync();
  expect(Math.max(...light.map(({ took }) => took))).toBeLessThanOrEqual(LIGHT + 2 * STEP);
  expect(middling.starts).toBeLessThanOrEqual(2);
  expect(middling.took).toBeLessThanOrEqual(500 + LIGHT + 4 * STEP);
  expect(heavy.map(({ value }) => value)).toEqual([9000, 9000]);
  expect(heavy[0].starts).toBe(1);
});

test('idle work can be paused on every thread, until the lull after the next job', async () => {
  const { scheduler, submit } = simulate(3);
  const flags = [];
  scheduler.whenIdle(async (flag) => {
    flags.push(flag);
    while (flag[0] === RUN) await new Promise((resolve) => setTimeout(resolve, STEP));
  });
  const working = () => flags.filter(([flag]) => flag === RUN).length;
  scheduler.pauseIdleWork();
  submit(50);
  await vi.advanceTimersByTimeAsync(100);
  expect(working()).toBe(0);
  await vi.advanceTimersByTimeAsync(100);
  expect(working()).toBe(3);
  vi.clearAllTimers();
});

test('a job stops the idle work of one thread, which starts again after a lull', async () => {
  const { scheduler, submit } = simulate(2);
  const flags = [[], []];
  scheduler.whenIdle(async (flag, thread) => {
    flags[thread].push(flag);
    while (flag[0] === RUN) await new Promise((resolve) => setTimeout(resolve, STEP));
  });
  const job = submit(20);
  await vi.advanceTimersByTimeAsync(1000);
  expect(job.took).toBe(20);
  expect(flags.map((own) => own.map(([flag]) => flag === RUN))).toEqual([[false, true], [true]]);
  vi.clearAllTimers();
});

test('a job takes a ready thread that is at rest before one in the middle of idle work', async () => {
  const threadFor = (ready: number[]) => {
    const scheduler = new Scheduler(3, [LIGHT, MIDDLING], undefined, (thread) => ready.includes(thread));
    scheduler.whenIdle((_, thread) => new Promise((resolve) => thread === 0 || resolve(undefined)));
    return vi.advanceTimersByTimeAsync(STEP).then(() => scheduler.run(async (_, n) => n, new AbortController().signal));
  };
  expect([await threadFor([0, 1]), await threadFor([0]), await threadFor([])]).toEqual([1, 0, 0]);
  vi.clearAllTimers();
});

test('a cancelled job frees its thread, and one that only waited never starts', async () => {
  const { scheduler, submit } = simulate(2);
  const stopper = new AbortController();
  const jobs = [1, 2, 3].map(() => submit(5000, stopper.signal));
  expect(scheduler.waiting).toBe(1);
  stopper.abort();
  await vi.runAllTimersAsync();
  expect(jobs.map(({ starts, took, value }) => [starts, took, value])).toEqual([
    [1, STEP, undefined],
    [1, STEP, undefined],
    [0, 0, undefined],
  ]);
});

test('a job that throws frees its thread too', async () => {
  const { scheduler, submit } = simulate(1);
  const failing = scheduler.run(() => Promise.reject(new Error('broken')), new AbortController().signal);
  const next = submit(20);
  await expect(failing).rejects.toThrow('broken');
  await vi.runAllTimersAsync();
  expect(next.value).toBe(20);
});

test('every job ends, on no more threads than there are, and none waits out a heavy one to begin', async () => {
  const arrivals = fc.array(fc.record({ pause: fc.nat(30), steps: fc.constantFrom(1, 5, 15, 400) }), { maxLength: 12 });
  const property = fc.asyncProperty(arrivals, fc.integer({ min: 2, max: 4 }), async (plan, threads) => {
    const { submit, load } = simulate(threads);
    const jobs = [];
    for (const { pause, steps } of plan) {
      await vi.advanceTimersByTimeAsync(pause * STEP);
      jobs.push(submit(steps * STEP));
    }
    await vi.runAllTimersAsync();
    expect(jobs.map(({ value }) => value)).toEqual(plan.map(({ steps }) => steps * STEP));
    expect(load.most).toBeLessThanOrEqual(threads);
    for (const { value = 0, took } of jobs)
      if (value < LIGHT) expect(took).toBeLessThanOrEqual(plan.length * (LIGHT + 2 * STEP));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a free thread is lent in the place of its idle work, but not between requests, and a job takes it back', async () => {
  const { scheduler, submit } = simulate(2);
  const spare = [];
  const untilStopped = (kind) => async (flag, thread) => {
    spare.push({ kind, thread, flag });
    while (flag[0] === RUN) await new Promise((resolve) => setTimeout(resolve, STEP));
  };
  const working = () => spare.flatMap(({ kind, thread, flag }) => (flag[0] === RUN ? `${kind} ${thread}` : []));
  scheduler.whenIdle(untilStopped('idle'));
  submit(5000);
  scheduler.lend(untilStopped('lent'));
  expect(working()).toEqual(['lent 1']);

  const light = submit(20);
  await vi.advanceTimersByTimeAsync(30);
  expect(light.value).toBe(20);
  scheduler.lend(untilStopped('lent'));
  expect(working()).toEqual([]);
  await vi.advanceTimersByTimeAsync(200);
  expect(working()).toEqual(['lent 1']);
});

test('no thread is lent while other clients keep asking, and their first request ends a loan', async () => {
  const { scheduler, submit } = simulate(3);
  const flags = [];
  const loan = async (flag) => {
    flags.push(flag);
    while (flag[0] === RUN) await new Promise((resolve) => setTimeout(resolve, STEP));
  };
  submit(5000);
  for (const _ of [1, 2]) scheduler.lend(loan);
  for (let request = 0; request < 20; request++) {
    submit(STEP);
    await vi.advanceTimersByTimeAsync(4 * STEP);
    if (request === 0) scheduler.lend(loan);
  }
  expect(flags.map(([flag]) => flag === RUN)).toEqual([false, false]);
  await vi.advanceTimersByTimeAsync(300);
  expect(flags.map(([flag]) => flag === RUN)).toEqual([false, false, true]);
  vi.clearAllTimers();
});
