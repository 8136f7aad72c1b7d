// Motion that is not driving forwards.
import {MOVING} from '../../domain/recording.js';
import {padded, totalLength, whereText} from '../../signal/spans.js';
import {spansWhere} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';

/** m/s and rad/s. */
const WHEELS_STILL = 0.03;
const BODY_STILL = 0.15;
const TURNED_BY_HAND = 0.3;
/** Seconds. Shorter disagreements are latency, locked wheels or wheel spin. */
const SHORTEST = {carried: 0.5, lifted: 1, reversing: 0.5};
const MARGIN = 0.3;

export function reportHandling(
  {cells, wheelSpeed, groundSpeed, speed, spins}: CoarseMotion,
  yawRate: Float64Array,
  diagnosis: Diagnosis,
): void {
  const isCarried = (i: number): boolean =>
    Math.abs(wheelSpeed[i]) < WHEELS_STILL &&
    (Math.abs(groundSpeed[i]) > MOVING || Math.abs(yawRate[i]) > TURNED_BY_HAND);
  const isLifted = (i: number): boolean =>
    Math.abs(wheelSpeed[i]) > 2 * MOVING && Math.abs(groundSpeed[i]) < BODY_STILL;
  const cases = [
    {spans: spansWhere(cells, isCarried, SHORTEST.carried), seen: 'The car moves while its wheels stand still'},
    {spans: spansWhere(cells, isLifted, SHORTEST.lifted), seen: 'The wheels turn while the car stands still'},
  ];
  for (const {spans: found, seen} of cases.filter(({spans}) => spans.length > 0)) {
    const spans = padded(found, MARGIN);
    diagnosis.warn('carried', `${seen}, ${whereText(spans)}. That part was left out.`, spans);
    diagnosis.exclude(spans);
  }
  if (spins.length > 0) {
    diagnosis.warn(
      'spin',
      `The car travels sideways ${whereText(spins)}: it spun, or the pose lost its heading. That part was left out.`,
      spins,
    );
    diagnosis.exclude(spins);
  }
  const backwards = spansWhere(cells, i => speed[i] < -MOVING && !isLifted(i), SHORTEST.reversing);
  if (backwards.length > 0) {
    const message = `The car reverses for ${totalLength(backwards).toFixed(1)} s, ${whereText(backwards)}. Only forward driving is fitted.`;
    diagnosis.warn('reversing', message, backwards);
  }
}
