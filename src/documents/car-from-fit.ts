import {formatISO} from 'date-fns/formatISO';
import {type Car, type FittedValues, type Provenance, UNKNOWN} from '../domain/car.js';
import type {Identification} from '../domain/identification.js';
import {findParameter} from '../domain/parameters.js';
import type {Session} from '../domain/session.js';
import type {Body} from '../domain/vehicle.js';
import {carLabel, isKnown, residualsOf} from './car-labels.js';
import {safeName} from './safe-name.js';
import {slipxFindings} from './slipx-rules.js';

export interface Fit extends FittedValues {
  session: Session;
  /** The day of the fit, for a session that gives no date. As text, it is year-month-day. */
  date: Date | string;
  /** The car that the fit started from. It supplies the names, credits and sensors that the session does not. */
  earlier?: Car;
}

const METHOD = 'Fitted by slipx-id: the L2 model was simulated and fitted to all logs together.';
const MAX_LOG_NAME = 200;
/** A flat car has ixx + iyy = izz. These shares of izz are those of a low, long one. */
const SHARE_OF_IZZ = {ixx: 0.3, iyy: 0.85};
/** Overall size over wheelbase and track, on a stock chassis. */
const OVERHANG = {length: 1.75, width: 1.2};

/** The model uses none of these four, but SlipX refuses a car whose guesses contradict what is known of it. */
function consistentBody({identification, vehicle, body}: Fit): Body {
  const isGuess = (name: keyof Body): boolean => !isKnown(identification, name);
  const result = {...body};
  const spans = {length: vehicle.lf + vehicle.lr, width: Math.max(vehicle.track_front, vehicle.track_rear)};
  for (const name of ['length', 'width'] as const)
    if (isGuess(name) && body[name] < spans[name]) result[name] = OVERHANG[name] * spans[name];
  const {izz} = vehicle;
  if (body.ixx + body.iyy >= izz && Math.abs(body.ixx - body.iyy) <= izz) return result;
  if (isGuess('ixx') && isGuess('iyy')) return {...result, ixx: SHARE_OF_IZZ.ixx * izz, iyy: SHARE_OF_IZZ.iyy * izz};
  if (isGuess('ixx')) return {...result, ixx: Math.abs(izz - body.iyy) + Math.min(izz, body.iyy) / 4};
  if (isGuess('iyy')) return {...result, iyy: Math.abs(izz - body.ixx) + Math.min(izz, body.ixx) / 4};
  return result;
}

function notesOn({parameters, simulated, drivetrain}: Identification): string {
  const provisional = Object.keys(parameters).filter(
    name => findParameter(name)?.stored && parameters[name].label === 'provisional',
  );
  return [
    simulated && 'Fitted to simulated data: this is not a real car.',
    provisional.length > 0 && `These values remain provisional: ${provisional.join(', ')}.`,
    drivetrain.basis === 'assumed' && 'The differential is assumed.',
    'identification.json has the label of every value, and the steering calibration.',
  ]
    .filter(Boolean)
    .join(' ');
}

function sourceOf({simulated, logs}: Identification, given?: string): string {
  if (!given) return `${logs.length} ${simulated ? 'simulated' : 'recorded'} log${logs.length === 1 ? '' : 's'}`;
  return simulated && !/simulated/i.test(given) ? `Simulated data. ${given}` : given;
}

function provenanceOf(identification: Identification, {session, date, earlier}: Fit): Provenance {
  const given = session.provenance;
  const data = identification.logs.map(({name, sha256}) => ({name: name.slice(-MAX_LOG_NAME), sha256}));
  return {
    label: identification.label,
    source: sourceOf(identification, given.source),
    method: given.method ? `${given.method.replace(/\.?$/, '.')} ${METHOD}` : METHOD,
    date: given.date ?? (typeof date === 'string' ? date.slice(0, 10) : formatISO(date, {representation: 'date'})),
    // SlipX requires the key and lets it be empty. The registry does not.
    contributor: given.contributor ?? earlier?.provenance.contributor ?? '',
    vehicle: given.vehicle ?? earlier?.provenance.vehicle,
    residuals: residualsOf(identification),
    data: data.length > 0 ? data : undefined,
    notes: notesOn(identification),
  };
}

/** The car that a fit describes, ready for `carFiles`. */
export function carFromFit(fit: Fit): Car {
  const {vehicle, session, earlier} = fit;
  const body = consistentBody(fit);
  const parameters = {...fit.identification.parameters};
  for (const [name, value] of Object.entries(body))
    if (parameters[name]) parameters[name] = {...parameters[name], value};
  const identification = {...fit.identification, parameters, label: carLabel(fit.identification)};
  return {
    name: safeName(session.car.name || earlier?.name || 'car'),
    label: identification.label,
    compound: safeName(session.car.compound || earlier?.compound || UNKNOWN),
    surface: safeName(session.car.surface || earlier?.surface || UNKNOWN),
    vehicle,
    body,
    provenance: provenanceOf(identification, fit),
    sensors: earlier?.sensors,
    identification,
    findings: slipxFindings(vehicle, body),
  };
}
