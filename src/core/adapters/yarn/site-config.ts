/** Finds the ResourceManagers' web addresses in Hadoop's configuration files, as Hadoop's own clients do. */
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { InputError } from '../../model/errors.ts';

/** In the order in which Hadoop loads them. Only the last is required. */
const SITE_FILES = ['core-site.xml', 'yarn-site.xml'] as const;

/** Hadoop's own bound on substitutions in one value. */
const MAX_SUBSTITUTIONS = 20;
const MAX_INCLUDES = 100;
const MAX_VALUE_LENGTH = 10_000;
const RM_PREFIX = 'yarn.resourcemanager';

export interface ConfigurationDirectory {
  /** Returns a file's text, given its name or the `href` that includes it; null if it does not exist. */
  readFile(name: string): string | null;
  env: Readonly<Record<string, string | undefined>>;
}

/** Throws InputError. */
export function resolveResourceManagerAddresses(directory: ConfigurationDirectory): string[] {
  const properties = loadProperties(directory);
  const getProperty = (key: string): string | undefined => expandProperty(key, properties, directory.env) || undefined;

  const isHttps = getProperty('yarn.http.policy')?.toUpperCase() === 'HTTPS_ONLY';
  const addressKey = isHttps ? `${RM_PREFIX}.webapp.https.address` : `${RM_PREFIX}.webapp.address`;
  const defaultPort = isHttps ? '8090' : '8088';

  const resolveAddress = (suffix: string): string => {
    const address = getProperty(addressKey + suffix);
    const hostname = getProperty(`${RM_PREFIX}.hostname${suffix}`);
    if (suffix && !address && !hostname) {
      throw new InputError(
        `yarn-site.xml sets neither ${RM_PREFIX}.hostname${suffix} nor ${addressKey}${suffix}; add one.`,
      );
    }
    const [, host, port = defaultPort] = /^(?:https?:\/\/)?(.*?)(?::(\d+))?\/?$/s.exec(address ?? '') ?? [];
    // 0.0.0.0 is a bind address. If no other host is configured, Hadoop's clients treat it as the local host.
    const reachableHost = [host, hostname].find((name) => name && name !== '0.0.0.0') ?? 'localhost';
    return `${isHttps ? 'https' : 'http'}://${reachableHost}:${port}`;
  };

  if (getProperty(`${RM_PREFIX}.ha.enabled`)?.toLowerCase() !== 'true') return [resolveAddress('')];
  const ids = getProperty(`${RM_PREFIX}.ha.rm-ids`)?.match(/[^,\s]+/g);
  if (!ids)
    throw new InputError(`yarn-site.xml enables high availability but lists no ${RM_PREFIX}.ha.rm-ids; add them.`);
  return ids.map((id) => resolveAddress(`.${id}`));
}

const listChildElements = (element: XmlElement): XmlElement[] =>
  element.children.filter((node) => node instanceof XmlElement);

/** A later property replaces an earlier one, unless that is final. */
function loadProperties({ readFile }: ConfigurationDirectory): Map<string, string> {
  const properties = new Map([[`${RM_PREFIX}.hostname`, '0.0.0.0']]);
  const finalNames = new Set<string>();
  let includeCount = 0;

  const loadFile = (file: string): boolean => {
    const text = readFile(file);
    if (text !== null) visitElement(parseRootElement(file, text), file);
    return text !== null;
  };

  const visitElement = (element: XmlElement, file: string): void => {
    const children = listChildElements(element);
    const tag = element.name.replace(/^.*:/, '');
    if (tag === 'property') {
      const getField = (name: string): string | undefined =>
        (children.find((child) => child.name === name)?.text ?? element.attributes[name])?.trim();
      const [name, value] = [getField('name'), getField('value')];
      if (!name || !value || finalNames.has(name)) return;
      properties.set(name, value);
      if (getField('final') === 'true') finalNames.add(name);
      return;
    }
    if (tag === 'include') {
      const { href = '' } = element.attributes;
      if (++includeCount > MAX_INCLUDES) throw new InputError(`${file} has a circular include; remove it.`);
      if (loadFile(href)) return;
      if (children.length === 0) throw new InputError(`${file} includes ${href}, which is not there; copy it too.`);
    }
    for (const child of children) visitElement(child, file);
  };

  if (!SITE_FILES.map(loadFile).at(-1)) {
    throw new InputError('There is no yarn-site.xml in that directory; name the one in HADOOP_CONF_DIR.');
  }
  return properties;
}

function parseRootElement(file: string, text: string): XmlElement {
  try {
    return parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root as XmlElement;
  } catch (error) {
    // The library's message quotes the line, which may hold a password.
    const { line } = error as { line?: number };
    throw new InputError(`${file} is not well-formed XML${line ? ` at line ${line}` : ''}; correct it.`);
  }
}

/** Replaces `${other.key}`, `${env.NAME}`, `${env.NAME:-fallback}` and `${env.NAME-fallback}`, innermost first. */
function expandProperty(
  key: string,
  properties: Map<string, string>,
  env: ConfigurationDirectory['env'],
): string | undefined {
  let value = properties.get(key);
  for (let substitutionCount = 0; value !== undefined; substitutionCount++) {
    const [variable, name = ''] = /\$\{([^{}$\s]+)\}/.exec(value) ?? [];
    if (!variable) return value.trim();
    if (substitutionCount === MAX_SUBSTITUTIONS || value.length > MAX_VALUE_LENGTH) {
      throw new InputError(`${key} refers to itself through ${variable}; give it a plain value.`);
    }
    const [, envName, operator, fallback] = /^env\.([^:-]+)(?:(:?-)(.*))?$/.exec(name) ?? [];
    const replacement = envName
      ? ((operator === ':-' ? env[envName] || null : env[envName]) ?? fallback)
      : properties.get(name);
    if (replacement === undefined)
      throw new InputError(`${key} uses ${variable}, which is not set; set it, or use --yarn.`);
    value = value.replace(variable, () => replacement);
  }
  return undefined;
}
