/** Okabe and Ito's hues, which stay apart under the common kinds of colour blindness. */
export const COLOURS = {
  blue: '#0072b2',
  vermilion: '#d55e00',
  green: '#009e73',
  purple: '#cc79a7',
  orange: '#e69f00',
  sky: '#56b4e9',
  ink: '#1c2530',
  grey: '#7b8794',
} as const;

/** For series that have no colour of their own, in order. */
export const PALETTE: readonly string[] = Object.values(COLOURS);

/** In every report, what was measured is dark and what the model gives is vermilion. */
export const MEASURED = COLOURS.ink;
export const MODELLED = COLOURS.vermilion;
export const RESIDUAL = COLOURS.blue;

/** The measured line is the wider, so that it still shows under a model that matches it. */
export const MEASURED_LINE = {colour: MEASURED, width: 2.2, opacity: 0.42};
export const MODELLED_LINE = {colour: MODELLED, width: 1.2};

export const MUTED = '#55616e';
export const RULE = '#dde2e7';
export const FONT = 'system-ui, Segoe UI, Roboto, Helvetica, Arial, sans-serif';
