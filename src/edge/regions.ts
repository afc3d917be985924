// Where on Earth a room runs. A region is one of Cloudflare's location hints.

export type Region = DurableObjectLocationHint;
type Degrees = readonly [latitude: number, longitude: number];

/** For each region, a city that much of its traffic passes through. */
const HUBS: Readonly<Record<Region, Degrees>> = {
  wnam: [37, -122], // San Jose
  enam: [39, -77], // Washington
  sam: [-24, -47], // São Paulo
  weur: [49, 2], // Paris
  eeur: [52, 21], // Warsaw
  me: [25, 47], // Riyadh
  afr: [-26, 28], // Johannesburg
  apac: [19, 73], // Mumbai, which neither of the next two is near
  "apac-ne": [38, 127], // Seoul
  "apac-se": [1, 104], // Singapore
  oc: [-34, 151], // Sydney
};
const REGIONS = Object.keys(HUBS) as Region[];

const BY_CONTINENT: Readonly<Record<string, Region>> = {
  AF: "afr",
  AS: "apac",
  EU: "weur",
  NA: "enam",
  OC: "oc",
  SA: "sam",
};

/** Takes a continent's code too, which is all that version 0.1 stored or sent. */
export function regionNamed(name: string | undefined): Region | undefined {
  return REGIONS.find((region) => region === name) ?? BY_CONTINENT[name ?? ""];
}

/** The region with the nearest hub. Cloudflare may know only a caller's continent, or not even that. */
export function regionAt({
  latitude = "",
  longitude = "",
  continent,
}: Partial<IncomingRequestCfProperties>): Region | undefined {
  const place: Degrees = [Number.parseFloat(latitude), Number.parseFloat(longitude)];
  if (place.some(Number.isNaN)) return regionNamed(continent);
  return REGIONS.reduce((a, b) => (apart(place, HUBS[a]) <= apart(place, HUBS[b]) ? a : b));
}

/** From 0 for the same region to 1 for the far side of the world, or for one that is unknown. */
export function remoteness(a: Region | undefined, b: Region | undefined): number {
  return a && b ? apart(HUBS[a], HUBS[b]) : 1;
}

/** The haversine of the angle between two places, which rises with their distance. */
function apart([latitudeA, longitudeA]: Degrees, [latitudeB, longitudeB]: Degrees): number {
  const cos = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);
  const across = cos(latitudeA) * cos(latitudeB) * (1 - cos(longitudeA - longitudeB));
  return (1 - cos(latitudeA - latitudeB) + across) / 2;
}
