import { expect, it } from 'vitest';
import { areaAt } from '../../../src/area/area';
import { Imports } from '../../../src/facts/imports/imports';
import { Linker } from '../../../src/facts/links/link';
import { findHandlers } from '../../../src/facts/routes/handlers';
import { scanArea } from '../../../src/facts/scan';
import { Repo } from '../../support/repo';

it.each([
  [
    'TypeScript',
    {
      'a.ts': `import { Users, list, wrap, database } from './b';
export function wire(app: Express) {
  const users = new Users();
  const local = () => list();
  app.get('/named', auth, list);
  app.get('/wrapped', wrap(list));
  app.get('/made', wrap(database));
  app.get('/bound', users.show.bind(users));
  app.get('/inline', () => { users.show(); list(); list(); local(); });
  app.get('/local', local);
}
@Controller() class Cats {
  @Get('nest') all() {}
}`,
      'b.ts': `export class Users { show() {} }
export function list() {}
export function wrap(f) {}
export const database = open();`,
    },
    {
      'GET /named': 'b.ts list',
      'GET /wrapped': 'b.ts list',
      'GET /made': 'b.ts wrap',
      'GET /bound': 'b.ts show',
      'GET /inline': 'b.ts show, b.ts list',
      'GET /local': 'b.ts list',
      'GET /nest': 'a.ts all',
    },
  ],
  [
    'Go',
    {
      'a.go': `package a
import "github.com/labstack/echo/v4"
func (h *Handler) Wire(g *echo.Group) {
  g.GET("/a", h.List, auth)
  g.GET("/b", h.Make())
}
`,
      'b.go':
        'package a\ntype Handler struct{}\nfunc (h *Handler) List() {}\nfunc (h *Handler) Make() {}\nfunc auth() {}\n',
    },
    { 'GET /a': 'b.go List', 'GET /b': 'b.go Make' },
  ],
  [
    'Python',
    {
      'a.py': `from django.urls import path
from . import views
urlpatterns = [path('a', views.index), path('b', views.Books.as_view())]
@app.get('/c')
def own(): pass
def create():
    @app.get('/d')
    def inner():
        views.index()
`,
      'views.py': 'def index(): pass\nclass Books: pass\n',
    },
    {
      'ALL /a': 'views.py index',
      'ALL /b': 'views.py Books',
      'GET /c': 'a.py own',
      'GET /d': 'views.py index',
    },
  ],
  ['Java', { 'A.java': 'class A {\n@GetMapping("/a")\nvoid show() {}\n}\n' }, { 'GET /a': 'A.java show' }],
])('leads from a route to its handler in %s', async (_, texts, wanted) => {
  const area = areaAt(new Repo().write(texts).root, '.');
  const scan = await scanArea(area);
  const { files } = scan;
  const handlers = await scan.compute(() =>
    findHandlers(files.get(Object.keys(texts)[0]), new Linker(files, new Imports(area, files))),
  );
  const named = [...handlers].map(([{ name }, sites]) => [
    name,
    sites.map(({ path, holders }) => `${path} ${holders[0].name}`).join(', '),
  ]);
  expect(Object.fromEntries(named)).toEqual(wanted);
});
