// Motion that is not driving forwards.
import {MOVING} from '../../domain/recording.js';
import {padded, totalLength} from '../../signal/spans.js';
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
  const leaveOut = (holds: (cell: number) => boolean, shortest: number, seen: string): void =>
    diagnosis.exclude('carried', seen, padded(spansWhere(cells, holds, shortest), MARGIN));
  leaveOut(isCarried, SHORTEST.carried, 'The car moves while its wheels stand still');
  leaveOut(isLifted, SHORTEST.lifted, 'The wheels turn while the car stands still');
  diagnosis.exclude('spin', 'The car travels sideways (it spun, or the pose lost its heading)', spins);
  const backwards = spansWhere(cells, i => speed[i] < -MOVING && !isLifted(i), SHORTEST.reversing);
  const reversed = `The car reverses for ${totalLength(backwards).toFixed(1)} s`;
  diagnosis.warnAt('reversing', reversed, backwards, 'Only forward driving is fitted.');
}
