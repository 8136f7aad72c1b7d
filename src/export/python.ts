import {carEstimates} from '../domain/car-estimates.js';
import {formatEstimate} from '../domain/estimate.js';
import {parameter, type ParameterName, PER_AXLE, type Values} from '../domain/parameters.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {STEERING_NAMES, steeringCalibration} from '../model/steering.js';
import {requireValues} from '../model/tiers.js';
import {limitCaveats} from '../pace/caveats.js';
import {envelopeOf, limitsOf} from '../pace/envelope.js';
import {withUnlimitedMotor} from '../pace/extremes.js';
import {proofOf, provenVehicle} from '../pace/proof.js';
import {comment} from './comment.js';
import {PYTHON_FUNCTIONS, PYTHON_OPENING} from './python-source.js';
import {ownModel} from './score.js';
import {CAUTION_OPTIONS, type Target} from './target.js';
import {floatText, rounded, roundedValues} from './yaml-text.js';

// prettier-ignore
const NAMES: ParameterName[] = [
  'mass', 'izz', 'lf', 'lr', 'h_cog', 'track_front', 'track_rear', 'wheel_radius', 'c_alpha_f', 'c_alpha_r', 'c_kappa',
  ...PER_AXLE, ...PER_AXLE.map(name => `${name}_rear` as const), 'roll_resist', 'drag_coeff', 'steer_max', 'steer_rate_max',
  'steer_bandwidth', 'steer_damping', ...STEERING_NAMES,
];

const entry = (key: string, text: string, remark?: string): string =>
  `    ${`'${key}': ${text},`.padEnd(remark ? 32 : 0)}${remark ? comment([remark]) : '\n'}`;

/** One module with the double-track model, for NumPy and for CasADi. */
export const python: Target = {
  takes: ['vMax', ...CAUTION_OPTIONS],
  drivesTheCar: true,
  isModel: true,
  draft(car, options) {
    requireValues(car.vehicle, 'L2');
    const proof = proofOf(car, options);
    const vehicle = provenVehicle(proof);
    const {commandMin, commandMax, ...steering} = steeringCalibration(car.identification);
    const all: Values = {...valuesOfVehicle(vehicle), ...steering};
    const names = vehicle.differential === 'lsd' ? [...NAMES, 'lsd_preload' as const] : NAMES;
    const estimates = carEstimates(car);
    const lines = names.map(name => {
      const {front = name, unit} = parameter(name);
      const [value, estimate] = [all[name] ?? all[front], estimates[name] ?? estimates[front]];
      const said = !estimate
        ? 'not fitted'
        : estimate.label === 'provisional' && estimate.at_least === undefined
          ? estimate.label
          : `${estimate.label}: ${formatEstimate(estimate)}`;
      const moved =
        estimate && rounded(estimate.value) !== rounded(value)
          ? '. Changed to stay within the grip that the logs show'
          : '';
      return entry(name, floatText(value), `${unit === '1' ? '' : `${unit.replaceAll('·', ' ')}, `}${said}${moved}`);
    });
    const command = (limit: number): string =>
      Number.isFinite(limit) ? floatText(limit) : `${limit < 0 ? '-' : ''}np.inf`;
    const limits = limitsOf(envelopeOf(proof));
    const body = [
      PYTHON_OPENING,
      'PARAMS = {\n',
      ...lines,
      entry('command_min', command(commandMin)),
      entry('command_max', command(commandMax)),
      entry('v_eps', floatText(vehicle.v_eps), 'm/s. The lowest speed that is used to calculate slip angles'),
      entry('layout', `'${vehicle.layout}'`),
      entry('differential', `'${vehicle.differential}'`),
      '}\n\n# What a planner or an MPC may ask for, in m/s^2, m/s and rad.\nLIMITS = {\n',
      ...Object.entries({...limits, steer: proof.lock}).map(([name, value]) => entry(name, floatText(value))),
      '}\n',
      PYTHON_FUNCTIONS,
    ].join('');
    return {
      values: roundedValues(limits),
      caveats: limitCaveats(car, options, limits),
      model: ownModel({...withUnlimitedMotor(vehicle), decel_max: Infinity, regen_current_max: Infinity}),
      notes: [
        'This is the fitted model, limited to the grip that the logs show. It has no motor or battery, so keep its inputs within LIMITS.',
      ],
      files: [{name: 'car_model.py', uses: [...names, 'differential'], render: top => `${top}${body}`}],
    };
  },
};
