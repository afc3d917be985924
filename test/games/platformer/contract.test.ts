import { platformer } from "../../../src/games/platformer/index.ts";
import { testContract } from "../../support/contract.ts";

testContract(platformer);
