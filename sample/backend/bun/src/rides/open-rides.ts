import type { Ride } from './ride';

export class OpenRides {
  private readonly rides = new Map<string, Ride>();

  start(rider: string): Ride {
    const ride = { id: crypto.randomUUID(), rider, startedAt: Date.now() };
    this.rides.set(ride.id, ride);
    return ride;
  }

  find(id: string): Ride | undefined {
    return this.rides.get(id);
  }

  end(ride: Ride): void {
    this.rides.delete(ride.id);
  }
}
