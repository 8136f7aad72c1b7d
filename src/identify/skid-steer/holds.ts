import type {SkidSteerRecording} from '../../domain/skid-steer.js';
import {ENOUGH, type Excitation} from './excitation.js';
import type {Unknown} from './unknowns.js';

/** The unknowns that a log cannot show, each with why and what to do. They stay at their priors, error and all. */
export type Holds = Partial<Record<Unknown, string>>;

export function holdsFor({pose, yawRate}: SkidSteerRecording, driven: Excitation): Holds {
  const holds: Holds = {};
  if (!pose) {
    holds.scale = 'A gyro does not see distance. Also record a localiser or motion capture.';
  } else if (driven.travelling < ENOUGH.driving) {
    holds.scale = `The robot travels for ${driven.travelling} s, and ${ENOUGH.driving} s are needed. Also drive a few metres straight.`;
  }
  const turns = driven.turning >= ENOUGH.driving;
  const isOneCurve = driven.otherCurvature < ENOUGH.driving;
  const isMostlyStraight = driven.turning < driven.moving / 2;
  if (!turns || (isOneCurve && isMostlyStraight)) {
    const seconds = turns ? driven.otherCurvature : driven.turning;
    holds.track = `The robot turns for ${seconds} s, and ${ENOUGH.driving} s are needed. Drive arcs and spins in both directions.`;
  } else if (isOneCurve) {
    holds.scale_ratio =
      'On a single curvature, a difference between the sides looks like another track. Also drive straight, and turn the other way.';
  }
  const changing = yawRate ? driven.turnChanging : Math.max(driven.turnChanging, driven.speedChanging);
  if (changing < ENOUGH.changing) {
    holds.lag = `The ${yawRate ? 'rate of turn' : 'speed'} changes for ${changing} s, and ${ENOUGH.changing} s are needed. Start and stop several turns sharply.`;
    holds.time_constant = holds.lag;
  }
  return holds;
}
