import { Hono } from 'hono';
import { receiptFor } from '../billing/receipt';
import { moveBike } from '../fleet';
import { OpenRides } from '../rides/open-rides';

const open = new OpenRides();

export const rides = new Hono();

rides.post('/', async (context) => {
  const { rider, station } = await context.req.json();
  await moveBike(station, 'release');
  return context.json(open.start(rider), 201);
});

rides.post('/:id/end', async (context) => {
  const ride = open.find(context.req.param('id'));
  if (!ride) return context.notFound();
  await moveBike((await context.req.json()).station, 'dock');
  open.end(ride);
  return context.json(receiptFor(ride));
});
