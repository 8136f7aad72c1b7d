// A simulated laser scanner among boxes, walls and people, for the tests and the benchmark. It shares no code with the matcher.
import {remembered} from '../dist/domain/records.js';
import {seededRandom} from '../dist/simulate/random.js';

/** `fired` gives each beam's share of the sweep, by its place from 0 to 1 in the message. */
export const HOKUYO = {
  beams: 1081,
  field: 1.5 * Math.PI,
  rate: 40,
  sweep: 0.01875,
  reach: 30,
  none: 65.533,
  noise: 0.01,
  fired: place => place,
};
export const RPLIDAR = {
  beams: 720,
  field: (2 * Math.PI * 719) / 720,
  rate: 10,
  sweep: 0.1,
  reach: 12,
  none: Infinity,
  noise: 0.015,
  fired: place => 1 - place,
};

export const seeded = seed => seededRandom(seed).uniform;

/** A scene is a list of walls, each [x1, y1, x2, y2]. */
function polygon(x, y, radius, sides, turned = 0) {
  const corner = k => [
    x + radius * Math.cos(turned + (2 * Math.PI * k) / sides),
    y + radius * Math.sin(turned + (2 * Math.PI * k) / sides),
  ];
  return Array.from({length: sides}, (_, k) => [...corner(k), ...corner(k + 1)]);
}

export const legsAt = (x, y) => [...polygon(x, y - 0.1, 0.07, 8), ...polygon(x + 0.15, y + 0.1, 0.07, 8)];

export const corridor = width => [-width / 2, width / 2].map(y => [-500, y, 500, y]);

/** Boxes all round a path, one to a 4 m square that the path keeps out of. Gives the walls near a place. */
export function boxesAround(path, seed = 1) {
  const SQUARE = 4;
  const squareOf = metres => Math.floor(metres / SQUARE);
  const taken = new Set(
    path.flatMap(({x, y}) =>
      [-0.3, 0.3].flatMap(d => [`${squareOf(x + d)} ${squareOf(y + d)}`, `${squareOf(x + d)} ${squareOf(y - d)}`]),
    ),
  );
  const boxes = new Map();
  const boxIn = (i, j) =>
    remembered(boxes, `${i} ${j}`, () => {
      const random = seeded(seed + 7919 * i + 104_729 * j);
      const [x, y] = [i, j].map(index => SQUARE * (index + 0.3 + 0.4 * random()));
      return taken.has(`${i} ${j}`) ? [] : polygon(x, y, 0.5 + 0.7 * random(), 4, 2 * random());
    });
  const near = [-4, -3, -2, -1, 0, 1, 2, 3, 4];
  return ({x, y}) => near.flatMap(i => near.flatMap(j => boxIn(squareOf(x) + i, squareOf(y) + j)));
}

/** One LaserScan message without its header. `poseAt(time)` is the scanner's, and each beam is cast from its own. */
export function castScan(device, walls, poseAt, start, random) {
  const {beams, field, sweep, reach, none, noise, fired, upsideDown} = device;
  const [step, sense] = [field / (beams - 1), upsideDown ? -1 : 1];
  const poses = [0, 0.5, 1].map(share => poseAt(start + share * sweep));
  const [xs, ys, cosines, sines] = Array.from({length: 4}, () => new Float64Array(beams));
  for (let beam = 0; beam < beams; beam++) {
    const u = fired(beam / (beams - 1));
    const [a, b, c] = [(1 - u) * (1 - 2 * u), 4 * u * (1 - u), u * (2 * u - 1)];
    const angle = a * poses[0].yaw + b * poses[1].yaw + c * poses[2].yaw + sense * (beam * step - field / 2);
    xs[beam] = a * poses[0].x + b * poses[1].x + c * poses[2].x;
    ys[beam] = a * poses[0].y + b * poses[1].y + c * poses[2].y;
    cosines[beam] = Math.cos(angle);
    sines[beam] = Math.sin(angle);
  }
  const ranges = new Float32Array(beams).fill(Infinity);
  const {x, y, yaw} = poses[1];
  const moved = Math.hypot(poses[2].x - x, poses[2].y - y);
  for (const [x1, y1, x2, y2] of walls) {
    // Only the beams near the wall's bearing are tried.
    const distance = Math.hypot((x1 + x2) / 2 - x, (y1 + y2) / 2 - y);
    const half =
      Math.asin((Math.hypot(x2 - x1, y2 - y1) / 2 + 2 * moved) / distance) + 2 * Math.abs(poses[2].yaw - yaw) ||
      Math.PI;
    const bearing = sense * (Math.atan2((y1 + y2) / 2 - y, (x1 + x2) / 2 - x) - yaw);
    const centre = Math.atan2(Math.sin(bearing), Math.cos(bearing)) + field / 2;
    for (const turn of [-2 * Math.PI, 0, 2 * Math.PI]) {
      const last = Math.min((centre + turn + half) / step + 1, beams - 1);
      for (let beam = Math.max(Math.floor((centre + turn - half) / step), 0); beam <= last; beam++) {
        const cross = cosines[beam] * (y2 - y1) - sines[beam] * (x2 - x1);
        const range = ((x1 - xs[beam]) * (y2 - y1) - (y1 - ys[beam]) * (x2 - x1)) / cross;
        const share = ((x1 - xs[beam]) * sines[beam] - (y1 - ys[beam]) * cosines[beam]) / cross;
        if (range > 0 && share >= 0 && share <= 1 && range < ranges[beam]) ranges[beam] = range;
      }
    }
  }
  const gaussian = () => 2 * (random() + random() + random() - 1.5);
  return {
    angle_min: -field / 2,
    angle_max: field / 2,
    angle_increment: step,
    time_increment: sweep / (beams - 1),
    scan_time: 1 / device.rate,
    range_min: 0.02,
    range_max: reach,
    ranges: ranges.map(range => (range < reach ? Math.round(1000 * (range + noise * gaussian())) / 1000 : none)),
  };
}
