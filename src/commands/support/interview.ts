import readline from 'node:readline';
import {parseQuantity} from '../../documents/typed-quantity.js';
import {type ReadingName, READINGS} from '../../domain/bench-readings.js';
import {type Bench, benchFromReadings} from '../../domain/bench.js';
import {orRefusal, Refusal} from '../../domain/refusal.js';
import type {BenchName} from '../../domain/session.js';
import {DIFFERENTIALS, LAYOUTS} from '../../domain/vehicle.js';
import {matchWord} from '../../text/words.js';
import type {CarAnswers} from '../../workflows/init.js';
import {formatEstimates} from './print-estimates.js';
import {wrap} from './terminal.js';

interface Question {
  text: string;
  /** Said first. */
  guide?: string;
  applies(): boolean;
  /** What has been answered so far. */
  now(): string | number | undefined;
  /** Throws a Refusal for an answer that cannot be right. */
  accept(answer: string): void;
  /** Shown once it is answered. */
  gives?: BenchName[];
}

const BACK = /^(<|back)$/i;

/** A test whose readings are of use only together. */
interface Test {
  guide: string;
  readings: ReadingName[];
  gives: BenchName[];
  after: BenchName[];
}

const SIZES: ReadingName[] = ['wheelbase', 'track_front', 'track_rear', 'wheel_diameter', 'length', 'width'];

const AXLE_WEIGHTS: Test = {
  guide:
    'Axle weights. With the battery in, stand the front wheels on a kitchen scale and the rear wheels on a book of the same height. Then swap front and rear.',
  readings: ['front_axle', 'rear_axle'],
  gives: ['mass', 'lf', 'lr'],
  after: [],
};

const TILT: Test = {
  guide:
    'Tilt test. Fix the suspension at its normal height and keep the front wheels on the scale. Put a box under the rear wheels, about half a wheelbase higher than before.',
  readings: ['tilt_height', 'tilt_front_axle'],
  gives: ['h_cog'],
  after: ['mass', 'lf', 'wheel_radius'],
};

const PENDULUM: Test = {
  guide:
    'Pendulum. Hang the car level from two vertical strings, a metre or more long, equally far ahead of and behind the point where it balances. Turn it by 10°, let go, and measure the time of 20 swings.',
  readings: ['string_length', 'string_spacing', 'swings', 'swing_time'],
  gives: ['izz'],
  after: ['mass'],
};

const say = (text: string): void => void process.stderr.write(`${text}\n`);

function choice<Word extends string>(answer: string, words: readonly Word[]): Word {
  const word = matchWord(answer, words);
  if (!word) throw new Refusal('usage', `"${answer}" is not one of the choices.`, 'Type one, or press Enter to skip.');
  return word as Word;
}

function nameQuestions(answers: CarAnswers): Question[] {
  const plain = DIFFERENTIALS.filter(kind => kind !== 'lsd');
  const asked: [Exclude<keyof CarAnswers, 'readings' | 'tools'>, string, (readonly string[])?][] = [
    ['name', 'Name of the car'],
    ['surface', 'Floor, such as asphalt or carpet'],
    ['compound', 'Tyres, such as rubber or sponge'],
    ['contributor', "Your team's name, or yours"],
    ['layout', `Driven wheels (${LAYOUTS.join(', ')})`, LAYOUTS],
    [
      'differential',
      'Differential (lift the car and turn one wheel: open if the other turns the opposite way, spool if it turns the same way)',
      plain,
    ],
  ];
  return asked
    .filter(([key]) => !answers[key])
    .map(([key, text, words]) => ({
      text,
      applies: () => true,
      now: () => answers[key],
      accept: answer => void Object.assign(answers, {[key]: words ? choice(answer, words) : answer}),
    }));
}

function readingQuestions(
  {readings}: CarAnswers,
  names: readonly ReadingName[],
  guide?: string,
  applies: (name: ReadingName) => boolean = () => true,
): Question[] {
  return names
    .filter(name => readings[name] === undefined)
    .map((name, i) => ({
      text: READINGS[name].unit ? `${READINGS[name].meaning} [${READINGS[name].unit}]` : READINGS[name].meaning,
      guide: i === 0 ? guide : undefined,
      applies: () => applies(name),
      now: () => readings[name],
      accept(answer) {
        const value = parseQuantity(answer, READINGS[name], 'The answer');
        benchFromReadings({...readings, [name]: value});
        readings[name] = value;
      },
    }));
}

/** A skipped reading ends its test. */
function testQuestions(answers: CarAnswers, {guide, readings, gives, after}: Test): Question[] {
  const bench = (): Bench => benchFromReadings(answers.readings);
  if (gives.every(name => bench()[name])) return [];
  const applies = (name: ReadingName): boolean =>
    after.every(value => bench()[value]) &&
    readings.slice(0, readings.indexOf(name)).every(before => before in answers.readings);
  return readingQuestions(answers, readings, guide, applies).map((question, i, all) => ({
    ...question,
    gives: i === all.length - 1 ? gives : undefined,
  }));
}

function questionsFor(answers: CarAnswers): Question[] {
  const isWeighed = (): boolean => 'front_axle' in answers.readings && 'rear_axle' in answers.readings;
  return [
    ...nameQuestions(answers),
    ...readingQuestions(
      answers,
      SIZES,
      'Sizes, with a ruler.',
      name => name !== 'wheelbase' || !(answers.readings.lf && answers.readings.lr),
    ),
    ...testQuestions(answers, AXLE_WEIGHTS),
    ...readingQuestions(answers, ['mass'], undefined, () => !isWeighed()),
    ...[TILT, PENDULUM].flatMap(test => testQuestions(answers, test)),
  ];
}

/** Fills in what the flags left open, by asking on the terminal. Ctrl-D skips all that is left. */
export async function interview(given: CarAnswers, input: NodeJS.ReadableStream = process.stdin): Promise<CarAnswers> {
  const terminal = readline.createInterface({input, output: process.stderr});
  const lines = terminal[Symbol.asyncIterator]();
  terminal.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  let isOpen = true;
  terminal.on('close', () => (isOpen = false));
  const answers = structuredClone(given);
  const questions = questionsFor(answers);
  const asked: number[] = [];
  say(
    'Press Enter to skip a question, and type < to go back.\nA number may include its unit, as in 330 mm or 1850 g.\n',
  );
  for (let place = 0, isNew = true; place < questions.length;) {
    const {text, guide, applies, now, accept, gives} = questions[place];
    if (!applies()) {
      place++;
      continue;
    }
    if (guide && isNew) say(`\n${wrap(guide)}`);
    terminal.setPrompt(`  ${text}${now() === undefined ? '' : ` (Enter keeps ${now()})`}: `);
    if (isOpen) terminal.prompt();
    const {done, value} = await lines.next();
    if (done) break;
    const answer = value.trim();
    if (BACK.test(answer)) {
      [place, isNew] = [asked.pop() ?? place, false];
      continue;
    }
    const refusal = answer === '' ? undefined : orRefusal(() => accept(answer));
    isNew = !refusal;
    if (refusal) say(wrap(refusal.message, '    '));
    else asked.push(place++);
    if (isNew && gives && now() !== undefined)
      say(
        formatEstimates(benchFromReadings(answers.readings, answers.tools), ({name}) =>
          gives.some(one => one === name),
        ),
      );
  }
  terminal.close();
  say('');
  return answers;
}
