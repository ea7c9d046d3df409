import { Hono } from 'hono';
import { listStations } from '../fleet';

export const stations = new Hono().get('/', async () => Response.json(await listStations()));
