import readline from 'node:readline';
import {parseQuantity} from '../../documents/typed-quantity.js';
import {type ReadingName, READINGS} from '../../domain/bench-readings.js';
import {type Bench, benchFromReadings} from '../../domain/bench.js';
import {Refusal} from '../../domain/refusal.js';
import type {BenchName} from '../../domain/session.js';
import {DIFFERENTIALS, LAYOUTS} from '../../domain/vehicle.js';
import {matchWord} from '../../text/words.js';
import type {CarAnswers} from '../../workflows/init.js';
import {formatEstimates} from './print-estimates.js';
import {wrap} from './terminal.js';

/** Resolves to '' for a question that is skipped. */
type Ask = (question: string) => Promise<string>;

/** A test whose readings are of use only together. */
interface Test {
  guide: string;
  readings: ReadingName[];
  gives: BenchName[];
  after: BenchName[];
}

const SIZES: ReadingName[] = ['track_front', 'track_rear', 'wheel_diameter', 'length', 'width'];

const AXLE_WEIGHTS: Test = {
  guide:
    'Axle weights. With the battery in, stand the front wheels on a kitchen scale and the rear wheels on a book of the same height. Then turn the car round.',
  readings: ['front_axle', 'rear_axle', 'wheelbase'],
  gives: ['mass', 'lf', 'lr'],
  after: [],
};

const TILT: Test = {
  guide:
    'Tilt test. Tie the suspension at its ride height and keep the front wheels on the scale. Put a box under the rear wheels, about half a wheelbase higher than before.',
  readings: ['tilt_height', 'tilt_front_axle'],
  gives: ['h_cog'],
  after: ['mass', 'lf', 'wheel_radius'],
};

const PENDULUM: Test = {
  guide:
    'Pendulum. Hang the car level from two upright strings, a metre or more long, equally far ahead of and behind the point where it balances. Twist it by ten degrees, let go, and time twenty swings.',
  readings: ['string_length', 'string_spacing', 'swings', 'swing_time'],
  gives: ['izz'],
  after: ['mass'],
};

const say = (text: string): void => void process.stderr.write(`${text}\n`);

/** Asks again until `accept` takes the answer, or the answer is empty. */
async function askFor(ask: Ask, question: string, accept: (answer: string) => void): Promise<boolean> {
  for (;;) {
    const answer = await ask(`  ${question}: `);
    if (answer === '') return false;
    try {
      accept(answer);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(wrap(error.message, '    '));
    }
  }
}

function choice<Word extends string>(answer: string, words: readonly Word[]): Word {
  const word = matchWord(answer, words);
  if (!word) throw new Refusal('usage', `"${answer}" is none of those.`, 'Type one, or press Enter to skip.');
  return word as Word;
}

async function askNames(ask: Ask, answers: CarAnswers): Promise<void> {
  const questions = {
    name: 'Name of the car',
    surface: 'Floor, such as asphalt or carpet',
    compound: 'Tyres, such as rubber or sponge',
    contributor: "Your team's name, or yours",
  } as const;
  for (const key of Object.keys(questions) as (keyof typeof questions)[])
    if (!answers[key]) await askFor(ask, questions[key], answer => (answers[key] = answer));
  if (!answers.layout)
    await askFor(ask, `Driven wheels (${LAYOUTS.join(', ')})`, answer => (answers.layout = choice(answer, LAYOUTS)));
  const plain = DIFFERENTIALS.filter(kind => kind !== 'lsd');
  const hint = 'open if one lifted wheel turns against the other, spool if they turn as one';
  if (!answers.differential)
    await askFor(ask, `Differential (${hint})`, answer => (answers.differential = choice(answer, plain)));
}

async function askReading(ask: Ask, {readings}: CarAnswers, name: ReadingName): Promise<boolean> {
  if (readings[name] !== undefined) return true;
  const {meaning, unit} = READINGS[name];
  return askFor(ask, unit ? `${meaning} [${unit}]` : meaning, answer => {
    const value = parseQuantity(answer, READINGS[name], 'The answer');
    benchFromReadings({...readings, [name]: value});
    readings[name] = value;
  });
}

async function askTest(ask: Ask, answers: CarAnswers, {guide, readings, gives, after}: Test): Promise<void> {
  const bench = (): Bench => benchFromReadings(answers.readings, answers.tools);
  if (gives.every(name => bench()[name]) || !after.every(name => bench()[name])) return;
  say(`\n${wrap(guide, '')}`);
  for (const name of readings) {
    if (await askReading(ask, answers, name)) continue;
    for (const taken of readings) delete answers.readings[taken];
    return say('  This test is left out.');
  }
  say(formatEstimates(bench(), ({name}) => gives.some(given => given === name)));
}

/** Fills in what the flags left open, by asking on the terminal. */
export async function interview(given: CarAnswers): Promise<CarAnswers> {
  const terminal = readline.createInterface({input: process.stdin, output: process.stderr});
  const lines = terminal[Symbol.asyncIterator]();
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const ask: Ask = async question => {
    terminal.setPrompt(question);
    terminal.prompt();
    const {done, value} = await lines.next();
    if (!done) return value.trim();
    say('');
    throw new Refusal(
      'interrupted',
      'The questions were not finished, and nothing is written.',
      'Press Enter to skip one.',
    );
  };
  const answers = structuredClone(given);
  try {
    say('Press Enter to skip a question.\nA number may carry its unit, as in 330 mm or 1850 g.\n');
    await askNames(ask, answers);
    say('\nSizes, with a ruler.');
    for (const name of SIZES) await askReading(ask, answers, name);
    await askTest(ask, answers, AXLE_WEIGHTS);
    if (!benchFromReadings(answers.readings).mass) await askReading(ask, answers, 'mass');
    await askTest(ask, answers, TILT);
    await askTest(ask, answers, PENDULUM);
    say('');
    return answers;
  } finally {
    terminal.close();
  }
}
