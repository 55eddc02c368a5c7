/** Gives the value of a smooth function at a point, and writes its gradient. */
export type Smooth = (point: Float64Array, gradient: Float64Array) => number;

export interface Problem {
  size: number;
  smooth: Smooth;
  /** The weight of the L1 penalty, which applies to the first `penalised` coordinates. */
  l1: number;
  penalised: number;
  /** It stops when a step lowers the value by less than this share. */
  tolerance: number;
}

interface Step {
  moved: Float64Array;
  turned: Float64Array;
  curvature: number;
}

const HISTORY = 6;
const MAX_STEPS = 1000;
const MAX_HALVINGS = 40;
const SUFFICIENT_DECREASE = 1e-4;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(into: Float64Array, factor: number, other: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] += factor * other[i];
}

/** Minimises a convex function plus an L1 penalty by OWL-QN (Andrew and Gao 2007), which with no penalty is L-BFGS. */
export function minimiseConvex({ size, smooth, l1, penalised, tolerance }: Problem): Float64Array {
  const bounded = l1 > 0 ? penalised : 0;
  let [point, gradient, next, nextGradient, slope, direction] = Array.from({ length: 6 }, () => new Float64Array(size));
  let value = smooth(point, gradient);
  const history: Step[] = [];
  for (let step = 0, calm = 0; step < MAX_STEPS && calm < 3; step++) {
    slope.set(gradient);
    for (let i = 0; i < bounded; i++)
      slope[i] =
        point[i] !== 0
          ? slope[i] + l1 * Math.sign(point[i])
          : Math.sign(slope[i]) * Math.max(0, Math.abs(slope[i]) - l1);
    if (dot(slope, slope) === 0) break;
    descend(slope, history, direction);
    for (let i = 0; i < bounded; i++) if (point[i] === 0 && direction[i] * slope[i] >= 0) direction[i] = 0;

    let reached = Infinity;
    for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
      next.set(point);
      addScaled(next, 0.5 ** halvings, direction);
      let penalty = 0;
      for (let i = 0; i < bounded; i++) {
        if (next[i] * point[i] < 0) next[i] = 0;
        penalty += l1 * Math.abs(next[i]);
      }
      reached = smooth(next, nextGradient) + penalty;
      if (reached <= value + SUFFICIENT_DECREASE * Math.min(0, dot(slope, next) - dot(slope, point))) break;
    }
    if (!(reached < value)) break;

    const { moved, turned } =
      history.length === HISTORY
        ? (history.shift() as Step)
        : { moved: new Float64Array(size), turned: new Float64Array(size) };
    for (let i = 0; i < size; i++) {
      moved[i] = next[i] - point[i];
      // The gradient of a weight that stays at zero says nothing of the curvature among the others.
      turned[i] = i < bounded && moved[i] === 0 ? 0 : nextGradient[i] - gradient[i];
    }
    const curvature = dot(moved, turned);
    if (curvature > 0) history.push({ moved, turned, curvature });
    calm = value - reached < tolerance * reached ? calm + 1 : 0;
    [point, next, gradient, nextGradient, value] = [next, point, nextGradient, gradient, reached];
  }
  return point;
}

/** The two-loop recursion: the slope, turned by the curvature of the last steps. */
function descend(slope: Float64Array, history: Step[], direction: Float64Array): void {
  const last = history.at(-1);
  const scale = last ? last.curvature / dot(last.turned, last.turned) : 1 / Math.sqrt(dot(slope, slope));
  for (let i = 0; i < slope.length; i++) direction[i] = -slope[i];
  const shares = history
    .toReversed()
    .map(({ moved, turned, curvature }) => {
      const share = dot(moved, direction) / curvature;
      addScaled(direction, -share, turned);
      return share;
    })
    .reverse();
  for (let i = 0; i < slope.length; i++) direction[i] *= scale;
  for (const [i, { moved, turned, curvature }] of history.entries())
    addScaled(direction, shares[i] - dot(turned, direction) / curvature, moved);
}
