import { spacewar } from "../../../src/games/spacewar/index.ts";
import { testContract } from "../../support/contract.ts";

// A knock is never predicted, even one from a player's own mine.
testContract(spacewar, { aloneConfig: { ownShotsHurt: false } });
