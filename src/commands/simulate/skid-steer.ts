import {Flags} from '@oclif/core';
import {significant} from '../../domain/estimate.js';
import {SKID_STEER_ROUTES} from '../../domain/skid-steer.js';
import {BaseCommand, example, forceFlag} from '../support/base.js';
import {quantityFlag, repeatableFlag, seedFlag, WHEEL_RADIUS, WHEEL_SEPARATION} from '../support/flags.js';

/** The track where none is given, in wheel separations. */
const USUAL_WIDENING = 1.5;
const SCALE = {range: [0.5, 2], unit: ''} as const;

export default class SimulateSkidSteer extends BaseCommand {
  static override summary = 'Drive a simulated skid-steer robot, and record its wheels, gyro and localiser';
  static override hiddenAliases = ['simulate:skid_steer'];
  static override examples = [
    example('A log for `fit skid-steer`', 'simulate skid-steer --out robot.mcap'),
    example(
      'See what a gyro alone can determine',
      'simulate skid-steer --track 0.7 --lag 0.12 --no-pose --out robot.csv',
    ),
  ];
  static override flags = {
    out: Flags.string({description: 'The log to write, ending in .mcap or .csv', default: 'skid-steer.mcap'}),
    force: forceFlag,
    seed: seedFlag,
    route: Flags.option({description: 'What it drives', options: SKID_STEER_ROUTES, default: 'mixed' as const})(),
    'wheel-radius': quantityFlag({...WHEEL_RADIUS, description: 'The nominal wheel radius', default: 0.1}),
    'wheel-separation': quantityFlag({...WHEEL_SEPARATION, description: 'The nominal separation', default: 0.4}),
    track: quantityFlag({
      ...WHEEL_SEPARATION,
      description: `The true effective track width; ${USUAL_WIDENING} times the separation if absent`,
    }),
    'left-scale': quantityFlag({...SCALE, description: "The left side's true speed scale", default: 0.96}),
    'right-scale': quantityFlag({...SCALE, description: "The right side's true speed scale", default: 0.99}),
    lag: quantityFlag({range: [0, 1], unit: 'seconds', description: 'The true lag in seconds', default: 0.08}),
    wheels: Flags.option({
      description: 'How many wheels have a speed signal',
      options: ['2', '4'] as const,
      default: '4' as const,
    })(),
    gyro: Flags.boolean({description: 'Record a gyro', default: true, allowNo: true}),
    pose: Flags.boolean({description: "Record a localiser's pose", default: true, allowNo: true}),
    fault: repeatableFlag({
      description:
        'A fault of gyro, wheels, left, right, pose, position or heading: bias, scale, zero, stale or dropout',
      helpValue: 'SIGNAL:KIND[=VALUE]@FROM[..TO]',
    }),
  };

  async run(): Promise<object> {
    const {flags} = await this.parse(SimulateSkidSteer);
    const {out, force, seed, route, gyro, pose, 'wheel-radius': radius, 'wheel-separation': separation} = flags;
    const {simulateSkidSteerLog} = await import('../../workflows/simulate-skid-steer.js');
    const result = await simulateSkidSteerLog({
      ...{out, force, seed, route, gyro, pose},
      nominal: {wheel_radius: radius, wheel_separation: separation},
      robot: {
        track: flags.track ?? USUAL_WIDENING * separation,
        left_scale: flags['left-scale'],
        right_scale: flags['right-scale'],
        time_constant: flags.lag,
      },
      wheels: flags.wheels === '2' ? 2 : 4,
      faults: flags.fault,
    });
    const truth = Object.entries(result.truth).map(([name, value]) => `${name} ${significant(value, 4)}`);
    this.log(`Simulated a skid-steer robot: ${route} route, ${result.seconds.toFixed(0)} s, seed ${seed}.`);
    this.log(`True values: ${truth.join(', ')}`);
    this.log(`Wrote ${out}. Fit it with --wheel-radius ${radius} --wheel-separation ${separation}`);
    return result;
  }
}
