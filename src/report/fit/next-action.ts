// The one thing to do next, and what to record for it.
import type {Finding} from '../../domain/finding.js';
import type {Identification} from '../../domain/identification.js';
import type {ManoeuvreName} from '../../domain/manoeuvre.js';
import type {ValidationScores} from '../../validate/validation.js';
import {advice, notice} from '../blocks.js';
import {type Html, html} from '../html.js';

interface Action {
  text: string;
  /** Absent where there is nothing to drive. */
  drive?: ManoeuvreName;
}

const ALWAYS = 'the steering command (`/drive`), the laser scan (`/scan`) or a pose, and the IMU (`/sensors/imu/raw`)';
const MOTOR = 'the wheel speed and the motor current (`/sensors/core`)';
const FOR_THE_MOTOR: readonly ManoeuvreName[] = ['launch', 'coastdown'];
const HOLD_OUT = 'Drive one minute of fast laps. Then test the car with `slipx-id validate CAR_DIR LOG`.';

/** What makes every value wrong comes first, then the tyres, then the test, and then the other values. */
function actionOf({next}: Identification, findings: readonly Finding[], scores?: ValidationScores): Action {
  const error = findings.find(({severity, fix}) => severity === 'error' && fix);
  if (error) return {text: error.fix!};
  if (scores?.verdict === 'fail')
    return {
      text: 'Open the held-out log under "Each log against time", and look at its worst moments. Check that it is from the same car, settings and floor. If it is, add similar driving to the fit.',
    };
  const step = (...names: string[]): Action | undefined => {
    const found = next.find(({parameters}) => names.length === 0 || names.some(name => parameters.includes(name)));
    return found && {text: found.advice, drive: found.manoeuvre};
  };
  return (
    step('mass', 'lf', 'lr') ??
    step('c_alpha_f', 'c_alpha_r') ??
    step('mu_y0', 'mu_y0_rear') ??
    (scores?.verdict === 'pass' ? step() : {text: HOLD_OUT, drive: 'laps'}) ?? {
      text: 'Nothing more to drive. `slipx-id export all CAR_DIR` writes the files for your simulator and controller.',
    }
  );
}

export function nextAction(
  identification: Identification,
  findings: readonly Finding[],
  scores?: ValidationScores,
): Html {
  const {text, drive} = actionOf(identification, findings, scores);
  const record = drive && `Record ${FOR_THE_MOTOR.includes(drive) ? `${MOTOR}, ` : ''}${ALWAYS}.`;
  return notice(
    'info',
    html`<b>Do this next.</b> ${advice(text)} ${record && html`<p class="note">${advice(record)}</p>`}`,
  );
}
