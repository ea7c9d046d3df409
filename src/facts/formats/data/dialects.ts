import { groupBy } from '../../../system/collections';
import type { Definition } from '../../outline/outline';
import { type Data, findField, findText, listFields, listItems } from './tree';

/** A definition, with the value that defines it in place of its lines and digest. */
export interface Found extends Pick<Definition, 'type' | 'kind' | 'name' | 'parts'> {
  readonly data: Data;
  /** Its name where others in the file have the same plain one. */
  readonly fullName?: string;
}

/** What the documents of a JSON or YAML file define. */
export function findDefinitions(documents: readonly Data[], language: string): Found[] {
  const found = documents.flatMap((document) => findInDocument(document, language));
  const shared = new Set<string>();
  for (const [name, group] of groupBy(found, (it) => it.name))
    if (group.some(({ fullName }) => fullName !== group[0].fullName)) shared.add(name);
  return found.map(({ fullName, ...it }) =>
    fullName && shared.has(it.name) ? { ...it, name: fullName } : it,
  );
}

/** A document's content shows its dialect; only GitLab's has no mark but its name. */
function findInDocument(document: Data, language: string): Found[] {
  if (language === 'gitlab-ci') return findGitLabJobs(document);
  const dialects = [findEndpoints, findObjects, findWorkflowJobs, findServices];
  return dialects.map((find) => find(document)).find((found) => found.length > 0) ?? [];
}

export function isOpenApi(document: Data): boolean {
  return /^\d/.test(findText(document, 'openapi') || findText(document, 'swagger'));
}

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;

function findEndpoints(document: Data): Found[] {
  if (!isOpenApi(document)) return [];
  return [...listFields(findField(document, 'paths'))].flatMap(([path, item]) => {
    const shared = listParameters(item);
    return [...listFields(item)]
      .filter(([method]) => path.startsWith('/') && METHOD.test(method))
      .map(([method, data]) => ({
        type: 'endpoint',
        kind: 'endpoint',
        name: `${method.toUpperCase()} ${path}`,
        parts: [...shared, ...listParameters(data)],
        data,
      }));
  });
}

function listParameters(holder: Data): string[] {
  return listItems(findField(holder, 'parameters')).flatMap((parameter) => {
    const [name, place, required] = ['name', 'in', 'required'].map((key) => findText(parameter, key));
    return name ? `${required === 'true' ? 'required ' : ''}${place ?? ''} parameter ${name}` : [];
  });
}

/** Kubernetes objects are named as kubectl names them, since a Deployment and its Service often share a name. */
function findObjects(data: Data): Found[] {
  if (!findText(data, 'apiVersion')) return [];
  const kind = findText(data, 'kind');
  if (kind.endsWith('List')) return listItems(findField(data, 'items')).flatMap(findObjects);
  const name = findText(data, 'metadata', 'name') || findText(data, 'metadata', 'generateName');
  if (!kind || !name) return [];
  const fullName = [kind, findText(data, 'metadata', 'namespace'), name].filter(Boolean).join('/');
  return [
    { type: 'resource', kind: 'object', name: `${kind}/${name}`, fullName, parts: listPorts(data), data },
  ];
}

const PORT_KEY = /^(port|containerPort|targetPort|nodePort|hostPort|ports|expose|target|published)$/;

/** The ports that are written as numbers. No other number counts in an outline, and every string does. */
function listPorts(data: Data, key = ''): string[] {
  if (typeof data.value === 'number') return PORT_KEY.test(key) ? [`port ${data.value}`] : [];
  return [
    ...listItems(data).flatMap((item) => listPorts(item, key)),
    ...[...listFields(data)].flatMap(([name, field]) => listPorts(field, name)),
  ];
}

function hasAny(data: Data, keys: readonly string[]): boolean {
  const fields = listFields(data);
  return keys.some((key) => fields.has(key));
}

function asJob([name, data]: [string, Data]): Found {
  return { type: 'pipeline', kind: 'job', name, parts: [], data };
}

function findWorkflowJobs(document: Data): Found[] {
  const jobs = [...listFields(findField(document, 'jobs'))];
  return jobs.some(([, job]) => hasAny(job, ['runs-on', 'uses'])) ? jobs.map(asJob) : [];
}

const GITLAB_KEYWORD = /^(\..*|default|include|stages|variables|workflow|spec|image|services|cache)$/;

function findGitLabJobs(document: Data): Found[] {
  return [...listFields(document)]
    .filter(([name, { value }]) => !GITLAB_KEYWORD.test(name) && value instanceof Map)
    .map(asJob);
}

const COMPOSE_KEYS = ['image', 'build', 'ports', 'depends_on', 'volumes', 'environment', 'extends'];

function findServices(document: Data): Found[] {
  const services = [...listFields(findField(document, 'services'))];
  if (!services.some(([, service]) => hasAny(service, COMPOSE_KEYS))) return [];
  return services.map(([name, data]) => ({
    type: 'service',
    kind: 'service',
    name,
    parts: listPorts(data),
    data,
  }));
}
