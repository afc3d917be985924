import { DurableObject } from "cloudflare:workers";
import type { RoomOptions } from "../../room/options.ts";
import type { Report } from "../../room/reports/listing.ts";
import type { Listing } from "../../wire/api.ts";
import type { DirectoryRpc, Env, Methods } from "../bindings.ts";
import { createListedRoom } from "../calls.ts";
import { regionNamed } from "../regions.ts";
import { PublicRooms } from "./public-rooms.ts";
import { grantPermit, releasePermit } from "./register.ts";

/** Each game has one, for its public rooms. One more keeps the register of running rooms. */
export class Directory extends DurableObject<Env> implements Methods<DirectoryRpc> {
  readonly #rooms: PublicRooms;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    this.#rooms = new PublicRooms(ctx.storage, (options, region) =>
      createListedRoom(env, options, region),
    );
  }

  report(code: string, region: string | undefined, report: Report): Promise<void> {
    return this.#rooms.report(code, regionNamed(region), report);
  }

  list(): (Listing & { code: string })[] {
    return this.#rooms.list();
  }

  quick(options: RoomOptions, region: string | undefined, avoid: string[] = []): Promise<string> {
    return this.#rooms.quick(options, regionNamed(region), avoid);
  }

  seat(level: string, region: string | undefined, avoid: string[]): string | undefined {
    return this.#rooms.promiseSeat(level, regionNamed(region), avoid);
  }

  override alarm(): Promise<void> {
    return this.#rooms.sweep();
  }

  permit(code: string, cap: number): boolean {
    return grantPermit(this.ctx.storage, code, cap);
  }

  release(code: string): Promise<void> {
    return releasePermit(this.ctx.storage, code);
  }
}
