import { describe, expect, it } from 'vitest';
import { detailsOf, outlineOf } from '../outline/table';

/** Each row: what it shows, the code, and its routes in order. */
function checkRoutes(file: string, rows: [name: string, code: string, routes: string][]) {
  describe(file, () => {
    it.each(rows)('%s', async (_, code, routes) => {
      const { definitions, unparsed } = await outlineOf(file, `${code}\n`);
      expect(unparsed).toEqual([]);
      expect(definitions.map(({ name }) => name).join(', ')).toBe(routes);
    });
  });
}

checkRoutes('a.ts', [
  [
    'Express, mounted',
    `const app = express(); const users = express.Router();
     users.get('/', list); users.delete('/:id', auth, remove);
     app.use('/api/users', auth, users); app.all(['/a', '/b'], any); app.get('env');`,
    'GET /api/users, DELETE /api/users/:id, ALL /a, ALL /b',
  ],
  [
    "Express's route()",
    `const r = Router(); r.route('/books').get(list).post(auth, add);
     const one = r.route('/books/:id'); one.put(edit);`,
    'GET /books, POST /books, PUT /books/:id',
  ],
  [
    'a typed parameter, a field and a factory',
    `function wire(api: Express) { if (on) api.post('/a', make); }
     class C { private web = Router(); init() { this.web.get('/b', this.list); } }
     function items() { const x = Router(); x.get('/:id', show); return x; }
     express().use('/items', items());`,
    'POST /a, GET /b, GET /items/:id',
  ],
  [
    'an imported router',
    `import { app, api } from './app'; import * as users from './users';
     app.get('/a', show); api.get('/b', users.list); api.put('/c', wrap(async (req) => {}));`,
    'GET /a, GET /b, PUT /c',
  ],
  [
    'constants',
    "const V = '/v1'; const app = express(); app.get(V + '/a', h); app.get(`${V}/b`, h); app.get(`${base}/c`, h); app.get(Paths.D, h); app.get(path, h);",
    'GET /v1/a, GET /v1/b, GET /c, GET /${Paths.D}',
  ],
  [
    'enums and objects',
    `import { Far } from './far'; enum P { A = '/enum' } enum Q { A = '/other' }
     const O = { A: '/object', 'B': P.A + '/b', in: { A: '/inner' } } as const;
     const F = Object.freeze({ A: '/lost', ...more, B: '/frozen' }); class K { C = '/field'; }
     const app = express(); app.get(P.A, h); app.get(Q.A, h); app.get(O.A, h); app.get(O.B, h);
     app.get(O.in.A, h); app.get(F.A, h); app.get(F.B, h); app.get(Far.C, h);`,
    'GET /enum, GET /other, GET /object, GET /enum/b, GET /inner, GET /${F.A}, GET /frozen, GET /${Far.C}',
  ],
  [
    'regular expressions',
    String.raw`const app = express(); const FLY = /.*fly$/i; app.get(/^\/re/, h); app.put([FLY, '/a'], h);`,
    String.raw`GET /^\/re/, PUT /.*fly$/i, PUT /a`,
  ],
  [
    'a handler that is passed in or made here',
    `import { app } from '@/app'; import { router } from '@acme/server'; const users = new Users();
     export function add(show: RequestHandler) { app.get('/a', show); app.get('/b', users.list); }
     router.get('/c', (req) => {});`,
    'GET /a, GET /b, GET /c',
  ],
  [
    'no data where a handler would be',
    `import { router } from '@inertiajs/react'; import { server } from './remote';
     export function submit(v) { router.post('/x', v); router.put('/x', v.user); server.post('/x', v); }
     function Form({ user }) { const [values] = useState(); const form = new FormData();
       router.post('/x', user); router.post('/x', values); router.post('/x', form); router.post('/x', pick(user)); }
     function Page() { const router = useRouter(); router.post('/x', state.form); }`,
    '',
  ],
  [
    'Hono',
    `const books = new Hono<Env>().get('/', (c) => c.text('')).post(add).get('/:id', show);
     const app = new Hono().basePath('/api'); app.route('/books', books).get('/ping', ping);
     app.on(['PUT', 'PURGE'], '/cache', purge);`,
    'GET /api/books, POST /api/books, GET /api/books/:id, GET /api/ping, PUT /api/cache, PURGE /api/cache',
  ],
  [
    'Fastify',
    `const server = Fastify();
     server.route({ method: ['GET', 'HEAD'], url: '/a', async handler() {} });
     server.register(async (inner) => { inner.post('/b', { schema }, add); }, { prefix: '/v1' });
     async function plugin(f: FastifyInstance) { f.get('/c', { handler }); }
     server.register(plugin, { prefix: '/v2' });`,
    'GET /a, HEAD /a, POST /v1/b, GET /v2/c',
  ],
  [
    'NestJS',
    `@Controller('cats') export class A { @Get() all() {} @UseGuards(G) @Post(':id/toys') @HttpCode(204) add() {} }
     @Controller({ path: 'dogs' }) class B { @Delete(['a', 'b']) remove() {} }
     class Client { @Get('/remote') fetch() {} }`,
    'GET /cats, POST /cats/:id/toys, DELETE /dogs/a, DELETE /dogs/b',
  ],
  [
    'the same route on two routers',
    `function a(r: Router) { r.get('/', x); } function b(r: Router) { r.get('/', y); }`,
    'GET /, GET / (2)',
  ],
  [
    'routers that mount each other',
    `const a = Router(), b = Router(); a.use('/b', b); b.use('/a', a); a.get('/x', h);`,
    'GET /b/a/x',
  ],
  [
    'no lookups, requests or mocks',
    `import axios from 'axios'; import { http } from 'msw'; import { api, config } from './client';
     const app = axios.create(); const map = new Map();
     map.get('/x'); map.delete('/x'); cache.get('/x', () => load()); params.get('/x', fallback);
     axios.get('/x', config); axios.post('/x', body); app.post('/x', body); fetch('/x', init);
     api.post('/x', { a: 1 }); api.post('/x', JSON.stringify(a)); api.get('/x', config).then(show);
     async function save(user) { api.put('/x', user); await api.post('/x', config); return api.get('/x', config); }
     request(server).get('/x').expect(200, done); hono.request('/x', init); this.http.post('/x', this.form);
     $.get('/x', (data) => {}); http.get('/x', () => {}); emitter.on('get', '/x');
     function send(server: AxiosInstance) { server.post('/x', body); }`,
    '',
  ],
]);

checkRoutes('a.js', [
  [
    'CommonJS',
    `const router = require('express').Router(); router.get('/a', c.list);
     module.exports = function (app) { app.post('/b', c.add); };
     module.exports.more = async (instance) => { instance.get('/c', async () => ({})); };`,
    'GET /a, POST /b, GET /c',
  ],
  [
    'a server that is made as it is required',
    `const app = require('fastify')({ logger: true }); const users = new Users(); app.get('/a', users.list);`,
    'GET /a',
  ],
  ['no request', `const router = require('visits'); router.post('/x', state.form);`, ''],
]);

const go = (code: string, imported = 'net/http') => `package a\nimport "${imported}"\n${code}`;
checkRoutes('a.go', [
  [
    'gin',
    go(`const base = "/v1"
      func main() { r := gin.Default(); v1 := r.Group(base, auth); { v1.GET("/a", h.A); v1.POST("", add) }
        users(v1.Group("users")); r.Any("/any", h); r.Handle(http.MethodPut, "/b", h) }
      func users(g *gin.RouterGroup) { g = g.Group("/:id"); g.DELETE("/", remove) }
      func (s *Server) routes() { s.engine.PATCH("/c", s.edit) }`),
    'GET /v1/a, POST /v1, ALL /any, PUT /b, DELETE /v1/users/:id/, PATCH /c',
  ],
  [
    'chi',
    go(`func main() { r := chi.NewRouter()
        r.Route("/posts", func(r chi.Router) { r.With(page).Get("/", list)
          r.Group(func(r chi.Router) { r.Put("/{id}", edit) }) })
        r.Mount("/admin", admin()); r.Method("GET", "/m", h); path += "*"; r.Get(path, h) }
      func admin() http.Handler { r := chi.NewRouter(); r.Get("/users", list); return r }`),
    'GET /posts, PUT /posts/{id}, GET /m, GET /admin/users',
  ],
  [
    'echo',
    go(
      `func wire(e *echo.Echo) { g := e.Group("/admin"); g.GET("/a", list, auth); e.Match([]string{"GET", "POST"}, "/b", h) }`,
      'github.com/labstack/echo/v4',
    ),
    'GET /admin/a, GET /b, POST /b',
  ],
  [
    'net/http',
    go(`func main() { http.HandleFunc("/a", a); api := http.NewServeMux(); api.HandleFunc("GET /b/{id}", b)
        http.Handle("/api/", http.StripPrefix("/api", api)); m.HandleFunc("/c", c).Methods("POST") }`),
    'ALL /a, GET /api/b/{id}, POST /c',
  ],
  [
    'no lookups or requests',
    go(`func f(c *Client, body io.Reader) { http.Get("/x"); http.Post("/x", "text/plain", body); c.Post("/x", body)
        v, ok := tree.Get("/x", key); cache.Get("/x", &v); h.Add("GET", "/x"); q.Add("a", "b", c) }`),
    '',
  ],
]);

checkRoutes('a.py', [
  [
    'Flask',
    `bp = Blueprint('a', __name__, url_prefix='/old')
@bp.route('/a', methods=['GET', 'POST'])
@login_required
def a(): pass
def create():
    app = Flask(__name__)
    app.register_blueprint(bp, url_prefix='/new')
    @app.route('/b')
    def b(): pass
    app.add_url_rule('/c', view_func=C.as_view('c'))`,
    'GET /new/a, POST /new/a, GET /b, ALL /c',
  ],
  [
    'FastAPI',
    `from .main import app
V = '/v1'
router = APIRouter(prefix='/items')
@router.get('/')
async def a(): pass
@router.put(path='/{id}', response_model=Item)
async def b(): pass
@app.delete(f'{V}/c')
def c(): pass
app.include_router(router, prefix=V)`,
    'GET /v1/items/, PUT /v1/items/{id}, DELETE /v1/c',
  ],
  [
    'Django',
    `from django.urls import include, path, re_path
extra = [path('edit/', views.edit)]
urlpatterns = [
    path('', views.index, name='index'),
    path('<int:id>/', include(extra)),
    path('a/', include([path('b/', B.as_view())])),
    re_path(r'^old/$', views.old),
    path('admin/', admin.site.urls),
    path('blog/', include('blog.urls')),
]`,
    'ALL /<int:id>/edit/, ALL /, ALL /a/b/, ALL /old/',
  ],
  [
    'Django REST framework',
    `from django.urls import include, path
from rest_framework import routers
from .api import shared
router = routers.DefaultRouter()
router.register(r'users', UserViewSet)
bare = routers.SimpleRouter(trailing_slash=False)
bare.register(prefix='groups', viewset=views.Groups)
shared.register('tags', TagViewSet)
nested = NestedSimpleRouter(router, 'users')
nested.register('posts', PostViewSet)
admin.site.register(User, UserAdmin)
plugins.register('name', Plugin)
urlpatterns = [path('api/', include(router.urls)), path('v2/', include((bare.urls, 'v2')))]`,
    'ALL /api/users/, ALL /v2/groups, ALL /tags/',
  ],
  [
    'constants in a class',
    `class P: A = '/a'
class Q(str, Enum): A = '/b'
app.add_api_route(P.A, a)
app.add_api_route(Q.A.value, b)`,
    'GET /a, GET /b',
  ],
  [
    'no requests or patches',
    `@mock.patch('os.getcwd')
def f():
    requests.get('/x', params)
    path('/x', y)`,
    '',
  ],
]);

const gin = (code: string) => go(`func (s *Server) wire(r *gin.Engine) {\n${code}\n}`);
describe('a name that is assigned again', () => {
  checkRoutes('a.go', [
    [
      'in a row',
      gin(`g := r.Group("/one"); g.GET("/a", H); g = r.Group("/two"); g.GET("/b", H)`),
      'GET /one/a, GET /two/b',
    ],
    [
      'after its declaration',
      gin(`var v *gin.RouterGroup; v = s.router.Group("/late"); v.Get("y", A)`),
      'GET /late/y',
    ],
    [
      'from itself',
      gin(`g := s.router.Group("/outer"); g = g.Group("/inner"); g.GET("/z", A)`),
      'GET /outer/inner/z',
    ],
    ['in a plain block', gin(`g := r.Group("/one"); { g = r.Group("/two") }; g.GET("/a", H)`), 'GET /two/a'],
    [
      'in a branch',
      gin(`g := r.Group("/one")
        if on { g = r.Group("/two"); g.GET("/a", H) } else { g.GET("/b", H) }
        g.GET("/c", H)`),
      'GET /two/a, GET /one/b, GET /one/c, GET /two/c',
    ],
    [
      'in each case',
      gin(`var g *gin.RouterGroup
        switch v { case 1: g = r.Group("/one"); default: g = r.Group("/two"); g.GET("/a", H) }
        g.GET("/b", H)`),
      'GET /two/a, GET /one/b, GET /two/b',
    ],
    [
      'in every branch, or in one that returns',
      gin(`g := r.Group("/never")
        if a { g = r.Group("/one") } else if b { g = r.Group("/two") } else { g = r.Group("/three") }
        if c { g = r.Group("/gone"); return }
        g.GET("/a", H)`),
      'GET /one/a, GET /two/a, GET /three/a',
    ],
    [
      'or only hidden',
      gin(`g := r.Group("/one"); { g.GET("/a", H); g := g.Group("/in"); g = g.Group("/most"); g.GET("/b", H) }
        if g := r.Group("/if"); on { g.GET("/c", H) }
        g.GET("/d", H)`),
      'GET /one/a, GET /one/in/most/b, GET /if/c, GET /one/d',
    ],
    [
      'in another function',
      go(`var v *gin.RouterGroup\nfunc wire() { v.GET("/a", H) }\nfunc init() { v = r.Group("/late") }`),
      'GET /late/a',
    ],
    [
      'as a field',
      gin(`s.g = r.Group("/one"); s.g.GET("/a", H); s.g = s.g.Group("/two"); s.g.GET("/b", H)`),
      'GET /one/a, GET /one/two/b',
    ],
    [
      'as a path',
      gin(`p := "/a"; r.GET(p, H); p = "/b"; r.GET(p, H); p += "/c"; r.GET(p, H)`),
      'GET /a, GET /b',
    ],
  ]);
  checkRoutes('a.js', [
    [
      'in a function',
      `function wire(app) { let r = Router(); r.get('/a', h); app.use('/one', r);
         r = Router(); r.get('/b', h); app.use('/two', r);
         let api = new Hono(); api = api.basePath('/api'); api = api.get('/c', h); api.get('/d', h); }`,
      'GET /one/a, GET /two/b, GET /api/c, GET /api/d',
    ],
    [
      'in branches, and then mounted',
      `let r = null; if (on) r = new Hono().basePath('/x'); else r = new Hono().basePath('/y');
       r.get('/a', h); new Hono().route('/api', r);`,
      'GET /api/x/a, GET /api/y/a',
    ],
    [
      'as a path',
      `const app = express(); let p = '/a'; if (on) p = '/b'; app.get(p, h); p += '/c'; app.put(p, h);`,
      'GET /a, GET /b',
    ],
  ]);
  checkRoutes('a.py', [
    [
      'in a row, in a branch and in a class',
      `router = APIRouter(prefix='/one')
router.add_api_route('/a', a)
router = APIRouter(prefix='/two')
class Other:
    router = APIRouter(prefix='/other')
if on:
    router = APIRouter(prefix='/three')
else:
    router.add_api_route('/b', b)
router.add_api_route('/c', c)`,
      'GET /one/a, GET /two/b, GET /two/c, GET /three/c',
    ],
    [
      'in every branch, or not',
      `p = '/never'
if a: p = '/a'
else: p = '/b'
if c: p = '/c'
elif d: p = '/d'
app.add_api_route(p, h)`,
      'GET /a, GET /b, GET /c, GET /d',
    ],
    [
      'as a list of patterns',
      `from django.urls import include, path
extra = [path('a/', a)]
extra += [path('b/', b)]
urlpatterns = [path('one/', include(extra))]
extra = [path('c/', c)]
urlpatterns += [path('two/', include(extra))]
urlpatterns = [path('site/', include(urlpatterns))]`,
      'ALL /site/one/a/, ALL /site/one/b/, ALL /site/two/c/',
    ],
  ]);
});

checkRoutes('A.java', [
  [
    'Spring',
    `@RestController @RequestMapping(A.BASE) class A { static final String BASE = "/api" + "/pets";
       @GetMapping List<Pet> all() {}
       @PostMapping(value = {"/a", "b"}, consumes = "x") void add() {}
       @RequestMapping(path = "/{id}", method = RequestMethod.DELETE) void remove() {}
       @RequestMapping("/any") void any() {} }`,
    'GET /api/pets, POST /api/pets/a, POST /api/pets/b, DELETE /api/pets/{id}, ALL /api/pets/any',
  ],
  ['no Feign client', `@FeignClient("pets") interface A { @GetMapping("/x") Pet get(); }`, ''],
]);

checkRoutes('a.test.ts', [['none in a test', `const app = express(); app.get('/x', h);`, '']]);

describe('an edit to a route', () => {
  const before = `export function wire(app: Express) {\n  app.get('/orders', (req, res) => {\n    res.send(1);\n  });\n}\n`;
  const routeIn = async (text: string) => (await outlineOf('a.ts', text)).definitions[0];

  it.each([
    ['/orders', '/carts', ['new route: GET /carts', 'removed route: GET /orders']],
    ['get', 'post', ['new route: POST /orders', 'removed route: GET /orders']],
    ['send(1)', 'send(2)', []],
  ])('from %s to %s', async (from, to, details) => {
    expect((await detailsOf('a.ts', before, before.replace(from, to))).toSorted()).toEqual(details);
  });

  it("changes the digest with the handler's code, and not with a comment", async () => {
    const { digest, lineRange } = await routeIn(before);
    expect(lineRange).toEqual([2, 4]);
    expect((await routeIn(before.replace('(1)', '(2)'))).digest).not.toBe(digest);
    expect((await routeIn(before.replace('(1)', '( 1 /* one */)'))).digest).toBe(digest);
  });
});
