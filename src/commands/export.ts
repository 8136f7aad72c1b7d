import path from 'node:path';
import {Args, Flags, type Interfaces} from '@oclif/core';
import {EXPORT_TARGETS} from '../domain/export-target.js';
import {percent} from '../report/format.js';
import type {TargetResult} from '../workflows/export.js';
import {BaseCommand, example, forceFlag} from './support/base.js';
import {carArgument, cautionFlags, quantityFlag, repeatableFlag, sessionFlag} from './support/flags.js';
import {formatReasons} from './support/print-estimates.js';
import {withProgressBar} from './support/progress-bar.js';
import {formatList, formatTable, labelLine, paragraphs, sections} from './support/terminal.js';

function drivenFlag(setting: string, range: [number, number], unit = ''): Interfaces.OptionFlag<number | undefined> {
  const description = `The ${setting} that the fitted logs were driven with, if the logs do not show it (vesc, forzaeth)`;
  return quantityFlag({range, unit, description});
}

function remarks({simulated, provisional, notes}: TargetResult): string {
  return sections(
    simulated && 'The car was fitted to simulated data, and does not describe a real car.',
    ['Notes', formatList(notes)],
    ['The export depends on these provisional values', formatReasons(provisional)],
  );
}

export default class Export extends BaseCommand {
  static override summary = "Export a car's values for a simulator, a controller, the VESC driver or a planner";
  static override description = [
    'Limits come from what the logs show, and each model is scored on the held-out logs.',
    'f1tenth_gym, or gym: its params and timestep, as YAML.',
    'f1tenth_simulator: params.yaml.',
    "forzaeth: the race stack's car_model.yaml and Pacejka files.",
    "map: the MAP controller's steering lookup table.",
    'vesc: a vesc.yaml with which the car drives the commanded angle and speed.',
    "tum: the racing-line optimiser's ggv.csv and ax_max_machines.csv.",
    'python: the model as one module, for NumPy and CasADi.',
    'samples: cars drawn from the error bars, for domain randomisation.',
    'slipx: a car directory that the released SlipX 0.2.0 loads.',
    'all: each of these, in a folder of its own.',
  ].join('\n');
  static override examples = [
    example('Simulate your own car', 'export gym fitted_car'),
    example(
      "Correct a copy of the driver's settings",
      'export vesc fitted_car --base config/vesc.yaml --out corrected/vesc.yaml',
    ),
    example(
      'Limits for a racing line, with a 10% safety margin',
      'export tum fitted_car --margin 0.9 --out inputs/veh_dyn_info --force',
    ),
  ];
  static override args = {
    target: Args.string({description: `One of ${EXPORT_TARGETS.join(', ')}, or all`, required: true}),
    car: carArgument,
  };
  static override flags = {
    out: Flags.string({
      description:
        "The folder to write into, or the target's first file (default: here; slipx_car for slipx; exports for all)",
    }),
    force: forceFlag,
    base: Flags.string({
      description: 'Your own file, to be copied with the new values in it (f1tenth_simulator, vesc)',
    }),
    name: Flags.string({description: "The car's name in the race stack (forzaeth, map)"}),
    surface: Flags.string({description: "The floor's name in the race stack, if not the car's surface (forzaeth)"}),
    ...cautionFlags,
    'held-out': repeatableFlag({
      description: 'A log to score the exported model on (default: those that the car was last scored on)',
      helpValue: 'LOG',
    }),
    session: sessionFlag('which logs are held out, and how to read them', {aliases: ['car']}),
    count: Flags.integer({description: 'How many cars to draw; 100 if absent (samples)', min: 1, max: 100_000}),
    seed: Flags.integer({description: 'The same seed draws the same cars; 1 if absent (samples)', min: 0}),
    speed: quantityFlag({
      range: [0.5, 40],
      unit: 'm/s',
      description:
        'The cornering speed in m/s at which the target is matched (forzaeth) or compared (f1tenth_gym, f1tenth_simulator) with the car; 4 if absent',
    }),
    'driven-speed-gain': drivenFlag('speed_to_erpm_gain', [-100_000, 100_000], 'ERPM per m/s'),
    'driven-servo-gain': drivenFlag('steering_angle_to_servo_gain', [-10, 10]),
    'driven-servo-offset': drivenFlag('steering_angle_to_servo_offset', [0, 1]),
  };

  async run(): Promise<object> {
    const {args, flags} = await this.parse(Export);
    const settings = {
      speed_to_erpm_gain: flags['driven-speed-gain'],
      steering_angle_to_servo_gain: flags['driven-servo-gain'],
      steering_angle_to_servo_offset: flags['driven-servo-offset'],
    };
    const driven = Object.values(settings).some(value => value !== undefined) ? settings : undefined;
    const {exportToFiles} = await import('../workflows/export.js');
    const heldOut = {logs: flags['held-out'], session: flags.session};
    const options = {...flags, vMax: flags['v-max'], bestGuess: flags['best-guess'], driven, heldOut};
    const {written, skipped} = await withProgressBar(progress => exportToFiles({...args, ...options, progress}));
    const [first] = written;
    const caveats = paragraphs([...new Set(written.flatMap(result => result.caveats))]);
    if (written.length + skipped.length === 1) {
      this.log(labelLine(first, `${first.car}, for ${first.target}`));
      if (caveats) this.log(caveats);
      this.log(`Wrote ${first.files.join(', ')}`);
      this.note(sections(this.jsonEnabled() && caveats, remarks(first)));
      return first;
    }
    const rows = written.map(({target, files, scores = []}) => [
      target,
      scores.map(({exported, fitted}) => `${percent(exported)} (${percent(fitted)})`).join(', '),
      path.dirname(files[0]),
    ]);
    const isScored = written.some(({scores}) => scores?.length);
    const header = ['Target', isScored ? 'Yaw rate error on held-out logs (fitted model)' : '', 'Written to'];
    const text = sections(
      [labelLine(written.at(-1)!, first.car), caveats],
      formatTable([header, ...rows]),
      ['Not written', formatList(skipped.map(({target, message, remedy}) => `${target}: ${message} ${remedy}`))],
      'Export one target to see its notes and the provisional values that it depends on.',
    );
    this.log(text);
    return {exports: written, skipped};
  }
}
