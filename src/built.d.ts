// The modules that the build makes. package.json says where they are.

declare module '#schemas' {
  /** By name, each loaded when it is first wanted. */
  const schemas: Record<string, () => {schema: object; validate: import('ajv').ValidateFunction}>;
  export default schemas;
}

declare module '#chart-runtime' {
  /** `dataflows` is the compiled template as JSON, by whether x and then y is logarithmic. */
  const runtime: {View: typeof import('vega').View; dataflows: string[][]};
  export default runtime;
}
