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
    limit: 0.2,
    reason: 'The model then accounts for 96% of the variance in how the car turns. An unfitted car misses by far more.',
  },
  ay: {
    limit: 0.3,
    reason: "An accelerometer also feels the body's roll and the floor's slope, which the model does not have.",
  },
  speed: {limit: 0.1, reason: 'Lateral acceleration goes with the square of speed, so 10% here is 20% there.'},
};

/** A pass needs this many seconds of driving in which the yaw rate varies. */
const LEAST_VARIED_SECONDS = 3;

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
  const seconds = varied.reduce((sum, {run}) => sum + runs[run].seconds, 0);
  if (seconds < LEAST_VARIED_SECONDS) {
    return {
      verdict: 'inconclusive',
      summary:
        `Inconclusive${opening}: the yaw rate varies in ${seconds.toFixed(1)} s of the driving, and a pass needs ` +
        `${LEAST_VARIED_SECONDS} s. Hold out laps or a slalom.`,
    };
  }
  const worst = `at worst, ${told(headlines(runs)[0])}.`;
  return {
    verdict: 'pass',
    summary: simulated ? `Passed on simulated data, which says nothing of a real car: ${worst}` : `Validated: ${worst}`,
  };
}
