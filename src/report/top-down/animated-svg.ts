import type {Label} from '../../domain/estimate.js';
import {Refusal} from '../../domain/refusal.js';
import {shortened, wrapped} from '../../text/wrap.js';
import {type Html, svg} from '../html.js';
import {COLOURS, FONT, MODELLED, MUTED, RULE} from '../theme.js';
import {Camera} from './camera.js';
import {clipOf} from './clip.js';
import {type Clip, type ClipTrack, type Frames, type Scene, trailPath} from './scene.js';

export interface ReplayPicture {
  title: string;
  scene: Omit<Scene, 'measured'>;
  label: Label;
  /** The model was fitted to simulated logs, or the run is one. */
  simulated: boolean;
  /** Of the model's trajectory. */
  hash: string;
}

const MOST_SECONDS = 180;
const WIDTH = 720;
const INSET = 16;
const VIEW = {top: 64, width: WIDTH - 2 * INSET, height: 420};
const LINE = {height: 18, characters: 100, titleCharacters: 56};
/** However far the run goes, a body is drawn at least this many pixels long. */
const SHORTEST_BODY = 14;

/** A body is hidden through a gap, but an animation needs a value for every frame. */
function held(frames: Frames): number[] {
  let last = frames.find(value => value !== null)!;
  return frames.map(value => (last = value ?? last));
}

function mover(clip: Clip, track: ClipTrack, scale: number): Html {
  const timing = svg`dur="${(Math.max(clip.frames - 1, 1) * clip.step).toFixed(2)}s" repeatCount="indefinite"`;
  const [x, y, heading] = [track.x, track.y, track.heading].map(held);
  const blinks =
    track.x.includes(null) &&
    svg`<animate attributeName="opacity" calcMode="discrete" values="${track.x.map(at => (at === null ? 0 : 1)).join(';')}" ${timing}/>`;
  const enlargement = Math.max(SHORTEST_BODY / (clip.length * scale), 1);
  return svg`<g stroke="${MODELLED}" stroke-width="${(1.5 / scale).toPrecision(3)}" stroke-linejoin="round">
<path d="${trailPath(track)}" fill="none" opacity="0.45"/>
<g transform="translate(${x[0]} ${y[0]})">${blinks}
<animateTransform attributeName="transform" type="translate" values="${x.map((at, frame) => `${at} ${y[frame]}`).join(';')}" ${timing}/>
<g transform="rotate(${heading[0]})"><animateTransform attributeName="transform" type="rotate" values="${heading.join(';')}" ${timing}/>
<path d="${clip.outline}" transform="scale(${enlargement.toPrecision(3)})" stroke-width="${(1.5 / scale / enlargement).toPrecision(3)}" fill="${MODELLED}" fill-opacity="0.35"/>
</g></g></g>`;
}

/** A replay as one SVG file that loops with no script, so that it also plays as an image in a README. */
export function renderReplaySvg({title, scene, label, simulated, hash}: ReplayPicture): string {
  const clip = clipOf(scene, {mostSeconds: MOST_SECONDS});
  if (!clip?.ghost)
    throw new Refusal('no-motion', `${title} has no path to draw.`, 'Replay a run in which the car moves.');
  const camera = Object.assign(new Camera(), {width: VIEW.width, height: VIEW.height});
  camera.fit(clip.bounds);
  const grid = camera.grid();
  const scale = camera.pixelsPerMetre;
  const seconds = (clip.frames - 1) * clip.step;
  const standing = `Label: ${label}${simulated ? ', simulated' : ''}`;
  const notes = [`Trajectory hash ${hash}`, clip.note].flatMap(note => wrapped(note, LINE.characters));
  const bottom = VIEW.top + VIEW.height;
  const height = bottom + LINE.height * (notes.length + 2) + 6;
  return svg`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="${FONT}" font-size="12" role="img">
<title>${title}</title><desc>A replay from above. ${standing}. Trajectory hash ${hash}.</desc>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
<text x="${INSET}" y="30" font-size="18" font-weight="600" fill="${COLOURS.ink}">${shortened(title, LINE.titleCharacters)}</text>
<text x="${INSET}" y="52" font-size="14" fill="${COLOURS.ink}">${standing}</text>
<svg x="${INSET}" y="${VIEW.top}" width="${VIEW.width}" height="${VIEW.height}"><rect width="100%" height="100%" fill="#fbfcfd" stroke="${RULE}"/>
<g transform="${camera.transform()}"><path d="${grid.path}" stroke="${RULE}" stroke-width="${(0.7 / scale).toPrecision(3)}"/>
${mover(clip, clip.ghost, scale)}
</g></svg>
<rect x="${INSET}" y="${bottom}" height="3" fill="${COLOURS.blue}"><animate attributeName="width" from="0" to="${VIEW.width}" dur="${Math.max(seconds, clip.step).toFixed(2)}s" repeatCount="indefinite"/></rect>
<g fill="${MUTED}"><text x="${INSET}" y="${bottom + 22}"><tspan fill="${MODELLED}">■</tspan> Model\u2003Grid ${grid.metres} m · ${seconds.toFixed(1)} s, in real time</text>
${notes.map((note, line) => svg`<text x="${INSET}" y="${bottom + 22 + LINE.height * (line + 1)}">${note}</text>`)}</g>
</svg>
`.markup;
}
