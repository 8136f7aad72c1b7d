import type {ManoeuvreName} from '../../domain/manoeuvre.js';
import {MOVING, type Segment} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {lengthOf, merged, overlaps, padded} from '../../signal/spans.js';
import {blanked, secondsAbove, spansWhere} from '../cells.js';
import {type Driven, type Driving, drivingOf} from './driving.js';
import {circles, coasts, isHardLaunch, launches, ramps, reachesTheLimit, steps, STRAIGHT} from './patterns.js';

/** Seconds. */
const SHORTEST_RUN = 1;
const SHORTEST_STOP = 0.5;
const LONGEST_STEP_HOLD = 5;
/** A pattern this long is deliberate, even in the middle of laps. */
const DELIBERATE = 6;
const FREE_TURNING = 3;
/** The share of a run's turning that patterns must explain for it not to be laps. */
const EXPLAINED = 0.65;

const labelled = (spans: Span[], manoeuvre: ManoeuvreName): Segment[] => spans.map(span => ({...span, manoeuvre}));

function turningPatterns(driving: Driving): Segment[] {
  const sweeps = ramps(driving);
  const held = circles(driving).filter(
    circle => !sweeps.some(sweep => overlaps(sweep, circle) && lengthOf(circle) < lengthOf(sweep)),
  );
  const long = held.filter(circle => lengthOf(circle) > LONGEST_STEP_HOLD);
  const jumps = steps(driving).filter(
    step => !long.some(circle => overlaps(circle, {...step, from: step.from + SHORTEST_STOP})),
  );
  // A short hold among steps is the level that the next one starts from.
  const amongSteps = padded(jumps, SHORTEST_RUN);
  const steady = held.filter(circle => long.includes(circle) || !amongSteps.some(step => overlaps(step, circle)));
  // A step back to straight ahead must not claim all the straight that follows.
  const holds = jumps.map(({from, to}) => ({from, to: Math.min(to, from + LONGEST_STEP_HOLD)}));
  return [
    ...labelled(sweeps, 'ramp-steer'),
    ...labelled(holds, 'step-steer'),
    ...steady.flatMap(circle => labelled([circle], reachesTheLimit(driving, circle) ? 'circle-to-slip' : 'skidpad')),
  ];
}

/** The patterns that name the parts of one run from a standstill to the next. */
function marksIn(run: Span, driving: Driving, turns: Segment[], straights: Segment[]): Segment[] {
  const turning = secondsAbove(driving.steer, run, STRAIGHT);
  const unexplained = blanked(driving.steer, turns);
  if (turning < SHORTEST_RUN || (turns.length === 0 && turning < 0.2 * lengthOf(run) && straights.length > 0)) {
    const coasting = straights.some(({manoeuvre}) => manoeuvre === 'coastdown');
    return straights.filter(mark => mark.manoeuvre === 'coastdown' || !coasting || isHardLaunch(driving, mark));
  }
  const isLaps = secondsAbove(unexplained, run, STRAIGHT) > (1 - EXPLAINED) * turning;
  const kept = [
    ...turns.filter(mark => !isLaps || lengthOf(mark) > DELIBERATE),
    ...straights.filter(mark => mark.manoeuvre === 'coastdown' && lengthOf(mark) > DELIBERATE / 2),
  ].sort((a, b) => a.from - b.from);
  const edges = [{to: run.from}, ...kept];
  const between = edges.map(({to}, i) => ({from: to, to: kept[i]?.from ?? run.to}));
  const free = between.filter(span => kept.length === 0 || secondsAbove(driving.steer, span, STRAIGHT) > FREE_TURNING);
  return [...kept, ...labelled(free, 'laps')];
}

/** The manoeuvres in a recording, in time order. Driving that is none of them, such as a plain straight, has no segment. */
export function findSegments(recording: Driven): Segment[] {
  const driving = drivingOf(recording);
  const {cells, speed} = driving;
  const moving = spansWhere(cells, i => speed[i] > MOVING);
  const runs = merged(moving, SHORTEST_STOP).filter(run => lengthOf(run) >= SHORTEST_RUN);
  const turns = turningPatterns(driving);
  const straights = [...labelled(launches(driving), 'launch'), ...labelled(coasts(driving), 'coastdown')];
  const segments: Segment[] = [];
  for (const run of runs) {
    const inRun = (mark: Span): boolean => overlaps(mark, run);
    const marks = marksIn(run, driving, turns.filter(inRun), straights.filter(inRun)).sort((a, b) => a.from - b.from);
    marks.forEach(({manoeuvre, from}, i) => {
      const span = {from: i === 0 ? run.from : from, to: marks[i + 1]?.from ?? run.to};
      const last = segments.at(-1);
      if (last?.manoeuvre === manoeuvre && span.from - last.to < DELIBERATE) last.to = span.to;
      else if (span.to > span.from) segments.push({manoeuvre, ...span});
    });
  }
  return segments.map(({manoeuvre, from, to}) => ({
    manoeuvre,
    from: Number(from.toFixed(2)),
    to: Number(to.toFixed(2)),
  }));
}
