import { Hono } from 'hono';
import { config } from './config';
import { rides } from './routes/rides';
import { stations } from './routes/stations';

const app = new Hono().route('/rides', rides).route('/stations', stations);

export default { port: config.port, fetch: app.fetch };
