import {Args, Flags} from '@oclif/core';
import {EXPORT_TARGETS} from '../domain/export-target.js';
import type {ExportResult} from '../workflows/export.js';
import {BaseCommand, forceFlag} from './support/base.js';
import {quantityFlag} from './support/flags.js';
import {sections} from './support/print-car.js';
import {withProgressBar} from './support/progress-bar.js';
import {labelLine, printable, wrap} from './support/terminal.js';

const SPEEDS = {range: [0.5, 40], unit: 'm/s'} as const;
const DRIVEN = 'that the fitted logs were driven with, where they do not show it (vesc)';

function caveats({simulated, provisional, notes}: ExportResult): string {
  const reasons = [...new Set(provisional.map(({reason}) => reason))].map(reason => {
    const names = provisional.filter(value => value.reason === reason).map(({name}) => name);
    return `${names.join(', ')}: ${reason}`;
  });
  const listed = (lines: string[]): string => lines.map(line => wrap(line, '  ', '    ')).join('\n');
  return sections(
    ['', simulated ? 'The car was fitted to simulated data, and describes no real machine.' : ''],
    ['The export rests on provisional values', listed(reasons)],
    ['Notes', listed(notes)],
  );
}

export default class Export extends BaseCommand {
  static override summary =
    "Write a car's numbers as a simulator, a controller, the VESC driver or a planner reads them";
  static override description = [
    'f1tenth_gym: its params, as YAML.',
    'f1tenth_simulator: params.yaml.',
    "forzaeth: the race stack's NAME_pacejka.txt.",
    "map: the MAP controller's steering lookup table.",
    'vesc: a vesc.yaml that makes commands true angles and speeds.',
    "tum: the racing-line optimiser's ggv.csv and ax_max_machines.csv.",
  ].join('\n');
  static override examples = [
    {description: 'Simulate your own car', command: '<%= config.bin %> export f1tenth_gym fitted_car'},
    {
      description: "Correct a copy of the driver's settings",
      command: '<%= config.bin %> export vesc fitted_car --base config/vesc.yaml --out corrected/vesc.yaml',
    },
    {
      description: 'Limits for a racing line of up to 8 m/s',
      command: '<%= config.bin %> export tum fitted_car --v-max 8 --out inputs/veh_dyn_info --force',
    },
  ];
  static override args = {
    target: Args.string({description: `One of ${EXPORT_TARGETS.join(', ')}`, required: true}),
    car: Args.string({description: 'A SlipX car directory, or the name of a set in the registry', required: true}),
  };
  static override flags = {
    out: Flags.string({description: 'The folder to write into, or the file where the target has one', default: '.'}),
    force: forceFlag,
    base: Flags.string({
      description: 'Your own file, to be copied with the new values in it (f1tenth_simulator, vesc)',
    }),
    name: Flags.string({description: "The car's name in the race stack (forzaeth, map)"}),
    'v-max': quantityFlag({
      ...SPEEDS,
      description: "The speed limit in m/s, in place of the car's (f1tenth_gym, f1tenth_simulator, tum)",
    }),
    speed: quantityFlag({
      ...SPEEDS,
      description:
        'The cornering speed in m/s at which the target is matched (forzaeth) or compared (f1tenth_gym, f1tenth_simulator) with the car; 4 if absent',
    }),
    'driven-speed-gain': quantityFlag({
      range: [-100_000, 100_000],
      unit: 'ERPM per m/s',
      description: `The speed_to_erpm_gain ${DRIVEN}`,
    }),
    'driven-servo-gain': quantityFlag({
      range: [-10, 10],
      unit: '',
      description: `The steering_angle_to_servo_gain ${DRIVEN}`,
    }),
    'driven-servo-offset': quantityFlag({
      range: [0, 1],
      unit: '',
      description: `The steering_angle_to_servo_offset ${DRIVEN}`,
    }),
  };

  async run(): Promise<ExportResult> {
    const {args, flags} = await this.parse(Export);
    const {out, force, base, name, speed, 'v-max': vMax} = flags;
    const settings = {
      speed_to_erpm_gain: flags['driven-speed-gain'],
      steering_angle_to_servo_gain: flags['driven-servo-gain'],
      steering_angle_to_servo_offset: flags['driven-servo-offset'],
    };
    const driven = Object.values(settings).some(value => value !== undefined) ? settings : undefined;
    const {exportToFiles} = await import('../workflows/export.js');
    const result = await withProgressBar(progress =>
      exportToFiles({...args, out, force, base, name, speed, vMax, driven, progress}),
    );
    const {car, target, files} = result;
    this.log(printable(`${labelLine(result, `${car}, for ${target}`)}\nWrote ${files.join(' and ')}`));
    this.note(printable(caveats(result)));
    return result;
  }
}
