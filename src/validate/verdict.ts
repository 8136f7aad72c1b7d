import type {Finding} from '../domain/finding.js';
import {sumOf} from '../signal/statistics.js';
import {percentText, THRESHOLDS} from './thresholds.js';
import {
  CHANNEL_NAMES,
  type Headline,
  type PredictedChannel,
  type RunScore,
  VALIDATION_CHANNELS,
  type Verdict,
} from './validation.js';

/** A miss of the yaw rate beyond which the model does not describe the car, and no error bar can be trusted. */
const POOR_PREDICTION = 0.3;
/** Speed times yaw rate overshoots the lateral acceleration by this much in a quick change of direction. */
const OVERSHOOT = 1.1;

/** What costs a car its label. */
export function poorPrediction(runs: readonly RunScore[]): Finding | undefined {
  const [worst] = predictions(runs, 0)
    .filter(({channel, error}) => channel === 'yaw_rate' && !(error <= POOR_PREDICTION))
    .sort((a, b) => b.error - a.error);
  if (!worst) return undefined;
  return {
    code: 'poor-prediction',
    severity: 'error',
    message: `The model's yaw rate error on ${runs[worst.run].name} is ${percentText(worst.error)}, so the fitted values cannot be trusted.`,
    fix: 'Check that the held-out log has the same car, settings and floor. If it does, add similar driving to the fit.',
  };
}

/** A pass needs this much driving in which the yaw rate varies, and this many m/s²: below that, any tyres would do. */
const TELLING = {seconds: 3, ay: 2.5};

type Scored = PredictedChannel & Pick<Headline, 'channel' | 'run'>;

function predictions(runs: readonly RunScore[], modelIndex: number): Scored[] {
  return runs.flatMap(({models}, run) =>
    VALIDATION_CHANNELS.flatMap(channel => {
      const score = models[modelIndex].channels[channel];
      return score.status === 'predicted' ? [{...score, channel, run}] : [];
    }),
  );
}

export function headlines(runs: readonly RunScore[]): Headline[] {
  return runs[0].models.map(({model}, index) => {
    const {error, channel, run} = predictions(runs, index).reduce((worst, next) =>
      next.error <= worst.error ? worst : next,
    );
    return {model, error, channel, run};
  });
}

export function judge(
  runs: readonly RunScore[],
  simulated: boolean,
  thresholds = THRESHOLDS,
  grip = {ay: Infinity, isKnown: false},
): {verdict: Verdict; summary: string} {
  const all = predictions(runs, 0);
  const told = ({channel, error, run}: Pick<Scored, 'channel' | 'error' | 'run'>): string =>
    `the ${CHANNEL_NAMES[channel].title.toLowerCase()} error is ${percentText(error)} on ${runs[run].name} ` +
    `(limit ${percentText(thresholds[channel].limit)})`;

  const failed = all.filter(({channel, error}) => !(error <= thresholds[channel].limit));
  const opening = simulated ? ' on simulated data' : '';
  if (failed.length > 0) return {verdict: 'fail', summary: `Failed${opening}: ${failed.map(told).join('; ')}.`};

  const hardest = runs.reduce((most, run) => (run.ay_reached > most.ay_reached ? run : most));
  if (grip.isKnown && hardest.ay_reached > OVERSHOOT * grip.ay) {
    const summary = `Failed${opening}: the car corners at ${hardest.ay_reached.toFixed(1)} m/s² in ${hardest.name}, but the model's tyres allow at most ${grip.ay.toFixed(1)} m/s².`;
    return {verdict: 'fail', summary};
  }

  const varied = all.filter(({channel, steady}) => channel === 'yaw_rate' && !steady);
  const telling = varied.map(({run}) => runs[run]).filter(run => run.ay_reached >= TELLING.ay);
  const seconds = sumOf(telling, run => run.seconds);
  if (seconds < TELLING.seconds) {
    return {
      verdict: 'inconclusive',
      summary:
        `Inconclusive${opening}: a pass needs ${TELLING.seconds} s of runs with a changing yaw rate and cornering of at least ` +
        `${TELLING.ay} m/s². These logs have ${seconds.toFixed(1)} s. Validate on fast laps or a slalom.`,
    };
  }
  const worst = `at worst, ${told(headlines(runs)[0])}.`;
  const reached = Math.min(hardest.ay_reached, grip.ay).toFixed(1);
  return {
    verdict: 'pass',
    summary: simulated
      ? `Passed on simulated data, which proves nothing about a real car: ${worst}`
      : `Validated for cornering up to ${reached} m/s²: ${worst}`,
  };
}
