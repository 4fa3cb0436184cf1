import { writeFileSync } from 'node:fs';
import { buildConfigJsonSchema } from '../proxy/config/schema.ts';

const outputFile = new URL('../deploy/vacancy.schema.json', import.meta.url);
writeFileSync(outputFile, `${JSON.stringify(buildConfigJsonSchema(), null, 2)}\n`);
