import { DurableObject } from "cloudflare:workers";
import type { RoomOptions } from "../../room/options.ts";
import type { Report } from "../../room/reports/listing.ts";
import type { Listing } from "../../wire/api.ts";
import type { DirectoryRpc, Env, Methods } from "../bindings.ts";
import type { Charge, Total } from "../budget.ts";
import { createListedRoom } from "../calls.ts";
import { regionNamed } from "../regions.ts";
import { PublicRooms } from "./public-rooms.ts";
import { REGISTER, Register } from "./register.ts";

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
    const isRegister = this.ctx.id.equals(this.env.DIRECTORY.idFromName(REGISTER));
    return (isRegister ? new Register(this.ctx.storage) : this.#rooms).sweep();
  }

  permit(code: string, cap: number, charge?: Charge): boolean | (Total & { granted: boolean }) {
    const register = new Register(this.ctx.storage);
    const granted = register.permit(code, cap, charge);
    return charge ? { granted, dollars: register.dollars } : granted;
  }

  async release(code: string, charge?: Charge): Promise<Total | undefined> {
    const register = new Register(this.ctx.storage);
    await register.release(code, charge);
    return charge && { dollars: register.dollars };
  }

  charge(charge?: Charge): Total {
    const register = new Register(this.ctx.storage);
    if (charge) register.charge(charge);
    return { dollars: register.dollars };
  }
}
