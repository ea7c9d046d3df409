export interface Ride {
  id: string;
  rider: string;
  startedAt: number;
}

export function minutesOf(ride: Ride, now = Date.now()): number {
  return Math.round((now - ride.startedAt) / 60_000);
}
