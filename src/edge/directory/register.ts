// The register of running rooms, which enforces MAX_ROOMS. A room asks it for a permit before it
// starts to tick, and renews that while it runs: see room/permit.ts for that end.

/** The name of the Directory that keeps the register, and of its row. No game can have this id. */
export const REGISTER = "$running";
export const RENEW_MS = 60_000;
/** A permit lapses after two missed renewals, so that a room which crashed frees its place. */
export const PERMIT_MS = 2.5 * RENEW_MS;

interface StoredRegister {
  readonly version: 1;
  /** Each room's code and when its permit lapses, in the order that they started. */
  readonly rooms: readonly (readonly [string, number])[];
}

/** Whether that room may run. When the cap has been lowered, those that started first carry on. */
export function grantPermit({ kv }: DurableObjectStorage, code: string, cap: number): boolean {
  const rooms = running(kv);
  const held = rooms.has(code);
  rooms.set(code, Date.now() + PERMIT_MS);
  const granted = [...rooms.keys()].indexOf(code) < cap;
  if (!granted) rooms.delete(code);
  if (granted || held) save(kv, rooms);
  return granted;
}

export async function releasePermit(storage: DurableObjectStorage, code: string): Promise<void> {
  const rooms = running(storage.kv);
  if (!rooms.delete(code)) return;
  if (rooms.size > 0) save(storage.kv, rooms);
  else await storage.deleteAll();
}

function running(kv: SyncKvStorage): Map<string, number> {
  const now = Date.now();
  return new Map(kv.get<StoredRegister>(REGISTER)?.rooms.filter(([, until]) => until > now));
}

function save(kv: SyncKvStorage, rooms: Map<string, number>): void {
  kv.put<StoredRegister>(REGISTER, { version: 1, rooms: [...rooms] });
}
