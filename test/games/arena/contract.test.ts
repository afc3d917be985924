import { arena } from "../../../src/games/arena/index.ts";
import { testContract } from "../../support/contract.ts";

testContract(arena);
