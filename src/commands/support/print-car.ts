import {type Car, isSimulatedCar, UNKNOWN} from '../../domain/car.js';
import {carEstimates} from '../../domain/car-estimates.js';
import type {Finding} from '../../domain/finding.js';
import {isMainValue, type Parameter} from '../../domain/parameters.js';
import {formatEstimates, formatReasons} from './print-estimates.js';
import {formatFindings} from './print-findings.js';
import {formatTable, labelLine, printable} from './terminal.js';

const allFindings = (car: Car): Finding[] => [...car.findings, ...(car.identification?.findings ?? [])];

export function carHeadline(car: Car): string {
  const {label, name, compound, surface} = car;
  const tyres = compound === UNKNOWN ? '' : `, ${compound}`;
  const floor = surface === UNKNOWN ? '' : ` on ${surface}`;
  return labelLine({label, simulated: isSimulatedCar(car)}, name + tyres + floor);
}

/** Blocks of text under their titles, without the empty ones. */
export function sections(...blocks: readonly (readonly [title: string, body: string])[]): string {
  return blocks.flatMap(([title, body]) => (body ? [title ? `${title}\n${body}` : body] : [])).join('\n\n');
}

function about({provenance, vehicle, identification}: Car): string {
  const basis = identification?.drivetrain.basis ?? 'given';
  const rows = [
    ['Source', provenance.source],
    ['Method', provenance.method],
    ['Date', provenance.date],
    ['Contributor', provenance.contributor],
    ['Vehicle', provenance.vehicle],
    ['Drivetrain', `${vehicle.layout}, ${vehicle.differential} differential${basis === 'given' ? '' : ` (${basis})`}`],
    ['Logs', provenance.data?.map(log => log.name).join(', ')],
    ['Validation', provenance.validation_report],
    ['Notes', identification ? undefined : provenance.notes],
  ];
  return formatTable(rows.flatMap(([title = '', text]) => (text ? [[title, text.replace(/\s+/g, ' ')]] : [])));
}

/** With `all`, also the sensors' calibration, the settings and the findings that are only notes. */
export function formatCar(car: Car, all: boolean): string {
  const estimates = carEstimates(car);
  const isShown = (entry: Parameter): boolean => all || isMainValue(entry) || entry.group === 'bench';
  return printable(
    sections(
      [carHeadline(car), about(car)],
      ['', formatEstimates(estimates, isShown)],
      ['Why provisional', car.identification || car.label !== 'provisional' ? formatReasons(estimates, isShown) : ''],
      ['Findings', formatFindings(allFindings(car).filter(({severity}) => all || severity !== 'info'))],
    ),
  );
}

export function carJson(car: Car): object {
  const {label, name, compound, surface, vehicle, provenance, identification, sensors} = car;
  return {
    label,
    name,
    compound,
    surface,
    simulated: isSimulatedCar(car),
    drivetrain: identification?.drivetrain ?? {
      layout: vehicle.layout,
      differential: vehicle.differential,
      basis: 'given',
    },
    parameters: carEstimates(car),
    provenance,
    sensors,
    findings: allFindings(car),
  };
}
