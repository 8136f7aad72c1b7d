// The driver sends servo = gain · command + offset and ERPM = gain · speed. The fit found what the logged commands did,
// so the settings that make commands true follow from the settings that the logs were driven with.
import {roadWheelAngle, type Steering, steeringCalibration} from '../model/steering.js';
import type {Car} from '../domain/car.js';
import {significant} from '../domain/estimate.js';
import type {FindingCode} from '../domain/finding.js';
import {type Identification, isIdentified} from '../domain/identification.js';
import type {DriverSettings} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import {commonLock} from '../pace/extremes.js';
import type {BaseFile, ExportOptions, Target} from './target.js';
import {roundedValues, settingsOf, withValues, yamlFile, yamlLines} from './yaml-text.js';

type Setting = keyof DriverSettings;
type FittedCar = Car & {identification: Identification};
interface Correction {
  values: DriverSettings;
  uses: string[];
  notes: string[];
}

const FLAGS: Record<Setting, string> = {
  speed_to_erpm_gain: '--driven-speed-gain',
  steering_angle_to_servo_gain: '--driven-servo-gain',
  steering_angle_to_servo_offset: '--driven-servo-offset',
};
const SETTINGS = Object.keys(FLAGS) as Setting[];
const NEWTON = {steps: 20, difference: 1e-6};
/** Relative: two settings further apart than this are not the same one, rounded. */
const SAME_SETTING = 0.01;
const REFIT_NOTE =
  'With these values the same command has a different effect than in the fitted logs. Record /sensors/servo_position_command, so that `fit` and `validate` can convert between the two.';
const PARTIAL_NOTE =
  'This file has only the corrected keys. Copy them into your vesc.yaml, or give that file to --base.';

const isFitted = (car: Car): car is FittedCar => !!car.identification;

const hasFinding = ({findings}: Identification, ...codes: FindingCode[]): boolean =>
  findings.some(({code}) => codes.includes(code));

/** A log shows the size of the speed gain but not its sign, which is plus unless the ERPM ran backwards. */
function loggedSettings(identification: Identification, statedSpeedGain?: number): DriverSettings {
  const size = identification.driver.speed_to_erpm_gain;
  const sign = Math.sign(statedSpeedGain ?? (hasFinding(identification, 'wheel-speed-sign') ? 0 : 1));
  return {...identification.driver, speed_to_erpm_gain: size && sign ? sign * Math.abs(size) : undefined};
}

/** A flag first, then what the logs showed, then the team's own file. */
function drivenWith(identification: Identification, {driven = {}, base}: ExportOptions): Omit<Correction, 'uses'> {
  const inBase = base ? settingsOf(base) : [];
  const stated = (key: Setting): number | undefined =>
    inBase.find(setting => setting.key === key && Number.isFinite(setting.value))?.value;
  const logged = loggedSettings(identification, driven.speed_to_erpm_gain ?? stated('speed_to_erpm_gain'));
  // Logs with no drive command were fitted through the stock map, whatever the driver was set to.
  const isAssumed = (key: Setting): boolean => key.startsWith('steering') && !!identification.driver.servo_map_assumed;
  const values: DriverSettings = {};
  const notes: string[] = [];
  for (const key of SETTINGS) {
    const sources = [
      {value: isAssumed(key) ? logged[key] : undefined, from: 'the stock servo settings that the fit assumed'},
      {value: driven[key], from: FLAGS[key]},
      {value: logged[key], from: 'the logs'},
      {value: stated(key), from: 'the base file'},
    ].flatMap(({value, from}) => (value === undefined ? [] : [{value, from}]));
    if (sources.length === 0) continue;
    const [{value, from}] = sources;
    if (value === 0 && key.endsWith('gain'))
      throw new Refusal('driver-unknown', `${key} is 0 in ${from}, which cannot be right.`, `Set ${FLAGS[key]}.`);
    const rival = sources.find(other => Math.abs(other.value - value) > SAME_SETTING * Math.abs(value));
    const dissent = rival ? `, not the ${significant(rival.value, 5)} of ${rival.from}` : '';
    values[key] = value;
    notes.push(`${key} ${significant(value, 5)} (from ${from}${dissent})`);
  }
  return {values, notes: [`The logs are assumed to have been driven with ${notes.join(', ')}.`]};
}

function unknownSettings(car: Car, keys: Setting[]): Refusal {
  return new Refusal(
    'driver-unknown',
    `The logs of ${car.name} do not show the ${keys.join(' and ')} that they were driven with, and the correction depends on that.`,
    `Give --base the vesc.yaml that was used for the logs, or set ${keys.map(key => FLAGS[key]).join(' and ')}.`,
  );
}

/** The command that points the wheels ahead, and the road-wheel angle per unit of command there. */
function steeringCentre(calibration: Steering): {command: number; slope: number} {
  const angle = (command: number): number => roadWheelAngle(calibration, command);
  let [command, slope] = [0, calibration.steer_gain];
  for (let i = 0; i < NEWTON.steps; i++) {
    command -= angle(command) / slope;
    slope = (angle(command + NEWTON.difference) - angle(command - NEWTON.difference)) / (2 * NEWTON.difference);
  }
  return {command, slope};
}

/** The fitted command for one unit of the driver's. They differ where the command was worked back from the odometry. */
function commandScale({name, identification: {driver}}: FittedCar, base?: BaseFile): number {
  if (driver.assumed_wheelbase === undefined) return 1;
  const wheelbase = base && settingsOf(base).find(({key, value}) => key === 'wheelbase' && value > 0)?.value;
  if (wheelbase) return driver.assumed_wheelbase / wheelbase;
  throw new Refusal(
    'driver-unknown',
    `The steering of ${name} was calculated from the odometry, so the correction depends on the wheelbase that the driver was set to.`,
    'Give --base the vesc.yaml that was used for the logs, with its `wheelbase`.',
  );
}

function correctedSteering(car: FittedCar, driven: DriverSettings, base?: BaseFile): Correction {
  const {steering_angle_to_servo_gain: logged, steering_angle_to_servo_offset: offset} = driven;
  if (logged === undefined || offset === undefined) {
    const unknown = SETTINGS.filter(key => key.startsWith('steering') && driven[key] === undefined);
    throw unknownSettings(car, unknown);
  }
  // Where a positive command turned right, it is the command's negative that was fitted.
  const gain = hasFinding(car.identification, 'steering-sign') ? -logged : logged;
  // Without the fitted limits of the command, so that nothing is clipped.
  const calibration = steeringCalibration({parameters: car.identification.parameters});
  calibration.steer_gain *= commandScale(car, base);
  const {command, slope} = steeringCentre(calibration);
  const lock = commonLock(car);
  const errors = [-lock, lock].map(asked => Math.abs(roadWheelAngle(calibration, command + asked / slope) - asked));
  const bends = (['steer_asymmetry', 'steer_curve'] as const).filter(term => calibration[term] !== 0);
  const bentNote = `The car's steering is non-linear, but the driver is linear. So the angle is right near the centre, and wrong by ${significant(Math.max(...errors), 2)} rad at ${significant(lock, 2)} rad.`;
  return {
    values: {steering_angle_to_servo_gain: gain / slope, steering_angle_to_servo_offset: offset + gain * command},
    uses: ['steer_gain', 'steer_offset', ...bends],
    notes: bends.length > 0 ? [bentNote] : [],
  };
}

function correctedSpeed(car: FittedCar, driven: DriverSettings): Correction {
  const gain = driven.speed_to_erpm_gain;
  const {erpm_gain: perSpeed, speed_scale: reported} = car.identification.parameters;
  const reversed = hasFinding(car.identification, 'wheel-speed-sign');
  if (perSpeed && (gain !== undefined || !reversed))
    return {values: {speed_to_erpm_gain: Math.sign(gain ?? 1) * perSpeed.value}, uses: ['erpm_gain'], notes: []};
  if (reported && gain !== undefined) {
    const note = "The logs hold no ERPM, so the speed gain is corrected from the driver's odometry.";
    return {values: {speed_to_erpm_gain: gain * reported.value}, uses: ['speed_scale'], notes: [note]};
  }
  if (perSpeed || reported) throw unknownSettings(car, ['speed_to_erpm_gain']);
  return {values: {}, uses: [], notes: ['The logs hold no motor speed, so speed_to_erpm_gain is not corrected.']};
}

/**
 * The lines of vesc.yaml that identified values correct. Where the logs do not show a setting, its line says how to
 * change it. None for a command that is not the driver's steering angle.
 */
export function vescCorrections(car: Car): string[] {
  if (!isFitted(car)) return [];
  const {identification} = car;
  const driven = loggedSettings(identification);
  const lines: Partial<Record<Setting, number | string>> = {};
  if (isIdentified(identification, 'erpm_gain') && !hasFinding(identification, 'wheel-speed-sign')) {
    Object.assign(lines, roundedValues({...correctedSpeed(car, driven).values}));
  }
  if (isIdentified(identification, 'steer_gain', 'steer_offset')) {
    const isAngle = !hasFinding(identification, 'steering-source', 'steering-sign', 'units');
    if (driven.steering_angle_to_servo_gain !== undefined && identification.driver.assumed_wheelbase === undefined) {
      Object.assign(lines, roundedValues({...correctedSteering(car, driven).values}));
    } else if (isAngle && identification.logs.every(({name}) => !/\.csv$/i.test(name))) {
      const {command, slope} = steeringCentre(steeringCalibration(identification));
      lines.steering_angle_to_servo_gain = `your gain × ${significant(1 / slope)}`;
      lines.steering_angle_to_servo_offset = `your offset ${command < 0 ? '-' : '+'} your old gain × ${significant(Math.abs(command))}`;
    }
  }
  return Object.entries(lines).map(([key, value]) => `${key}: ${value}`);
}

/** The driver's settings that make a command true. */
export function correctedDriver(car: Car, options: ExportOptions): Correction {
  if (!isFitted(car) || !car.identification.parameters.steer_gain) {
    throw new Refusal(
      'no-calibration',
      `${car.name} has no steering calibration: that comes from a fit to your own car, in identification.json.`,
      'Run `slipx-id fit skidpad LOG`, and export the car that it writes.',
    );
  }
  const driven = drivenWith(car.identification, options);
  const steering = correctedSteering(car, driven.values, options.base);
  const speed = correctedSpeed(car, driven.values);
  return {
    values: {...speed.values, ...steering.values},
    uses: [...speed.uses, ...steering.uses],
    notes: [driven, speed, steering].flatMap(({notes}) => notes),
  };
}

export const vesc: Target = {
  takes: ['base', 'driven'],
  draft(car, options) {
    const {base} = options;
    const corrected = correctedDriver(car, options);
    // The fitted ERPM is in proportion to the speed. The wheelbase sets the odometry's yaw rate.
    const others = Object.entries({
      ...('speed_to_erpm_gain' in corrected.values && {speed_to_erpm_offset: 0}),
      wheelbase: car.vehicle.lf + car.vehicle.lr,
    }).filter(([name]) => !base || settingsOf(base).some(({key}) => key === name));
    const values = roundedValues({...corrected.values, ...Object.fromEntries(others)});
    const body = base ? withValues(base, values) : `/**:\n  ros__parameters:\n${yamlLines(values, '    ')}`;
    return {
      values,
      notes: [
        'With these, a /drive command is the road-wheel angle and the speed over the ground.',
        ...corrected.notes,
        REFIT_NOTE,
        ...(base ? [] : [PARTIAL_NOTE]),
      ],
      files: [yamlFile('vesc.yaml', [...corrected.uses, ...('wheelbase' in values ? ['lf', 'lr'] : [])], body)],
    };
  },
};
