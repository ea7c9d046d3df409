import { config } from './config';

export async function listStations(): Promise<unknown> {
  const response = await fetch(`${config.fleetUrl}/stations`);
  return response.json();
}

export async function moveBike(station: string, action: 'release' | 'dock'): Promise<void> {
  const url = `${config.fleetUrl}/stations/${encodeURIComponent(station)}/${action}`;
  const response = await fetch(url, { method: 'POST' });
  if (!response.ok) throw new Error(await response.text());
}
