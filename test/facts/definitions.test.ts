import { expect, it } from 'vitest';
import { indexDefinitions, pairDefinitions } from '../../src/facts/definitions';

const findDefinition = (written, definitions) => indexDefinitions(definitions)(written);
const define = (type, names: string, kind = type) =>
  names.split(', ').map((name) => ({ type, kind, name, lineRange: [1, 1], parts: [], digest: '' }));
const node = (type, tail: string, name = tail) => ({ id: `${type}:f:${tail}`, type, name, filePath: 'f' });

const USERS = 'GET /users, POST /users, GET /users/:id, ALL /health';
const MOUNTED = 'POST /, GET /, DELETE /:id, GET /:id, GET /:id/items';

it.each([
  ['endpoint', 'GET /users/:id', USERS, 'GET /users/:id'],
  ['endpoint', 'GET-/users/{userId}/', USERS, 'GET /users/:id'],
  ['endpoint', 'get:/users/<int:id>', USERS, 'GET /users/:id'],
  ['endpoint', 'get-users', USERS, 'GET /users'],
  ['endpoint', 'getUsersById', USERS, 'GET /users/:id'],
  ['endpoint', 'POST_api_users', USERS, 'POST /users'],
  ['endpoint', 'GET /health', USERS, 'ALL /health'],
  ['endpoint', '/users/{id}', USERS, 'GET /users/:id'],
  ['endpoint', '/users', USERS, undefined],
  ['endpoint', 'PUT /users', USERS, undefined],
  ['endpoint', 'GET /carts', USERS, undefined],
  ['endpoint', 'POST-/api/v1/menu', MOUNTED, 'POST /'],
  ['endpoint', 'GET /api/v1/menu/{id}', MOUNTED, 'GET /:id'],
  ['endpoint', 'GET /api/v1/menu/{id}/items', MOUNTED, 'GET /:id/items'],
  ['endpoint', 'POST /api/v1/menu/{id}', MOUNTED, undefined],
  ['endpoint', 'GET /users', 'GET /v1/users, GET /v1/carts', 'GET /v1/users'],
  ['endpoint', 'GET /users', 'GET /v1/users, GET /v2/users', undefined],
  ['endpoint', 'GetOrder', 'Orders.GetOrder, Orders.ListOrders', 'Orders.GetOrder'],
  ['table', 'Users', 'public.users, public.admin_users', 'public.users'],
  ['table', 'shop.users', 'users, admin_users', 'users'],
  ['table', 'users', 'admin_users', undefined],
  ['service', 'db-service', 'db, web', 'db'],
  ['resource', 'web-deployment', 'Deployment/web, Service/web', 'Deployment/web'],
  ['resource', 'web', 'Deployment/web, Service/web', undefined],
  ['pipeline', 'Build and test', 'build-and-test, build', 'build-and-test'],
])('takes the %s %s, among %s, for %s', (type, written, names, wanted) => {
  expect(findDefinition(node(type, written), define(type, names))?.name).toBe(wanted);
});

it('goes by the id where the name is prose, and by the method in either', () => {
  const routes = define('endpoint', USERS);
  expect(findDefinition(node('endpoint', 'POST-/users', 'Sign up'), routes)).toBe(routes[1]);
  expect(findDefinition(node('endpoint', '/users', 'POST /users'), routes)).toBe(routes[1]);
});

it("allows another type, but takes neither a function nor the file's own node", () => {
  const objects = define('resource', 'Deployment/f');
  expect(findDefinition(node('service', 'f'), objects)).toBe(objects[0]);
  expect(findDefinition(node('step', 'lint'), define('pipeline', 'lint'))?.name).toBe('lint');
  expect(findDefinition(node('function', 'f'), objects)).toBeUndefined();
  expect(findDefinition({ ...node('resource', 'f'), id: 'resource:f' }, objects)).toBeUndefined();
});

it('gives a definition to the node that fits best', () => {
  const nodes = [node('endpoint', 'GET /orders'), node('endpoint', 'GET /')];
  expect([...pairDefinitions(nodes, define('endpoint', 'GET /')).values()]).toEqual([nodes[1]]);
});

it('pairs thousands of nodes by their exact names, and guesses at no more than it can afford', () => {
  const names = Array.from({ length: 5000 }, (_, n) => `orders${n}`);
  const tables = define('table', names.join(', '));
  const countPairs = (spell) =>
    pairDefinitions(
      names.map((name) => node('table', spell(name))),
      tables,
    ).size;
  expect(countPairs((name) => name)).toBe(5000);
  expect(countPairs((name) => name.toUpperCase())).toBe(200);
});
