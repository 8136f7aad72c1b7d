// The modules that the build makes. package.json says where they are.

declare module '#schemas' {
  /** By name, each loaded when it is first wanted. */
  const schemas: Record<string, () => {schema: object; validate: import('ajv').ValidateFunction}>;
  export default schemas;
}

declare module '#message-types' {
  /** The fields of ROS 2 Humble's standard types, as lines of a .msg file. */
  const types: Record<string, string[]>;
  export default types;
}

declare module '#chart-runtime' {
  /** report/chart/view.ts with vega and vega-lite, for Node. */
  const runtime: typeof import('./report/chart/view.js');
  export default runtime;
}

declare module '#page-script' {
  /** report/browser/main.ts with vega and vega-lite, as the text of a script, and its digest in base64. */
  const script: {code: string; sha256: string};
  export default script;
}
