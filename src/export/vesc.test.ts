import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {parse} from 'yaml';
import {fittedCar} from '../../test/export-support.js';
import {Diagnosis} from '../recording/diagnosis.js';
import {fromServoAlone} from '../recording/repair/servo.js';
import {exportCar} from './export-car.js';

const text = async (car, options) => exportCar('vesc', car, options).files.get('vesc.yaml');
const settings = async (car, options) => parse(await text(car, options), {version: '1.1'})['/**'].ros__parameters;
const between = (min, max) => fc.double({min, max, noNaN: true});

const BASE = `/**:
  ros__parameters:
    # ours
    speed_to_erpm_gain: 4000 # by eye
    steering_angle_to_servo_gain: -1.1
    steering_angle_to_servo_offset: 0.45
    port: /dev/sensors/vesc
`;

describe('vesc', () => {
  it('makes the wheels do what is commanded, whatever the driver was set to', async () => {
    const hardware = fc.record({
      // The linkage: road-wheel angle = perServo · (servo − straight).
      perServo: between(0.6, 1.1),
      straight: between(0.42, 0.58),
      gain: between(0.9, 1.5),
      offset: between(0.45, 0.55),
      sign: fc.constantFrom(1, -1),
    });
    const property = fc.asyncProperty(hardware, async ({perServo, straight, gain, offset, sign}) => {
      const wheels = servo => sign * perServo * (servo - straight);
      const car = fittedCar({
        values: {steer_gain: perServo * gain, steer_offset: wheels(offset)},
        driver: {
          steering_angle_to_servo_gain: sign * gain,
          steering_angle_to_servo_offset: offset,
        },
      });
      const file = await settings(car, {driven: {speed_to_erpm_gain: sign * 4614}});
      for (const asked of [-0.3, 0, 0.2]) {
        expect(wheels(file.steering_angle_to_servo_gain * asked + file.steering_angle_to_servo_offset)).toBeCloseTo(
          asked,
          4,
        );
      }
      expect(file.speed_to_erpm_gain).toBe(sign * 4880);
    });
    await fc.assert(property, {seed: 1, numRuns: 25});
  });

  it("scales a command that was worked back from the odometry by the driver's own wheelbase", async () => {
    const car = fittedCar({values: {steer_gain: 0.9, steer_offset: 0}});
    car.identification.driver = {assumed_wheelbase: 0.33};
    const base = text => ({base: {path: 'vesc.yaml', text}});
    // A command of 0.25 rad read as 0.33, and turned the wheels by 0.9 of that.
    const file = await settings(car, base(`${BASE}    wheelbase: 0.25\n`));
    expect(file.steering_angle_to_servo_gain).toBeCloseTo((-1.1 * 0.25) / (0.9 * 0.33), 4);
    await expect(text(car, base(BASE))).rejects.toThrow(/with its `wheelbase`/);
  });

  it('centres a curved steering map, and says what is left at lock', async () => {
    const car = fittedCar({values: {steer_offset: 0.05, steer_asymmetry: 0.5, steer_curve: -1}});
    const file = await settings(car);
    const wheels = asked => {
      const servo = file.steering_angle_to_servo_gain * asked + file.steering_angle_to_servo_offset;
      const linear = (1.1 * (servo - 0.5304)) / -1.2135;
      return 0.05 + linear + 0.5 * linear ** 2 - linear ** 3;
    };
    expect(wheels(0)).toBeCloseTo(0, 5);
    expect((wheels(0.01) - wheels(-0.01)) / 0.02).toBeCloseTo(1, 3);
    expect(exportCar('vesc', car).notes.join()).toContain(`wrong by ${(wheels(-0.42) + 0.42).toFixed(2)} rad`);
  });

  it('turns the steering round where a positive command turned right', async () => {
    const file = await settings(fittedCar({findings: [{code: 'steering-sign', message: ''}]}));
    const wheels = asked => {
      const command =
        (file.steering_angle_to_servo_gain * asked + file.steering_angle_to_servo_offset - 0.5304) / -1.2135;
      return 1.1 * -command - 0.02;
    };
    expect([wheels(0), wheels(0.2)]).toEqual([expect.closeTo(0, 5), expect.closeTo(0.2, 5)]);
  });

  it('corrects the stock map where the fit had only the servo to go by', async () => {
    const diagnosis = new Diagnosis();
    const {driver} = fromServoAlone({source: '/servo', time: [], columns: []}, 'No command', diagnosis);
    const file = await settings(fittedCar({driver, findings: diagnosis.findings}), {base: {path: 'v', text: BASE}});
    expect(file.steering_angle_to_servo_gain).toBeCloseTo(-1.2135 / 1.1, 4);
  });

  it('does not guess the sign of the speed gain where the ERPM ran backwards', async () => {
    const car = fittedCar({findings: [{code: 'wheel-speed-sign', message: ''}]});
    await expect(text(car)).rejects.toThrow(/--driven-speed-gain/);
    const base = {path: 'vesc.yaml', text: BASE.replace('4000', '-4614')};
    expect((await settings(car, {base})).speed_to_erpm_gain).toBe(-4880);
  });

  it('writes doubles, as ROS 2 demands', async () => {
    expect(await text(fittedCar())).toContain('speed_to_erpm_gain: 4880.0\n');
  });

  it('corrects the speed from odometry where there was no ERPM, and leaves it alone where there was neither', async () => {
    const odometry = fittedCar({values: {erpm_gain: undefined, speed_scale: 1.05}});
    expect((await settings(odometry)).speed_to_erpm_gain).toBeCloseTo(4614 * 1.05);
    expect(await settings(fittedCar({values: {erpm_gain: undefined}}))).not.toHaveProperty('speed_to_erpm_gain');
  });

  it('never assumes the stock settings', async () => {
    const car = fittedCar({driver: {}});
    await expect(text(car)).rejects.toThrow(/--driven-servo-gain and --driven-servo-offset/);
    const driven = {steering_angle_to_servo_gain: -1.1, steering_angle_to_servo_offset: 0.45};
    expect((await settings(car, {driven})).steering_angle_to_servo_gain).toBe(-1);
    await expect(text({...car, identification: undefined})).rejects.toThrow(/no steering calibration/);
  });

  it("changes nothing else in a team's own file, and prefers the logs to it", async () => {
    const base = {path: 'vesc.yaml', text: BASE};
    const corrected = await text(fittedCar({driver: {}}), {base});
    const expected = BASE.replace('4000 # by eye', '4880.0').replace('-1.1', '-1.0').replace('0.45', '0.43');
    expect(corrected.endsWith(`\n\n${expected}`)).toBe(true);

    const again = await text(fittedCar(), {base: {path: 'vesc.yaml', text: corrected}});
    expect(again.match(/Written by/g)).toHaveLength(1);
    expect(again.replace(/\n# +/g, ' ')).toContain('-1.2135 (from the logs, not the -1 of the base file)');
  });

  it("corrects the odometry's wheelbase and the speed's offset, wherever the file has them", async () => {
    const more = `    speed_to_erpm_offset: 220.0\nvesc_to_odom_node:\n  ros__parameters:\n    wheelbase: .25\n`;
    const corrected = await text(fittedCar(), {base: {path: 'vesc.yaml', text: BASE + more}});
    expect(corrected.endsWith(more.replace('220.0', '0.0').replace('.25', '0.33'))).toBe(true);
  });

  it("refuses another tool's file as the base", async () => {
    await expect(text(fittedCar(), {base: {path: 'x.yaml', text: 'mass: 3\n'}})).rejects.toThrow(/x.yaml sets no/);
    await expect(text(fittedCar(), {base: {path: 'x.yaml', text: 'a: [\n'}})).rejects.toThrow(/x.yaml is not YAML/);
  });
});
