// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how Hadoop writes a variable.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../model/errors.ts';
import { resolveResourceManagerAddresses } from './site-config.ts';

const RM_PREFIX = 'yarn.resourcemanager';
const buildProperty = (name: string, value: string, extraXml = '') =>
  `<property><name>${name}</name><value>${value}</value>${extraXml}</property>`;
const buildSiteXml = (properties: Record<string, string>, extraXml = '') =>
  `<?xml version="1.0"?>\n<?xml-stylesheet type="text/xsl" href="configuration.xsl"?>\n<configuration>${Object.entries(
    properties,
  )
    .map(([name, value]) => buildProperty(name, value))
    .join('\n')}${extraXml}</configuration>`;
const resolveAddresses = (yarnSite: string | null, otherFiles: Record<string, string> = {}, env = {}) =>
  resolveResourceManagerAddresses({
    readFile: (name) => (name === 'yarn-site.xml' ? yarnSite : (otherFiles[name] ?? null)),
    env,
  });

const HA_PROPERTIES = { [`${RM_PREFIX}.ha.enabled`]: 'TRUE', [`${RM_PREFIX}.ha.rm-ids`]: ' rm1,\n rm2 ' };

test.each([
  [{}, ['http://localhost:8088']],
  [{ [`${RM_PREFIX}.hostname`]: '\n  rm.example \n' }, ['http://rm.example:8088']],
  [{ [`${RM_PREFIX}.hostname`]: 'rm', [`${RM_PREFIX}.webapp.address`]: 'web:9000' }, ['http://web:9000']],
  [{ [`${RM_PREFIX}.hostname`]: 'rm', [`${RM_PREFIX}.webapp.address`]: '0.0.0.0:9000' }, ['http://rm:9000']],
  [
    { [`${RM_PREFIX}.hostname`]: 'rm', [`${RM_PREFIX}.webapp.address`]: `\${${RM_PREFIX}.hostname}:23188` },
    ['http://rm:23188'],
  ],
  [
    { [`${RM_PREFIX}.hostname`]: 'rm', [`${RM_PREFIX}.webapp.address`]: 'rm:1', 'yarn.http.policy': 'HTTPS_ONLY' },
    ['https://rm:8090'],
  ],
  [{ [`${RM_PREFIX}.hostname`]: 'rm', [`${RM_PREFIX}.ha.rm-ids`]: 'rm1,rm2' }, ['http://rm:8088']],
  [
    { ...HA_PROPERTIES, [`${RM_PREFIX}.hostname.rm1`]: 'a', [`${RM_PREFIX}.webapp.address.rm2`]: 'b:1' },
    ['http://a:8088', 'http://b:1'],
  ],
  [
    {
      ...HA_PROPERTIES,
      'yarn.http.policy': 'HTTPS_ONLY',
      [`${RM_PREFIX}.hostname.rm1`]: 'a',
      [`${RM_PREFIX}.webapp.https.address.rm2`]: 'b:2',
    },
    ['https://a:8090', 'https://b:2'],
  ],
])('%j gives %j', (properties, expected) => {
  expect(resolveAddresses(buildSiteXml(properties))).toEqual(expected);
});

test('variables come from core-site.xml and the environment, with fallbacks', () => {
  const yarnSite = buildSiteXml({ [`${RM_PREFIX}.webapp.address`]: '${env.RM:-rm}${env.N-1}.${domain}:${env.PORT}' });
  const otherFiles = { 'core-site.xml': buildSiteXml({ domain: 'example' }) };
  expect(resolveAddresses(yarnSite, otherFiles, { RM: '', N: '', PORT: '80' })).toEqual(['http://rm.example:80']);
});

test('a later property overrides an earlier one that is not final, and comments are ignored', () => {
  const laterProperty = `${buildProperty(`${RM_PREFIX}.hostname`, '<![CDATA[later]]>')}<!-- ${buildProperty(`${RM_PREFIX}.hostname`, 'old')} -->`;
  expect(resolveAddresses(buildSiteXml({ [`${RM_PREFIX}.hostname`]: 'first' }, laterProperty))).toEqual([
    'http://later:8088',
  ]);
  const finalProperty = buildProperty(`${RM_PREFIX}.hostname`, 'first', '<final>true</final>');
  expect(resolveAddresses(buildSiteXml({}, finalProperty + laterProperty))).toEqual(['http://first:8088']);
});

test('included files and the short form of a property are read', () => {
  const otherFiles = { 'rm.xml': `<configuration><property name="${RM_PREFIX}.hostname" value="rm"/></configuration>` };
  const includes = '<xi:include href="rm.xml"/><xi:include href="absent.xml"><xi:fallback/></xi:include>';
  expect(resolveAddresses(buildSiteXml({}, includes), otherFiles)).toEqual(['http://rm:8088']);
});

test.each([
  [null, /no yarn-site.xml/],
  [
    '<configuration>\n<property><value>hunter2</property>',
    /^yarn-site.xml is not well-formed XML at line 2; correct it.$/,
  ],
  [buildSiteXml({ [`${RM_PREFIX}.ha.enabled`]: 'true' }), /lists no yarn.resourcemanager.ha.rm-ids/],
  [
    buildSiteXml({ ...HA_PROPERTIES, [`${RM_PREFIX}.hostname.rm1`]: 'a' }),
    /neither yarn.resourcemanager.hostname.rm2 nor/,
  ],
  [buildSiteXml({ [`${RM_PREFIX}.hostname`]: '${master}' }), /uses \$\{master\}, which is not set/],
  [buildSiteXml({ [`${RM_PREFIX}.hostname`]: '${a}', a: '${a}${a}' }), /refers to itself/],
  [buildSiteXml({}, '<xi:include href="yarn-site.xml"/>'), /circular include/],
  [buildSiteXml({}, '<xi:include href="rm.xml"/>'), /includes rm.xml, which is not there/],
])('a file that gives no address throws an error with the cause (%#)', (text, message) => {
  expect(() => resolveAddresses(text)).toThrow(message);
});

test('a corrupted file gives addresses or an InputError', async () => {
  const validXml = buildSiteXml({
    ...HA_PROPERTIES,
    [`${RM_PREFIX}.hostname.rm1`]: '${x}',
    [`${RM_PREFIX}.hostname.rm2`]: 'b',
    x: 'a',
  });
  const property = fc.property(fc.nat(validXml.length), fc.nat(20), fc.string(), (offset, deleteCount, text) => {
    try {
      expect(resolveAddresses(validXml.slice(0, offset) + text + validXml.slice(offset + deleteCount))[0]).toMatch(
        /^http:/,
      );
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
