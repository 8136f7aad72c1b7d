import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {MOVING, type Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import {lengthOf, overlaps, totalLength, whereText} from '../signal/spans.js';
import {spansWhere} from './cells.js';
import {type Driving, drivingOf} from './manoeuvres/driving.js';
import {circles, coasts, isHardLaunch, launches, ramps, steps} from './manoeuvres/patterns.js';

interface Requirement {
  needs: string;
  /** Segments of these kinds serve as well as its own. */
  alsoServed?: ManoeuvreName[];
  /** For driving that has the pattern, although more of it is something else. */
  shows(driving: Driving): boolean;
}

const LONG_CIRCLE = 4;
const TURNING = {yawRate: 0.2, seconds: 1};
const holdsACircle = (driving: Driving): boolean => {
  const sweeps = ramps(driving);
  return circles(driving).some(
    circle => lengthOf(circle) >= LONG_CIRCLE && !sweeps.some(sweep => overlaps(sweep, circle)),
  );
};

const REQUIREMENTS: Record<ManoeuvreName, Requirement> = {
  skidpad: {
    needs: 'constant steering to one side for a few seconds',
    alsoServed: ['circle-to-slip'],
    shows: holdsACircle,
  },
  // Whether the limit was reached is for the fit to say, and a slow ramp reaches it as well as a rising speed does.
  'circle-to-slip': {
    needs: 'constant steering at a rising speed',
    alsoServed: ['skidpad', 'ramp-steer'],
    shows: holdsACircle,
  },
  'ramp-steer': {needs: 'slowly increasing steering at a steady speed', shows: driving => ramps(driving).length > 0},
  'step-steer': {
    needs: 'sudden changes from one constant steering angle to another',
    shows: driving => steps(driving).length > 0,
  },
  launch: {
    needs: 'hard acceleration in a straight line',
    shows: driving => launches(driving).some(span => isHardLaunch(driving, span)),
  },
  coastdown: {needs: 'the car rolling straight with no motor current', shows: driving => coasts(driving).length > 0},
  laps: {
    needs: 'some turning',
    shows: ({cells, speed, yawRate}) =>
      totalLength(spansWhere(cells, i => speed[i] > MOVING && Math.abs(yawRate[i]) > TURNING.yawRate)) >=
      TURNING.seconds,
  },
};

/** Refuses a recording that plainly does not hold the manoeuvre, and says what it does hold. */
export function requireManoeuvre(recording: Recording, manoeuvre: ManoeuvreName): void {
  const {needs, alsoServed = [], shows} = REQUIREMENTS[manoeuvre];
  const found = [...new Set(recording.segments.map(segment => segment.manoeuvre))];
  if (found.some(name => name === manoeuvre || alsoServed.includes(name)) || shows(drivingOf(recording))) return;
  const held = found.map(
    name => `${name} ${whereText(recording.segments.filter(segment => segment.manoeuvre === name))}`,
  );
  throw new Refusal(
    'wrong-manoeuvre',
    `${recording.name} contains no ${manoeuvre}, which needs ${needs}. It contains ${held.join('; ') || 'only straight driving'}.`,
    found.length > 0
      ? `Fit it as ${found[0]}, or leave out the manoeuvre name to fit all the driving in the log.`
      : `Drive it as \`slipx-id plan\` describes.`,
  );
}
