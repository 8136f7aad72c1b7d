import {significant} from '../../domain/estimate.js';
import {GRAVITY} from '../../domain/vehicle.js';
import {
  CHANNEL_NAMES,
  MODEL_TITLES,
  type ModelScore,
  type RunScore,
  VALIDATION_CHANNELS,
  type ValidationChannel,
  type ValidationScores,
  type Verdict,
} from '../../validate/validation.js';
import {type Tile, type Tone, badge} from '../blocks.js';
import {percent} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import {type Column, table} from '../tables.js';

const VERDICT_TONES: Record<Verdict, Tone> = {pass: 'good', fail: 'bad', inconclusive: 'warning'};

export function verdictBadge({verdict}: ValidationScores): Html {
  return badge(verdict, VERDICT_TONES[verdict]);
}

export function headlineTile(scores: ValidationScores): Tile[] {
  return scores.headlines.slice(0, 1).map(({error, channel}) => ({
    name: 'Worst held-out error',
    value: percent(error),
    note: html`${verdictBadge(scores)} ${CHANNEL_NAMES[channel].title.toLowerCase()}`,
  }));
}

/** Only the judged model has a limit. */
function scoreCell(model: ModelScore, channel: ValidationChannel, limit = Infinity): Content {
  const score = model.channels[channel];
  if (score.status !== 'predicted') {
    return html`<span class="muted">${score.status === 'input' ? 'an input' : 'not measured'}</span>`;
  }
  return html`${!(score.error <= limit) && badge('over', 'bad')} <b>${percent(score.error)}</b>${score.steady && '*'}
    <div class="note">${significant(score.rms_error, 2)} ${CHANNEL_NAMES[channel].unit}</div>`;
}

function scoreNotes(models: ModelScore[]): Content {
  const notes = models.flatMap(({channels}) =>
    VALIDATION_CHANNELS.flatMap(channel => {
      const score = channels[channel];
      if (score.status !== 'predicted') return `${CHANNEL_NAMES[channel].title}: ${score.reason}`;
      return score.steady
        ? '* It hardly varied, so it is scored against a floor: it can fail a car, and cannot pass one.'
        : [];
    }),
  );
  return [...new Set(notes)].map(note => html`<p class="note">${note}</p>`);
}

const spinNote = ({spins}: ModelScore): Content =>
  spins > 0 && badge(spins === 1 ? 'spun once' : `spun ${spins} times`, 'warning');

/** The judged model on each run and channel. */
export function runTable({runs, thresholds}: ValidationScores): Html {
  const channelColumn = (channel: ValidationChannel): Column<RunScore> => ({
    title: html`${CHANNEL_NAMES[channel].title}<br />limit ${percent(thresholds[channel].limit)}`,
    cell: run => scoreCell(run.models[0], channel, thresholds[channel].limit),
    numeric: true,
  });
  const runCell = (run: RunScore): Html =>
    html`${run.name} ${spinNote(run.models[0])}
      <div class="note">${run.seconds.toFixed(0)} s, up to ${(run.ay_reached / GRAVITY).toFixed(2)} g</div>`;
  const columns = [{title: 'Run', cell: runCell}, ...VALIDATION_CHANNELS.map(channelColumn)];
  return html`${table('Error on each run', columns, runs)} ${scoreNotes(runs.map(run => run.models[0]))}`;
}

/** Every model on one run. */
export function modelTable({name, models}: RunScore): Html {
  const columns: Column<ModelScore>[] = [
    {title: 'Model', cell: model => html`${MODEL_TITLES[model.model]} ${spinNote(model)}`},
    ...VALIDATION_CHANNELS.map(channel => ({
      title: CHANNEL_NAMES[channel].title,
      cell: (model: ModelScore) => scoreCell(model, channel),
      numeric: true,
    })),
  ];
  return table(`Each model's error on ${name}`, columns, models);
}

export const MEASURE = html`<p>
  Each log is replayed open loop. A score is SlipX's measure: the RMS error over the signal's RMS about its mean, or for
  speed over its mean. The RMS error itself stands below it.
</p>`;
