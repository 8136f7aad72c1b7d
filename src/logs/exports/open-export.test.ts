import {expect, test} from 'vitest';
import {readAll, save} from '../../../test/logs/support.js';
import {describeWithShared, fixture, shared} from '../../../test/support.js';
import {nodeHost} from '../../node/host.js';
import {openLog} from '../open-log.js';
import {recogniseSeries} from './recognise.js';

test.each([
  ['/drive/drive/steering_angle', '/drive', 'AckermannDriveStamped', 'drive.steering_angle'],
  ['/drive/steering_angle', '/drive', 'AckermannDrive', 'steering_angle'],
  ['/sensors/imu/angular_velocity/z', '/sensors/imu', 'Imu', 'angular_velocity.z'],
  ['/sensors/imu/imu/angular_velocity/z', '/sensors/imu', 'VescImuStamped', 'imu.angular_velocity.z'],
  ['/pf/pose/odom/pose/pose/position/x', '/pf/pose/odom', 'Odometry', 'pose.pose.position.x'],
  ['/odom/twist/linear/x', '/odom', 'Odometry', 'twist.twist.linear.x'],
  ['/amcl_pose.pose.pose.position.x', '/amcl_pose', 'PoseWithCovarianceStamped', 'pose.pose.position.x'],
  ['/mocap/car/pose/pose/position/x', '/mocap/car/pose', 'PoseStamped', 'pose.position.x'],
  ['/cmd_vel/angular/z', '/cmd_vel', 'Twist', 'angular.z'],
  ['/car1/sensors/core.state.speed', '/car1/sensors/core', 'VescStateStamped', 'state.speed'],
])('takes %s for a field of its topic', (label, name, type, field) => {
  const [origin] = recogniseSeries([label]);
  expect([origin.topic.name, origin.topic.type.split('/')[2], origin.field.join('.')]).toEqual([name, type, field]);
});

test("reads PlotJuggler's stamps, yaw angles, frames and joints", async () => {
  const log = await readAll(
    save(
      [
        '__time,/pose/header/stamp,/pose/pose/position/x,/pose/pose/orientation/yaw_deg,/tf/map/car/base/translation/x,/joint_states/left/velocity,/joint_states/right/velocity,/scan/ranges[0]',
        '10,9.75,1,180,,,,',
        '11,,,,2,,,7',
        '12,,,,,3,4,',
      ].join('\n'),
    ),
  );
  expect([log.container, log.start, log.end, log.codes]).toEqual(['PlotJuggler CSV', 10, 12, ['csv-series-unused']]);
  expect(log.messages.map(({message}) => message)).toEqual([
    {
      header: {stamp: {sec: 9, nanosec: 75e7}},
      pose: {position: {x: 1}, orientation: {x: 0, y: 0, z: 1, w: expect.closeTo(0, 12)}},
    },
    {transforms: [{header: {frame_id: 'map'}, child_frame_id: 'car/base', transform: {translation: {x: 2}}}]},
    {name: ['left', 'right'], position: [], velocity: [3, 4], effort: []},
  ]);
});

const FOXGLOVE_HEADER = 'elapsed time,receive time,header.stamp,topic,value';

test("joins Foxglove's series by their receive times", async () => {
  const rows = [
    '0,10,9.5,/drive.drive.speed,1',
    '1,11,,/drive.drive.speed,2',
    '0,10,9.5,/drive.drive.steering_angle,0.25',
    '1,11,,/drive.drive.steering_angle,0.5',
    '0,10,9.5,/drive.header.frame_id,base',
  ];
  const log = await readAll(save([FOXGLOVE_HEADER, ...rows].join('\n')));
  expect(log.messages).toEqual([
    {
      topic: '/drive',
      time: 10,
      message: {header: {stamp: {sec: 9, nanosec: 5e8}}, drive: {speed: 1, steering_angle: 0.25}},
    },
    {topic: '/drive', time: 11, message: {drive: {speed: 2, steering_angle: 0.5}}},
  ]);
});

test('does not take a series that Foxglove has scaled or relabelled for the field itself', async () => {
  const file = save(`${FOXGLOVE_HEADER}\n0,10,,/drive.drive.speed.@mul(3.6),1\n0,10,,yaw rate,1\n`);
  await expect(openLog(nodeHost, file)).rejects.toMatchObject({code: 'signal-missing'});
});

test('leaves a table with slashes in its units a table', async () => {
  expect((await openLog(nodeHost, save('time,speed m/s,a/b\n1,2,3\n'))).kind).toBe('table');
});

describeWithShared("PlotJuggler's export of the stock skidpad", () => {
  test('holds the topics, types and values of the bag', async () => {
    const [csv, bag] = [
      await readAll(shared('proving-ground', 'containers', 'plotjuggler.csv')),
      await readAll(fixture('stock', 'skidpad.mcap')),
    ];
    expect(csv.topics).toHaveLength(4);
    expect(bag.topics).toEqual(expect.arrayContaining(csv.topics));
    const rates = ({messages}) => messages.flatMap(({message}) => message.angular_velocity?.z ?? []);
    expect(rates(csv)).toEqual(rates(bag).map(rate => expect.closeTo(rate, 5)));
  });
});
