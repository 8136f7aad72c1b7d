import {significant} from '../../domain/estimate.js';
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
import {type Tone, badge, notice} from '../blocks.js';
import {percent} from '../format.js';
import {type Content, type Html, html} from '../html.js';
import {type Column, table} from '../tables.js';

const VERDICT_TONES: Record<Verdict, Tone> = {pass: 'good', fail: 'bad', inconclusive: 'warning'};

export function verdictNotice({verdict, summary}: ValidationScores): Html {
  return notice(VERDICT_TONES[verdict], html`<b>${summary}</b>`);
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
        ? '* This signal was almost constant. A large error fails the car, but a small error is not enough to pass it.'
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
      <div class="note">${run.seconds.toFixed(0)} s, up to ${run.ay_reached.toFixed(1)} m/s²</div>`;
  const columns = [{title: 'Log', cell: runCell}, ...VALIDATION_CHANNELS.map(channelColumn)];
  return html`${table('Error on each log', columns, runs)} ${scoreNotes(runs.map(run => run.models[0]))}`;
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
  The model is driven with each log's steering command and speed. The error is the RMS residual, as a share of how much
  the signal varies (for speed, as a share of the mean speed). The RMS residual is below it.
</p>`;
