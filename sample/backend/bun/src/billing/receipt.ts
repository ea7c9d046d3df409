import { minutesOf, type Ride } from '../rides/ride';
import { fareFor } from './fare';

export interface Receipt {
  minutes: number;
  cents: number;
}

export function receiptFor(ride: Ride): Receipt {
  const minutes = minutesOf(ride);
  return { minutes, cents: fareFor(minutes) };
}
