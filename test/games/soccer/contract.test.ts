import { soccer } from "../../../src/games/soccer/index.ts";
import { testContract } from "../../support/contract.ts";

testContract(soccer);
