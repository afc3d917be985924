// In real time and on the real scheduler, since running an alarm by hand cannot show a broken chain.

import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, createRoom, PATIENT, readRoom, stubOf } from "./support.ts";

const poll = (read) => expect.poll(read, PATIENT);

describe.each([500, 0])("with ALARM_MS at %i", (ALARM_MS) => {
  async function running() {
    const usual = env.ALARM_MS;
    env.ALARM_MS = ALARM_MS;
    onTestFinished(() => {
      env.ALARM_MS = usual;
    });
    const code = await createRoom({ bots: 2 });
    const armed = await runInDurableObject(stubOf(code), (_, { storage }) =>
      vi.spyOn(storage, "setAlarm"),
    );
    const client = connect(code);
    await poll(async () => (await readRoom(code)).tick).toBeGreaterThan(150);
    return { code, client, armed };
  }

  test("the chain of alarms sustains the tick, and the room is checkpointed", async () => {
    const { code, armed } = await running();
    if (ALARM_MS > 0) expect(armed.mock.calls.length).toBeLessThan(30);
    expect(armed.mock.calls.length).toBeGreaterThan(ALARM_MS > 0 ? 3 : 30);
    expect(armed.mock.calls.slice(1).every(([, options]) => options.allowUnconfirmed)).toBe(true);
    const saved = await runInDurableObject(stubOf(code), (_, { storage }) =>
      storage.get("checkpoint"),
    );
    expect(saved.tick).toBeGreaterThan(0);
  });

  test("when the last human has gone, the tick stands still while another room's runs on", async () => {
    const { code, client } = await running();
    client.close();
    await poll(
      async () =>
        (await readRoom(code)).players[0]?.id &&
        (await readRoom(code)).players.every((p) => p.bot || !p.connected),
    ).toBe(true);
    const { tick } = await readRoom(code);
    await running();
    expect((await readRoom(code)).tick).toBe(tick);
    const alarm = await runInDurableObject(stubOf(code), (_, { storage }) => storage.getAlarm());
    expect(alarm ?? Infinity).toBeGreaterThan(Date.now() + 30_000);
  });
});
