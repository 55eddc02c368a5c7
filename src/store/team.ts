/**
 * Several threads run one analysis, each from its start, and deal out the tasks of its long loops. At the end of a loop
 * they swap what they counted, so all go on with the same figures. Only the leader's answer is used. It calls for
 * members once a loop proves long, and does again the tasks of any that leaves.
 */
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';

/** How the threads pool what one loop counts. Their tasks come in no fixed order, so no result may depend on one. */
export interface Pooling<T> {
  /** Tells the loop from others. */
  name: string;
  /** What this thread has counted, as plain data. */
  own(): T;
  add(other: T): void;
  /** Members leave after this loop, and so are sent nothing. */
  isLast?: boolean;
}

export interface Team {
  /** The threads that it may come to have. */
  readonly size: number;
  /** The leader's `Store.budget`, so that all cut a job into the same tasks. */
  readonly budget: number;
  /**
   * This thread's among the tasks from 0 up to `count`, with a checkpoint before each. No cache may spare one thread
   * such a loop, and none may lie within another.
   */
  tasks<T>(count: number, pooling: Pooling<T>): Iterable<number>;
  /** Called at the store's checkpoints. */
  checkpoint(): void;
  /** Called when the analysis ends, in whatever way. */
  end(): void;
}

/** Where members come from. */
export interface Crew {
  members: number;
  /** A loop that would end sooner is not worth calling them for. */
  leastMs: number;
  call(seat: Seat): void;
}

/** What a member is sent, beside the analysis and its options. */
export interface Seat extends Pick<Team, 'size' | 'budget'> {
  place: number;
  port: MessagePort;
  /** By place, 1 once a member has left or been dismissed. */
  left: Int32Array;
  /** The number of the first loop that is shared. */
  first: number;
}

interface Reader {
  readonly budget: number;
  readonly revision: number;
  readonly fingerprint: string;
  checkpoint(): void;
}

interface Loop {
  name: string;
  /** By task, the place of the thread that took it, or 0. */
  owners: Int32Array;
}

const LEADER = 1;
const POLL_MS = 0.25;
/** A member that ran out of memory can't say so. The leader waits this long for one, and as long as it worked itself. */
const PATIENCE_MS = 2000;

const sharedInts = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

function* claims(store: Reader, owners: Int32Array, place: number): Generator<number> {
  for (let task = 0; task < owners.length; task++) {
    store.checkpoint();
    if (Atomics.compareExchange(owners, task, 0, place) === 0) yield task;
  }
}

function leave({ left, place, port }: Seat): void {
  Atomics.store(left, place, 1);
  port.close();
}

/** The next message from the other end, or undefined if the seat is left first or the deadline passes. */
function receive<T>(store: Reader, { port, left, place }: Seat, deadline = Infinity): T | undefined {
  for (;;) {
    const isOver = Atomics.load(left, place) === 1 || performance.now() > deadline;
    const received = receiveMessageOnPort(port);
    if (received || isOver) return received?.message;
    store.checkpoint();
    Atomics.wait(left, place, 0, POLL_MS);
  }
}

const nameOf = (store: Reader, count: number, { name }: Pooling<unknown>): string =>
  `${name}, ${count} tasks, revision ${store.revision} of ${store.fingerprint}`;

export class Leader implements Team {
  readonly size: number;
  readonly budget: number;
  private readonly store: Reader;
  private readonly crew?: Crew;
  /** Members who were sent away, or left, are called again only in a later loop. */
  private hasCalled = false;
  /** With this thread's end of each channel. */
  private seats: (Seat & { hasCome?: boolean })[] = [];
  private loops = 0;
  private loop?: Loop & { start: number; done: number };

  /** With no crew it works alone. */
  constructor(store: Reader, crew?: Crew) {
    this.store = store;
    this.budget = store.budget;
    this.size = 1 + (crew?.members ?? 0);
    if (this.size > 1) this.crew = crew;
  }

  *tasks<T>(count: number, pooling: Pooling<T>): Generator<number> {
    if (this.loop) throw new Error(`The loop "${pooling.name}" lies within "${this.loop.name}".`);
    const owners = this.size > 1 ? sharedInts(count) : new Int32Array(count);
    const loop = { name: nameOf(this.store, count, pooling), owners, start: performance.now(), done: 0 };
    this.loop = loop;
    this.announce(loop);
    try {
      for (const task of claims(this.store, owners, LEADER)) {
        yield task;
        loop.done++;
      }
      if (this.seats.length > 0) yield* this.gather(loop, pooling);
    } finally {
      this.loop = undefined;
      this.hasCalled = this.seats.length > 0;
      this.loops++;
    }
  }

  /** Calls for members if the loop proves long. */
  checkpoint(): void {
    const { crew, loop, size, budget } = this;
    if (!crew || !loop || this.hasCalled) return;
    const elapsed = performance.now() - loop.start;
    const ahead = (elapsed * (loop.owners.length - loop.done - 1)) / (loop.done + 1);
    // The first task also pays for what is loaded once, so a short start tells little.
    if (ahead < crew.leastMs || 4 * elapsed < crew.leastMs) return;
    this.hasCalled = true;
    const left = sharedInts(LEADER + size);
    const theirs = Array.from({ length: crew.members }, (_, i): Seat => {
      const { port1, port2 } = new MessageChannel();
      const seat = { place: LEADER + 1 + i, port: port1, left, first: this.loops, size, budget };
      this.seats.push(seat);
      return { ...seat, port: port2 };
    });
    this.announce(loop);
    for (const seat of theirs) crew.call(seat);
  }

  end(): void {
    for (const seat of this.seats) this.dismiss(seat);
  }

  private announce({ name, owners }: Loop): void {
    for (const { port } of this.seats) port.postMessage({ name, owners });
  }

  private dismiss(seat: Seat): void {
    leave(seat);
    this.seats = this.seats.filter((other) => other !== seat);
  }

  private *gather<T>({ owners, start }: Loop & { start: number }, pooling: Pooling<T>): Generator<number> {
    const deadline = 2 * performance.now() - start + PATIENCE_MS;
    const results = new Map<Seat, T>();
    for (const seat of this.seats) {
      if (owners.includes(seat.place)) {
        const result = receive<{ own: T }>(this.store, seat, deadline);
        seat.hasCome = result !== undefined;
        if (result) results.set(seat, result.own);
        else
          yield* claims(
            this.store,
            owners.map((owner) => Number(owner !== seat.place)),
            LEADER,
          );
      }
      if (!seat.hasCome || pooling.isLast) this.dismiss(seat);
    }
    for (const seat of this.seats)
      seat.port.postMessage([pooling.own(), ...[...results].flatMap(([from, own]) => (from === seat ? [] : [own]))]);
    for (const own of results.values()) pooling.add(own);
  }
}

/** Ends a member's run. */
class Dismissed extends Error {}

export class Member implements Team {
  readonly size: number;
  readonly budget: number;
  private readonly store: Reader;
  private readonly seat: Seat;
  private loops = 0;

  constructor(store: Reader, seat: Seat) {
    this.store = store;
    this.seat = seat;
    this.size = seat.size;
    this.budget = seat.budget;
  }

  *tasks<T>(count: number, pooling: Pooling<T>): Generator<number> {
    const { place, port, first } = this.seat;
    if (this.loops++ < first) return yield* claims(this.store, new Int32Array(count), place);
    const { name, owners } = this.next<Loop>();
    if (name !== nameOf(this.store, count, pooling)) throw new Dismissed();
    yield* claims(this.store, owners, place);
    if (owners.includes(place)) port.postMessage({ own: pooling.own() });
    for (const other of this.next<T[]>()) pooling.add(other);
  }

  checkpoint(): void {
    if (Atomics.load(this.seat.left, this.seat.place) === 1) throw new Dismissed();
  }

  end(): void {
    leave(this.seat);
  }

  private next<T>(): T {
    const message = receive<T>(this.store, this.seat);
    if (message === undefined) throw new Dismissed();
    return message;
  }
}
