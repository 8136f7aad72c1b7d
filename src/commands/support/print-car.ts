import {type Car, creditsOf, isSimulatedCar, UNKNOWN} from '../../domain/car.js';
import {carEstimates} from '../../domain/car-estimates.js';
import type {Finding} from '../../domain/finding.js';
import {isMainValue, type Parameter, PARAMETERS} from '../../domain/parameters.js';
import {formatEstimates, formatReasons} from './print-estimates.js';
import {formatFindings} from './print-findings.js';
import {formatTable, labelLine, sections} from './terminal.js';

const allFindings = (car: Car): Finding[] => [...car.findings, ...(car.identification?.findings ?? [])];

export function carHeadline(car: Car): string {
  const {label, name, compound, surface} = car;
  const tyres = compound === UNKNOWN ? '' : `, ${compound}`;
  const floor = surface === UNKNOWN ? '' : ` on ${surface}`;
  return labelLine({label, simulated: isSimulatedCar(car)}, name + tyres + floor);
}

function about({provenance, vehicle, identification}: Car): string {
  const basis = identification?.drivetrain.basis ?? 'given';
  const rows = [
    ...creditsOf(provenance),
    ['Drivetrain', `${vehicle.layout}, ${vehicle.differential} differential${basis === 'given' ? '' : ` (${basis})`}`],
    ['Logs', provenance.data?.map(log => log.name).join(', ')],
    ['Validation', provenance.validation_report],
    ['Notes', identification ? undefined : provenance.notes],
  ];
  return formatTable(rows.flatMap(([title = '', text]) => (text ? [[title, text.replace(/\s+/g, ' ')]] : [])));
}

/** The values that are printed without `--all`. */
export const isShownByDefault = (entry: Parameter): boolean => isMainValue(entry) || entry.group === 'bench';

/** With `all`, also the sensors' calibration, the settings and the findings that are only notes. */
export function formatCar(car: Car, all: boolean): string {
  const estimates = carEstimates(car);
  const isShown = (entry: Parameter): boolean => all || isShownByDefault(entry);
  const shown = PARAMETERS.filter(isShown).map(({name}) => ({name, ...estimates[name]}));
  const provisional = shown.filter(({label}) => label === 'provisional');
  return sections(
    [carHeadline(car), about(car)],
    formatEstimates(estimates, isShown),
    ['Why provisional', car.identification || car.label !== 'provisional' ? formatReasons(provisional) : ''],
    ['Findings', formatFindings(allFindings(car).filter(({severity}) => all || severity !== 'info'))],
  );
}

export function carJson(car: Car): object {
  const {label, name, compound, surface, vehicle, provenance, identification, sensors} = car;
  const {layout, differential} = vehicle;
  return {
    label,
    name,
    compound,
    surface,
    simulated: isSimulatedCar(car),
    drivetrain: identification?.drivetrain ?? {layout, differential, basis: 'given'},
    parameters: carEstimates(car),
    provenance,
    sensors,
    findings: allFindings(car),
  };
}
