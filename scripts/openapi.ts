import { writeFileSync } from 'node:fs';
import { buildOpenApiDocument } from '../proxy/http/openapi.ts';

writeFileSync(new URL('../docs/openapi.json', import.meta.url), `${JSON.stringify(buildOpenApiDocument(), null, 2)}\n`);
