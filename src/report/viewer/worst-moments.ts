/** Seconds. A residual is averaged over this long, so that one noisy sample is not the worst moment. */
const AVERAGED = 0.3;
/** Seconds between two moments. */
const APART = 3;
const COUNT = 3;

export interface WorstMoment {
  time: number;
  /** The mean residual round it. */
  residual: number;
}

/** Where the model is furthest from the measurement, the worst first. */
export function worstMoments(time: ArrayLike<number>, residual: ArrayLike<number>): WorstMoment[] {
  const means = new Float64Array(time.length);
  let [first, end, sum, count] = [0, 0, 0, 0];
  const add = (row: number, sign: number): void => {
    if (Number.isFinite(residual[row])) [sum, count] = [sum + sign * residual[row], count + sign];
  };
  for (let row = 0; row < time.length; row++) {
    while (time[end] <= time[row] + AVERAGED / 2) add(end++, 1);
    while (time[first] < time[row] - AVERAGED / 2) add(first++, -1);
    means[row] = Number.isFinite(residual[row]) ? sum / count : 0;
  }
  const moments: WorstMoment[] = [];
  while (moments.length < COUNT) {
    let worst = {time: NaN, residual: 0};
    means.forEach((mean, row) => {
      if (Math.abs(mean) > Math.abs(worst.residual) && moments.every(other => Math.abs(other.time - time[row]) > APART))
        worst = {time: time[row], residual: mean};
    });
    if (worst.residual === 0) break;
    moments.push(worst);
  }
  return moments;
}
