// The script of every page that has a chart. The build bundles it with vega.
import {bindControls, bindPointer} from './controls.js';
import {Player} from './player.js';
import {dataOf, drawPlot, whenNeeded} from './plots.js';
import {ReplayView} from './replay.js';

for (const element of document.querySelectorAll<HTMLElement>('.plot:not(.viewer *)'))
  whenNeeded(element, () => void drawPlot(element, dataOf(element)));

const viewer = document.querySelector<HTMLElement>('.viewer');
if (viewer) {
  viewer.hidden = false;
  const panel = viewer.querySelector<HTMLElement>('.replay');
  const replay = panel ? new ReplayView(panel) : undefined;
  bindControls(viewer, new Player(viewer, replay), replay);
  if (replay) bindPointer(replay.view, replay);
}
