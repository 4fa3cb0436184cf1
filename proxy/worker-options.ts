/** Resolves a worker's entry point beside the module `importerUrl`: its source in development, its bundle in a build. */
export const resolveWorkerUrl = (name: string, importerUrl: string): URL =>
  new URL(`${name}.${importerUrl.endsWith('.ts') ? 'ts' : 'js'}`, importerUrl);

/** Parsing a large capture grows V8's young generation to its maximum, which each thread then keeps. */
export const WORKER_RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 24 };
