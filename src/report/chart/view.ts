import {parse, View, type ViewOptions} from 'vega';
import {compile, type TopLevelSpec} from 'vega-lite';
import {CONFIG} from './config.js';

/** The one way from a specification to a drawing, in a page and in Node. The build bundles it for both. */
export function viewOf(spec: TopLevelSpec, options: ViewOptions): View {
  return new View(parse(compile(spec, {config: CONFIG}).spec, undefined, {ast: Boolean(options.expr)}), options);
}

export {resetSVGDefIds} from 'vega';
