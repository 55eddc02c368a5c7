/** The one training loop: steps, a held-out score after each pass, early stopping and checkpoints. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../stats/random.ts';
import { Weights } from '../weights.ts';
import { type Design, type Example, Network, type SavedNetwork } from './network.ts';
import type { Schedule } from './settings.ts';
import { paceAt, stepsOf } from './steps.ts';
import { type Workshop, writeWhole } from './workshop.ts';

export interface Lessons {
  train: Example[];
  /** With none, the last pass is kept. */
  dev: Example[];
  /** The score of the outputs for `dev`. Higher is better. */
  judge(outputs: Float32Array[]): number;
}

export interface Course {
  design: Design;
  schedule: Schedule;
  seed: number;
  /** The name of what `judge` gives. */
  measure: string;
  prepare(network: Network): Promise<Lessons>;
}

/** A point of the loss curve. The held-out figures come at the end of each pass. */
export interface CurvePoint {
  epoch: number;
  loss: number;
  heldOutLoss?: number;
  score?: number;
}

export interface History {
  /** The pass that was kept. */
  epoch: number;
  curve: CurvePoint[];
}

export type Trained = SavedNetwork & History;

/** All that a checkpoint needs beside the network and its optimiser. */
interface Progress {
  epoch: number;
  /** The steps of this pass that are done. */
  step: number;
  /** The sums since the last point of the curve. */
  loss: number;
  weight: number;
  curve: CurvePoint[];
  best: CurvePoint | null;
}

const CHECKPOINT_MS = 300_000;
/** A long pass has a point of the curve after each of these. */
const CURVE_STEPS = 25;

const weightOf = (examples: Example[]): number => examples.reduce((sum, { weight }) => sum + weight, 0);

function lossOf(examples: Example[], outputs: Float32Array[]): number {
  const losses = examples.map(
    ({ targets, weight }, i) =>
      (-weight * targets.reduce((sum, at) => sum + outputs[i][at], 0)) / (targets.length || 1),
  );
  return losses.reduce((sum, loss) => sum + loss, 0) / weightOf(examples);
}

/** The same course gives the same weights on the same machine, however often it is interrupted. */
export async function trainNetwork(course: Course, workshop: Workshop): Promise<Trained> {
  const { design, schedule, seed } = course;
  const network = new Network(workshop.python);
  if (design.source && !existsSync(design.source))
    workshop.note(`Loading ${design.source}. A model that is new to this machine is downloaded first.`);
  const device = await network.begin(design, schedule.decay, seed);
  const lessons = await course.prepare(network);
  const folder = workshop.jobFolder([design, schedule, seed, ...lessons.train, 'dev', ...lessons.dev]);
  const ending = join(folder, 'progress.json');
  if (!existsSync(ending)) {
    workshop.note(`Training ${design.source ?? design.kind} on ${lessons.train.length} examples (${device}).`);
    const run = new Run(course, lessons, network, folder, workshop);
    writeWhole(ending, JSON.stringify(await run.finish()));
    rmSync(run.checkpoint, { force: true });
  }
  const { best, curve } = JSON.parse(readFileSync(ending, 'utf8')) as Progress;
  const { epoch } = best as CurvePoint;
  const { source: _source, vectors: _vectors, ...shape } = design;
  return { design: shape as Design, weights: await Weights.in(join(folder, `pass-${epoch}`)), epoch, curve };
}

class Run {
  readonly checkpoint: string;
  private readonly course: Course;
  private readonly lessons: Lessons;
  private readonly network: Network;
  private readonly folder: string;
  private readonly workshop: Workshop;
  private progress: Progress = { epoch: 1, step: 0, loss: 0, weight: 0, curve: [], best: null };
  private readonly clock = { started: performance.now(), stored: performance.now(), steps: 0 };

  constructor(course: Course, lessons: Lessons, network: Network, folder: string, workshop: Workshop) {
    this.course = course;
    this.lessons = lessons;
    this.network = network;
    this.folder = folder;
    this.workshop = workshop;
    this.checkpoint = join(folder, 'checkpoint.safetensors');
  }

  async finish(): Promise<Progress> {
    if (existsSync(this.checkpoint)) {
      this.progress = JSON.parse(await this.network.call('restore', { file: this.checkpoint }));
      this.workshop.note(`Going on from pass ${this.progress.epoch}, step ${this.progress.step + 1}.`);
    }
    const { progress } = this;
    const { epochs, patience } = this.course.schedule;
    while (progress.epoch <= epochs && progress.epoch - (progress.best?.epoch ?? Infinity) <= patience) {
      await this.pass();
      await this.review();
    }
    return progress;
  }

  private async pass(): Promise<void> {
    const { progress, clock, lessons } = this;
    const { epochs, batch, rate, warmup } = this.course.schedule;
    const random = seeded(Math.floor(seeded(this.course.seed)() * 2 ** 30) + progress.epoch);
    const lengths = lessons.train.map(({ ids }) => ids.length);
    const steps = stepsOf(lengths, batch, random).map((rows) => ({ rows, seed: Math.floor(random() * 2 ** 31) }));
    while (progress.step < steps.length) {
      const { rows, seed } = steps[progress.step];
      const examples = rows.map((row) => lessons.train[row]);
      const pace = paceAt((progress.epoch - 1 + (progress.step + 0.5) / steps.length) / epochs, warmup);
      progress.loss += await this.network.call<number>('step', { examples, rate: rate * pace, seed });
      progress.weight += weightOf(examples);
      clock.steps++;
      const left = steps.length - ++progress.step;
      if (progress.step % CURVE_STEPS === 0 && 2 * left >= CURVE_STEPS) this.plot(progress.epoch - left / steps.length);
      if (performance.now() - clock.stored >= CHECKPOINT_MS) await this.store();
      const minutes =
        ((performance.now() - clock.started) / clock.steps / 60_000) *
        (left + (epochs - progress.epoch) * steps.length);
      const loss = progress.weight > 0 ? progress.loss / progress.weight : (progress.curve.at(-1)?.loss ?? 0);
      this.workshop.tick(
        `Pass ${progress.epoch} of ${epochs}, step ${progress.step} of ${steps.length}: loss ${loss.toFixed(3)}, up to ${Math.ceil(minutes)} min left`,
      );
    }
  }

  private plot(epoch: number): CurvePoint {
    const { progress } = this;
    const point = { epoch, loss: progress.loss / progress.weight };
    progress.curve.push(point);
    progress.loss = progress.weight = 0;
    return point;
  }

  /** Ends a pass. Of two with the same score, the better is the one with the lower loss. */
  private async review(): Promise<void> {
    const { progress, lessons, course } = this;
    const { epoch, best } = progress;
    const point = this.plot(epoch);
    let line = `Pass ${epoch} of ${course.schedule.epochs}: loss ${point.loss.toFixed(3)}`;
    let gain = 1;
    if (lessons.dev.length > 0) {
      const outputs = await this.network.score(lessons.dev);
      point.heldOutLoss = lossOf(lessons.dev, outputs);
      point.score = lessons.judge(outputs);
      line += `; held out, loss ${point.heldOutLoss.toFixed(3)} and ${course.measure} ${point.score.toFixed(3)}`;
      gain = point.score - (best?.score ?? -1) || (best?.heldOutLoss ?? Infinity) - point.heldOutLoss;
    }
    if (gain > 0) {
      await this.network.call('save', { folder: join(this.folder, `pass-${epoch}`) });
      progress.best = point;
    }
    progress.epoch++;
    progress.step = 0;
    await this.store();
    if (gain > 0 && best) rmSync(join(this.folder, `pass-${best.epoch}`), { recursive: true, force: true });
    this.workshop.note(line);
  }

  private async store(): Promise<void> {
    await this.network.call('store', { file: this.checkpoint, progress: JSON.stringify(this.progress) });
    this.clock.stored = performance.now();
  }
}
