import {
  CHANNEL_NAMES,
  type Headline,
  type PredictedChannel,
  type RunScore,
  VALIDATION_CHANNELS,
  type ValidationChannel,
  type ValidationScores,
  type Verdict,
} from './validation.js';

export const THRESHOLDS: ValidationScores['thresholds'] = {
  yaw_rate: {
    limit: 0.15,
    reason:
      'The model then accounts for nearly 98% of the variance in how the car turns. A fit of a real car can reach that.',
  },
  ay: {
    limit: 0.25,
    reason: "An accelerometer also feels vibration, body roll and the floor's slope, which the model does not have.",
  },
  speed: {limit: 0.1, reason: 'Lateral acceleration goes with the square of speed, so 10% here is 20% there.'},
};

/** A pass needs this much driving in which the yaw rate varies, and this many m/s²: below that, any tyres would do. */
const TELLING = {seconds: 3, ay: 2.5};

interface Scored extends PredictedChannel {
  channel: ValidationChannel;
  run: number;
}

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

const percent = (fraction: number): string => `${Number((100 * fraction).toFixed(1))}%`;

export function judge(runs: readonly RunScore[], simulated: boolean): {verdict: Verdict; summary: string} {
  const all = predictions(runs, 0);
  const told = ({channel, error, run}: Pick<Scored, 'channel' | 'error' | 'run'>): string =>
    `${CHANNEL_NAMES[channel].title.toLowerCase()} is ${percent(error)} off on ${runs[run].name} ` +
    `(limit ${percent(THRESHOLDS[channel].limit)})`;

  const failed = all.filter(({channel, error}) => !(error <= THRESHOLDS[channel].limit));
  const opening = simulated ? ' on simulated data' : '';
  if (failed.length > 0) return {verdict: 'fail', summary: `Failed${opening}: ${failed.map(told).join('; ')}.`};

  const varied = all.filter(({channel, steady}) => channel === 'yaw_rate' && !steady);
  const telling = varied.map(({run}) => runs[run]).filter(run => run.ay_reached >= TELLING.ay);
  const seconds = telling.reduce((sum, run) => sum + run.seconds, 0);
  if (seconds < TELLING.seconds) {
    return {
      verdict: 'inconclusive',
      summary:
        `Inconclusive${opening}: a pass needs ${TELLING.seconds} s from runs whose yaw rate varies and which reach ` +
        `${TELLING.ay} m/s² in a corner, and these give ${seconds.toFixed(1)} s. Hold out brisk laps or a slalom.`,
    };
  }
  const worst = `at worst, ${told(headlines(runs)[0])}.`;
  const reached = Math.max(...runs.map(run => run.ay_reached)).toFixed(1);
  return {
    verdict: 'pass',
    summary: simulated
      ? `Passed on simulated data, which says nothing of a real car: ${worst}`
      : `Validated for cornering up to ${reached} m/s²: ${worst}`,
  };
}
