export const config = {
  port: Number(process.env.PORT ?? 8080),
  fleetUrl: process.env.FLEET_URL ?? 'http://localhost:8081',
};
