/**
 * Several threads run one analysis, each from its start, and deal out the tasks of its long loops. At the end of a loop
 * they swap what they counted, so all go on with the same figures. Only the leader's answer is used. It calls for
 * members once a loop proves long, or the analysis if it is known to have such loops, and does again the tasks of any
 * that leaves.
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
  /** The leader's `Store.passBytes`, so that all cut a job into the same tasks. */
  readonly passBytes: number;
  /** Whether the analysis is known to have long loops. */
  readonly isLong: boolean;
  /** Called once the store shows its commit, with about how long the analysis's loops may take, if that is known. */
  start(ms?: number): void;
  /**
   * This thread's among the tasks from 0 up to `count`, with a checkpoint before each. No cache should spare one thread
   * such a loop, since a member then leaves. One that lies within another is not shared.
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
export interface Seat extends Pick<Team, 'size' | 'passBytes'> {
  place: number;
  port: MessagePort;
  /** By place, whether a member is CALLED, SEATED or GONE. */
  states: Int32Array;
  /** What the leader reads. */
  commit: string;
  /** The number of the first loop that is shared. */
  first: number;
}

interface Reader {
  readonly passBytes: number;
  readonly revision: number;
  readonly fingerprint: string;
  checkpoint(): void;
}

interface Loop {
  name: string;
  /** By task, the place of the thread that took it, or 0. */
  owners: Int32Array;
}

export const [CALLED, SEATED, GONE] = [0, 1, 2];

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

const alone = (store: Reader, count: number): Generator<number> => claims(store, new Int32Array(count), LEADER);
const stateOf = ({ states, place }: Seat): number => Atomics.load(states, place);

function leave({ states, place, port }: Seat): void {
  Atomics.store(states, place, GONE);
  port.close();
}

/** The next message from the other end, or undefined if the seat is left first or the deadline passes. */
function receive<T>(store: Reader, seat: Seat, deadline = Infinity): T | undefined {
  for (;;) {
    const state = stateOf(seat);
    const isOver = state === GONE || performance.now() > deadline;
    const received = receiveMessageOnPort(seat.port);
    if (received || isOver) return received?.message;
    store.checkpoint();
    Atomics.wait(seat.states, seat.place, state, POLL_MS);
  }
}

const nameOf = (count: number, { name }: Pooling<unknown>): string => `${name}, ${count} tasks`;
const commitOf = ({ revision, fingerprint }: Reader): string => `${revision} ${fingerprint}`;

export class Leader implements Team {
  readonly size: number;
  readonly passBytes: number;
  isLong = false;
  private readonly store: Reader;
  private readonly crew?: Crew;
  /** Members who were sent away, or left, are called again only in a later loop. */
  private hasCalled = false;
  /** With this thread's end of each channel. */
  private seats: Seat[] = [];
  private started = Infinity;
  private loops = 0;
  private loop?: Loop & { start: number; done: number };

  /** With no crew it works alone. */
  constructor(store: Reader, crew?: Crew) {
    this.store = store;
    this.passBytes = store.passBytes;
    this.size = 1 + (crew?.members ?? 0);
    if (this.size > 1) this.crew = crew;
  }

  start(ms?: number): void {
    this.isLong = ms !== undefined && ms >= (this.crew?.leastMs ?? Infinity);
    if (this.isLong) this.started = performance.now();
  }

  *tasks<T>(count: number, pooling: Pooling<T>): Generator<number> {
    if (this.loop) return yield* alone(this.store, count);
    const owners = this.size > 1 ? sharedInts(count) : new Int32Array(count);
    const loop = { name: nameOf(count, pooling), owners, start: performance.now(), done: 0 };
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

  checkpoint(): void {
    const { crew, loop, size, passBytes } = this;
    if (!crew || this.hasCalled || !this.provesLong(crew)) return;
    this.hasCalled = true;
    this.started = Infinity;
    const common = {
      states: sharedInts(LEADER + size),
      commit: commitOf(this.store),
      first: this.loops,
      size,
      passBytes,
    };
    const theirs = Array.from({ length: crew.members }, (_, i): Seat => {
      const { port1, port2 } = new MessageChannel();
      const seat = { ...common, place: LEADER + 1 + i, port: port1 };
      this.seats.push(seat);
      return { ...seat, port: port2 };
    });
    if (loop) this.announce(loop);
    for (const seat of theirs) crew.call(seat);
  }

  end(): void {
    for (const seat of this.seats) this.dismiss(seat);
  }

  private provesLong({ leastMs }: Crew): boolean {
    const { loop, started } = this;
    if (!loop && started === Infinity) return false;
    const now = performance.now();
    // The first task also pays for what is loaded once, so a short start tells little.
    if (4 * (now - started) >= leastMs) return true;
    if (!loop || 4 * (now - loop.start) < leastMs) return false;
    return ((now - loop.start) * (loop.owners.length - loop.done - 1)) / (loop.done + 1) >= leastMs;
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
      const hasTaken = owners.includes(seat.place);
      const result = hasTaken ? receive<{ own: T }>(this.store, seat, deadline) : undefined;
      if (result) results.set(seat, result.own);
      if (pooling.isLast || stateOf(seat) === GONE || (hasTaken && !result)) this.dismiss(seat);
      if (hasTaken && !result)
        yield* claims(
          this.store,
          owners.map((owner) => Number(owner !== seat.place)),
          LEADER,
        );
    }
    const ours = this.seats.some((seat) => stateOf(seat) !== CALLED) ? [pooling.own()] : [];
    for (const seat of this.seats) {
      // A member that is late catches up with these counts. One that may never come is sent none, and counts for itself.
      const others = [...results].flatMap(([from, own]) => (from === seat ? [] : [own]));
      seat.port.postMessage(ours.length === 0 || stateOf(seat) === CALLED ? [] : [...ours, ...others]);
    }
    for (const own of results.values()) pooling.add(own);
  }
}

/** Ends a member's run. */
class Dismissed extends Error {}

export class Member implements Team {
  readonly size: number;
  readonly passBytes: number;
  readonly isLong = true;
  private readonly store: Reader;
  private readonly seat: Seat;
  private loops = 0;
  private isInLoop = false;

  constructor(store: Reader, seat: Seat) {
    this.store = store;
    this.seat = seat;
    this.size = seat.size;
    this.passBytes = seat.passBytes;
  }

  start(): void {
    // The leader's shared memory must get no words of another file.
    if (commitOf(this.store) !== this.seat.commit) throw new Dismissed();
    Atomics.compareExchange(this.seat.states, this.seat.place, CALLED, SEATED);
  }

  *tasks<T>(count: number, pooling: Pooling<T>): Generator<number> {
    if (this.isInLoop) return yield* alone(this.store, count);
    this.isInLoop = true;
    try {
      yield* this.loops++ < this.seat.first ? alone(this.store, count) : this.share(count, pooling);
    } finally {
      this.isInLoop = false;
    }
  }

  checkpoint(): void {
    if (stateOf(this.seat) === GONE) throw new Dismissed();
  }

  end(): void {
    leave(this.seat);
  }

  private *share<T>(count: number, pooling: Pooling<T>): Generator<number> {
    const { place, port } = this.seat;
    const { name, owners } = this.next<Loop>();
    if (name !== nameOf(count, pooling)) throw new Dismissed();
    yield* claims(this.store, owners, place);
    if (owners.includes(place)) port.postMessage({ own: pooling.own() });
    const others = this.next<T[]>();
    if (others.length === 0) yield* alone(this.store, count);
    for (const other of others) pooling.add(other);
  }

  private next<T>(): T {
    const message = receive<T>(this.store, this.seat);
    if (message === undefined) throw new Dismissed();
    return message;
  }
}
